// Who this browser is. It registers as a player before its first game, and keeps the key.
import { errorText } from "./phrases.js";

/** @typedef {import("./connection.js").Message} Message */
/** @typedef {import("./seat.js").Slot} Slot */
/** @typedef {(command: string) => Promise<Message>} Ask */

export class Player {
  onChange = () => {};
  /** @type {(text: string) => void} */
  onError = () => {};
  id = "";

  #ask;
  #saved;
  /** @type {Promise<Message> | undefined} */
  #renaming;

  /** @param {Ask} ask @param {{key: Slot, name: Slot}} saved shared by the browser's tabs */
  constructor(ask, saved) {
    this.#ask = ask;
    this.#saved = saved;
  }

  get name() {
    return this.#saved.name.get();
  }

  get key() {
    return this.#saved.key.get();
  }

  /** Runs on each connection. @param {Ask} [ask] @returns {Promise<boolean>} false to try again */
  async logIn(ask = this.#ask) {
    const key = this.key;
    const reply = key ? await ask(`LOGIN ${key}`) : undefined;
    if (reply?.ok) return (this.#become(reply.fields.player, reply.fields.name, key), true);
    if (reply?.word === "NOT_ALLOWED") return (this.onError(reply.sentence), (this.id = ""), true);
    if (reply && reply.word !== "BAD_KEY") return false;
    if (reply && key === this.key) {
      this.#saved.key.set("");
      this.onError("The server no longer knows your player. Your next game starts a new one.");
    }
    this.id = "";
    if (this.name) await ask(`NAME ${this.name}`);
    return true;
  }

  /** Logs in or registers. If the server refuses to register us just now, we play as a guest. */
  async ensure() {
    await this.#renaming; // or logging in would send the old name after the new
    if (!this.id) await this.logIn(); // another tab may have registered
    if (this.id || this.key) return;
    const { ok, fields } = await this.#ask("REGISTER");
    if (ok) this.#become(fields.player, fields.name, fields.key);
  }

  /** @param {string} name @returns {Promise<boolean>} */
  async rename(name) {
    if (name === this.name) return true;
    const asked = name ? this.#ask(`NAME ${name}`) : undefined;
    this.#renaming = asked;
    const reply = await asked;
    if (reply?.ok) this.#saved.name.set(reply.fields.name ?? "");
    else
      this.onError(`Your name is unchanged. ${reply ? errorText(reply) : "It cannot be empty."}`);
    this.onChange();
    return reply?.ok ?? false;
  }

  /** @param {string} key @returns {Promise<boolean>} */
  async adopt(key) {
    const reply = await this.#ask(`LOGIN ${key}`);
    return this.#succeeds(reply, () => this.#become(reply.fields.player, reply.fields.name, key));
  }

  async renewKey() {
    const reply = await this.#ask("REKEY");
    return this.#succeeds(reply, () => this.#become(this.id, this.name, reply.fields.key));
  }

  async forget() {
    const reply = await this.#ask("FORGET");
    if (reply.word === "IN_GAME") reply.word = "HOLDS_SEATS";
    return this.#succeeds(reply, () => this.#become("", "", ""));
  }

  /** @param {Message} reply @param {() => void} then */
  #succeeds(reply, then) {
    if (reply.ok) then();
    else this.onError(errorText(reply));
    return reply.ok;
  }

  #become(id = "", name = "", key = "") {
    this.id = id;
    this.#saved.name.set(name);
    this.#saved.key.set(key);
    this.onChange();
  }
}
