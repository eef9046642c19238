// The protocol over a WebSocket that reconnects by itself.

/** @typedef {Record<string, string | undefined>} Fields */
/** @typedef {{ok: boolean, word: string, fields: Fields, sentence: string, rows: Fields[]}} Message */

const PING_AFTER_MS = 5000;
const PONG_WITHIN_MS = 8000;
const FIRST_REST_MS = 200;
const LONGEST_REST_MS = 3000;

// These events are the rows of a listing, and go with the reply that follows them.
const ROWS = [
  "GAME",
  "ROUND",
  "SERIES",
  "RATING",
  "RANK",
  "SAID",
  "CELL",
  "STANDING",
  "PAIRING",
  "TOURNAMENT",
];

/** @returns {Message} */
const offline = () => ({ ok: false, word: "OFFLINE", fields: {}, sentence: "", rows: [] });

/** @param {string} line @returns {Message} */
export function parse(line) {
  const [, kind, word = "", sentence = ""] = /^(\S+) (\S+) ?(.*)$/.exec(line) ?? [];
  /** @type {Fields} */
  const fields = {};
  for (const [, key, quoted, bare] of sentence.matchAll(/(\w+)=(?:"((?:[^"\\]|\\.)*)"|([^ ]*))/g)) {
    fields[key] = bare ?? quoted.replace(/\\(.)/g, "$1");
  }
  return { ok: kind !== "ERR", word, fields: kind === "ERR" ? {} : fields, sentence, rows: [] };
}

export class Connection {
  /** @type {(isUp: boolean) => void} */
  onChange = () => {};
  /** @type {(event: Message) => void} */
  onEvent = () => {};
  /** @type {(ask: (command: string) => Promise<Message>) => Promise<boolean>} before it is up */
  prepare = async () => true;
  /** @type {Fields} */
  hello = {};
  isUp = false;
  /** True if the server answers HTTP, but no WebSocket gets through to it. */
  isBlocked = false;

  #attempt = 0;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {((reply: Message) => void)[]} */
  #awaited = [];
  /** @type {Fields[]} */
  #rows = [];
  #isOpen = false;
  #timer = 0;
  #restMs = FIRST_REST_MS;

  async open() {
    const attempt = ++this.#attempt;
    this.#wait(PONG_WITHIN_MS, () => this.#retry());
    // The pass shows that this page is the server's own, whatever a proxy does to the headers.
    const pass = await fetch("pass").then(
      (response) => (response.ok ? response.text() : ""),
      () => "",
    );
    if (attempt !== this.#attempt) return;
    const url = new URL(`ws?pass=${pass.trim()}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.onmessage = ({ data }) => this.#hear(String(data));
    socket.onclose = () => {
      this.isBlocked = pass !== "" && !this.#isOpen;
      this.#retry();
    };
    socket.onopen = async () => {
      this.#isOpen = true;
      const greeting = this.#send("HELLO 1");
      const isPrepared = await this.prepare((command) => this.#send(command));
      const { ok, fields } = await greeting;
      if (attempt !== this.#attempt) return;
      if (!ok || !isPrepared) return this.#retry();
      this.hello = fields;
      this.#restMs = FIRST_REST_MS;
      this.isUp = true;
      this.onChange(true);
    };
  }

  /** Call this when the page is shown again: its timers had stopped, and its socket may be dead. */
  wake() {
    if (this.isUp) this.#ping();
    else if (!this.#socket) void this.open();
  }

  /**
   * Never rejects: a lost connection is the reply OFFLINE.
   * @param {string} command
   * @returns {Promise<Message>}
   */
  ask(command) {
    return this.isUp ? this.#send(command) : Promise.resolve(offline());
  }

  /** @param {string} command @returns {Promise<Message>} */
  #send(command) {
    if (!this.#isOpen) return Promise.resolve(offline());
    this.#socket?.send(command.replace(/[\r\n]/g, " "));
    return new Promise((resolve) => this.#awaited.push(resolve));
  }

  /** @param {number} delayMs @param {() => void} action */
  #wait(delayMs, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }

  #ping() {
    void this.ask("PING");
    this.#wait(PONG_WITHIN_MS, () => this.#retry());
  }

  /** @param {string} line */
  #hear(line) {
    this.#wait(PING_AFTER_MS, () => this.#ping());
    if (line.startsWith("#")) return;
    const message = parse(line);
    if (!line.startsWith("*")) this.#awaited.shift()?.({ ...message, rows: this.#rows.splice(0) });
    else if (ROWS.includes(message.word)) this.#rows.push(message.fields);
    else this.onEvent(message);
  }

  #retry() {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = undefined;
    this.#attempt++;
    this.isUp = this.#isOpen = false;
    this.#rows = [];
    for (const resolve of this.#awaited.splice(0)) resolve(offline());
    this.#wait(this.#restMs * (0.5 + Math.random() / 2), () => void this.open());
    this.#restMs = Math.min(2 * this.#restMs, LONGEST_REST_MS);
    this.onChange(false);
  }
}
