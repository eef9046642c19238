// A game's news and chat.
/** @import { Connection, Fields } from "./connection.js" */

/** @typedef {{id: number, text: string, speaker?: string, note?: string, seq?: string}} Line */

const MOST_LINES = 200;
const IN_DOUBT = "perhaps not sent";

export class Feed {
  /** @type {Line[]} */
  lines = [];
  static #lastId = 0;

  /** @param {Omit<Line, "id">} content @returns {Line} */
  add(content) {
    const line = { id: ++Feed.#lastId, ...content };
    this.lines = [...this.lines.slice(1 - MOST_LINES), line];
    return line;
  }

  /** @param {Fields} fields of a SAY or a SAID */
  addMessage({ seq, name, text = "" }) {
    // Our own message may have got through although its reply was lost.
    const known =
      this.lines.find((line) => line.seq === seq) ??
      this.lines.find(
        (line) => line.note === IN_DOUBT && line.speaker === name && line.text === text,
      );
    Object.assign(known ?? this.add({ text }), { seq, speaker: name, note: undefined });
  }

  /** @param {string} text @param {string} speaker @param {Connection} link */
  async say(text, speaker, link) {
    const line = this.add({ text, speaker, note: "sending" });
    const wasUp = link.isUp;
    const reply = await link.ask(`SAY ${text}`);
    line.seq = reply.fields.seq;
    line.note = reply.ok ? undefined : wasUp && reply.word === "OFFLINE" ? IN_DOUBT : "not sent";
    return reply;
  }
}
