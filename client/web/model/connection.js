// The protocol over a socket that reconnects by itself. It has no timers: its owner calls `tick`.

/** @typedef {Record<string, string | undefined>} Fields */
/** @typedef {{ok: boolean, word: string, fields: Fields, sentence: string, rows: Fields[]}} Message */
/** @typedef {{send: (line: string) => void, close: () => void}} Socket */
/**
 * `closed` is told whether the server answers HTTP, although no WebSocket gets through to it.
 * @typedef {(on: {opened: () => void, heard: (line: string) => void, closed: (isBlocked: boolean) => void}) => Socket} Dial
 */

const PING_AFTER_MS = 5000;
const ANSWER_WITHIN_MS = 8000;
const FIRST_REST_MS = 200;
const LONGEST_REST_MS = 3000;

// These events are the rows of a listing, and go with the reply that follows them.
const ROW = /^(GAME|ROUND|SERIES|RATING|RANK|SAID|CELL|JUDGED|PERSON|STANDING|PAIRING|TOURNAMENT)$/;

/** @param {string} line @returns {Message} */
export function parse(line) {
  const [, kind, word = "", sentence = ""] = /^(\S+) (\S+) ?(.*)$/s.exec(line) ?? [];
  /** @type {Fields} */
  const fields = {};
  for (const [, key, quoted, bare] of sentence.matchAll(/(\w+)=(?:"((?:[^"\\]|\\.)*)"|([^ ]*))/g))
    fields[key] = bare ?? quoted.replace(/\\(.)/g, "$1");
  return { ok: kind !== "ERR", word, fields: kind === "ERR" ? {} : fields, sentence, rows: [] };
}

/** The reply to a command that was not sent, or whose connection was lost. */
export const OFFLINE = parse("ERR OFFLINE");

export class Connection {
  onChange = () => {};
  /** @type {(event: Message) => void} */
  onEvent = () => {};
  /** Runs on each new socket before it counts as up. False means that it must be tried again. */
  prepare = async () => true;
  /** @type {Fields} */
  hello = {};
  isUp = false;
  isBlocked = false;
  hasFailed = false; // so being down is news, and not just the start

  #dial;
  #now;
  /** @type {Socket | undefined} */
  #socket;
  #isOpen = false;
  /** @type {((reply: Message) => void)[]} */
  #awaited = [];
  /** @type {Fields[]} */
  #rows = [];
  #restMs = FIRST_REST_MS;
  #next = { dueMs: 0, action: () => this.#open() };

  /** @param {Dial} dial @param {() => number} now monotonic milliseconds */
  constructor(dial, now) {
    this.#dial = dial;
    this.#now = now;
  }

  tick() {
    if (this.#now() >= this.#next.dueMs) this.#next.action();
  }

  /** Call this when the page is shown again, as its socket may have died unnoticed. */
  wake() {
    if (this.isUp) this.#ping();
    else if (!this.#socket) this.#open();
  }

  /** Starts again on a new socket, which the server knows nothing about. */
  restart() {
    this.#drop();
    this.#open();
  }

  /** Hangs up for good. */
  close() {
    this.#drop();
    this.#dial = () => ({ send() {}, close() {} });
  }

  /** @param {string} feature @returns {boolean} whether the server offers it */
  has(feature) {
    return this.hello.features?.split(" ").includes(feature) ?? false;
  }

  /** Never rejects. @param {string} command @returns {Promise<Message>} */
  async ask(command) {
    return this.isUp ? this.askEarly(command) : OFFLINE;
  }

  /** As `ask`, but it also works during `prepare`. @param {string} command @returns {Promise<Message>} */
  async askEarly(command) {
    if (!this.#isOpen) return OFFLINE;
    this.#socket?.send(command.replace(/[\r\n]/g, " "));
    return new Promise((resolve) => this.#awaited.push(resolve));
  }

  /** @param {number} delayMs @param {() => void} action */
  #wait(delayMs, action) {
    this.#next = { dueMs: this.#now() + delayMs, action };
  }

  #open() {
    this.#wait(ANSWER_WITHIN_MS, () => this.#retry());
    const socket = (this.#socket = this.#dial({
      opened: async () => {
        this.#isOpen = true;
        const { ok, fields } = await this.askEarly("HELLO 1");
        if (ok) this.hello = fields;
        const isPrepared = ok && (await this.prepare());
        if (socket !== this.#socket) return;
        if (!isPrepared) return this.#retry();
        this.#restMs = FIRST_REST_MS;
        this.isUp = true;
        this.hasFailed = this.isBlocked = false;
        this.onChange();
      },
      heard: (line) => this.#hear(line),
      closed: (isBlocked) => {
        this.isBlocked = isBlocked;
        this.#retry();
      },
    }));
  }

  #ping() {
    void this.askEarly("PING");
    this.#wait(ANSWER_WITHIN_MS, () => this.#retry());
  }

  /** @param {string} line */
  #hear(line) {
    this.#wait(PING_AFTER_MS, () => this.#ping());
    if (line.startsWith("#")) return;
    const message = parse(line);
    if (!line.startsWith("*")) this.#awaited.shift()?.({ ...message, rows: this.#rows.splice(0) });
    else if (ROW.test(message.word)) this.#rows.push(message.fields);
    else this.onEvent(message);
  }

  #drop() {
    this.#socket?.close();
    this.#socket = undefined;
    this.isUp = this.#isOpen = false;
    this.#rows = [];
    for (const resolve of this.#awaited.splice(0)) resolve(OFFLINE);
    this.onChange();
  }

  #retry() {
    this.hasFailed = true;
    this.#drop();
    this.#wait(this.#restMs * (0.5 + Math.random() / 2), () => this.#open());
    this.#restMs = Math.min(2 * this.#restMs, LONGEST_REST_MS);
  }
}

/** Runs jobs one after another, so that the commands of two are never mixed. */
export class Queue {
  length = 0;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @template T @param {() => Promise<T>} job @returns {Promise<T>} */
  run(job) {
    this.length++;
    const result = this.#last.then(job).finally(() => this.length--);
    this.#last = result.catch(() => {}); // so that one failure does not fail every later job
    return result;
  }
}
