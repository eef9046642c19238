// A game's news and chat. Part of the model: it touches no document.

/** @typedef {import("./connection.js").Fields} Fields */
/** @typedef {{ask: (command: string) => Promise<import("./connection.js").Message>}} Link */
/** @typedef {{id: number, text: string, speaker?: string, note?: string}} Line */

const MOST_LINES = 200;

export class Feed {
  /** @type {Line[]} */
  lines = [];
  #onChange;
  #lastId = 0;
  /** @type {Set<number>} */
  #seqs = new Set();

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  clear() {
    this.lines = [];
    this.#seqs.clear();
  }

  /** @param {string} text */
  addNews(text) {
    this.#add({ text });
  }

  /** @param {Fields} fields of a SAY or a SAID */
  addMessage({ seq, name, text = "" }) {
    if (this.#seqs.has(Number(seq))) return;
    this.#seqs.add(Number(seq));
    // This may be our own message, marked "not sent" because its reply was lost.
    const doubted = this.lines.find((line) => line.note === "not sent" && line.text === text);
    if (!doubted) return void this.#add({ text, speaker: name });
    doubted.note = undefined;
    this.#onChange();
  }

  /** @param {string} text @param {Link} link @returns {Promise<import("./connection.js").Message>} */
  async say(text, link) {
    const line = this.#add({ text, speaker: "You", note: "sending" });
    const reply = await link.ask(`SAY ${text}`);
    if (reply.ok) this.#seqs.add(Number(reply.fields.seq));
    line.note = reply.ok ? undefined : "not sent";
    this.#onChange();
    return reply;
  }

  /** @param {Link} link */
  async catchUp(link) {
    const { rows } = await link.ask("CHAT");
    for (const row of rows) this.addMessage(row);
  }

  /** @param {Omit<Line, "id">} content @returns {Line} */
  #add(content) {
    const line = { id: ++this.#lastId, ...content };
    this.lines = [...this.lines.slice(1 - MOST_LINES), line];
    this.#onChange();
    return line;
  }
}
