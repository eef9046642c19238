// Who this browser is. It registers as a player before its first game, and keeps the key.
//
// Another tab, another device or the operator may change the player at any time. So this logs in
// again every few seconds, with whatever key is saved by then, and believes the answer.
import { Queue } from "./connection.js";
import { errorText } from "./phrases.js";
/** @import { Model } from "./model.js" */

const CHECK_EVERY_MS = 3000;

export class Player {
  id = "";
  /** Why the server will not let this browser be a player just now, if it has said so. */
  refusal = "";

  #model;
  #saved;
  #queue = new Queue();
  #checkedMs = 0;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    this.#saved = {
      key: model.slot("browser", "key"),
      name: model.slot("browser", "name"),
      keptKey: model.slot("browser", "kept key"),
      tabsPlayer: model.slot("tab", "player"),
    };
  }

  get name() {
    return this.#saved.name.get();
  }

  get key() {
    return this.#saved.key.get();
  }

  /** Whether this browser may hold the only copy of the key. Safari deletes it after a week. */
  get isAtRisk() {
    return this.id !== "" && this.#saved.keptKey.get() !== this.key;
  }

  noteKeyIsKept() {
    this.#saved.keptKey.set(this.key);
  }

  tick() {
    if (this.#queue.length === 0 && this.#model.now() - this.#checkedMs >= CHECK_EVERY_MS)
      void this.logIn();
  }

  /** @returns {Promise<boolean>} false if it is still unknown who we are */
  logIn() {
    return this.#queue.run(() => this.#logIn());
  }

  /**
   * Logs in or registers. If the server takes no new player just now, we go on as a guest.
   * @returns {Promise<boolean>} false if the person must not go on, and has been told why
   */
  ensure() {
    const { link, dialogue } = this.#model;
    return this.#queue.run(async () => {
      await this.#logIn();
      if (!link.isUp) return (dialogue.toast(errorText({ word: "OFFLINE" })), false);
      if (this.id) return true;
      if (this.key || link.hello.members_only) {
        dialogue.post(this.refusal || "This server is for members. Open your own link first.");
        return false;
      }
      if (this.name) void link.ask(`NAME ${this.name}`);
      const reply = await link.ask("REGISTER");
      this.refusal = reply.ok ? "" : errorText(reply);
      // Another tab may have registered meanwhile, and then its player counts.
      if (reply.ok && !this.key) this.#saved.key.set(reply.fields.key ?? "");
      await this.#logIn();
      return true;
    });
  }

  /** @param {string} name @returns {Promise<boolean>} */
  rename(name) {
    return this.#queue.run(async () => {
      if (name === this.name) return true;
      const reply = name ? await this.#model.link.ask(`NAME ${name}`) : undefined;
      const cause = reply ? errorText(reply) : "It cannot be empty.";
      if (reply?.ok) this.#saved.name.set(reply.fields.name ?? "");
      else this.#model.dialogue.toast(`Your name is unchanged. ${cause}`);
      void this.#model.seat.read();
      return reply?.ok ?? false;
    });
  }

  /** Becomes the player of a private link. @param {string} key */
  async adopt(key) {
    const { dialogue, seat } = this.#model;
    const question = () => ({
      text: this.key
        ? `That link makes this browser another player. ${this.name}’s games stay out of reach unless you have kept their link. Switch?`
        : "That link logs this browser in as its player. Log in?",
      verb: this.key ? "Switch" : "Log in",
    });
    if (key === this.key || !(await dialogue.confirm(question)) || !(await seat.close())) return;
    if (!(await this.#change(`LOGIN ${key}`, () => key))) return;
    this.noteKeyIsKept();
    dialogue.toast(`You are now ${this.name}.`);
  }

  async renewKey() {
    const text = "The old link will stop working, and your other devices will need the new one.";
    if (await this.#confirm(text, "Renew")) await this.#change("REKEY", (fields) => fields.key);
  }

  async forget() {
    const { link, dialogue } = this.#model;
    if ((await link.ask("GAMES")).rows.some((row) => row.phase !== "closed"))
      return dialogue.toast(errorText({ word: "HOLDS_SEATS" }));
    const text = "Delete your player for good? Your name leaves every game and ranking.";
    if ((await this.#confirm(text, "Forget me")) && (await this.#change("FORGET", () => "")))
      dialogue.toast("You have been forgotten.");
  }

  async logOut() {
    const text =
      "Log out? Your games will wait for you, but to be this player again you will need your private link.";
    if (!(await this.#confirm(text, "Log out")) || !(await this.#model.seat.close())) return;
    this.#save("", "");
    await this.logIn();
  }

  /** The question lapses if this browser becomes someone else. @param {string} text @param {string} verb */
  #confirm(text, verb) {
    const { key } = this;
    return this.#model.dialogue.confirm(() => (key === this.key ? { text, verb } : undefined));
  }

  /** @param {string} command @param {(fields: import("./connection.js").Fields) => string | undefined} newKey */
  #change(command, newKey) {
    return this.#queue.run(async () => {
      const reply = await this.#model.link.ask(command);
      const word = reply.word === "IN_GAME" ? "HOLDS_SEATS" : reply.word;
      if (!reply.ok) return (this.#model.dialogue.toast(errorText({ ...reply, word })), false);
      this.#save(newKey(reply.fields) ?? "", reply.fields.name ?? "");
      await this.#logIn();
      return true;
    });
  }

  /** @param {string} key @param {string} name */
  #save(key, name) {
    this.#saved.key.set(key);
    this.#saved.name.set(name);
  }

  /** @returns {Promise<boolean>} */
  async #logIn() {
    const { link, dialogue, listings } = this.#model;
    const { key, name } = this;
    this.#checkedMs = this.#model.now();
    const reply = key ? await link.askEarly(`LOGIN ${key}`) : undefined;
    if (key !== this.key) return this.#logIn();
    if (reply?.ok) {
      this.#saved.name.set(reply.fields.name ?? "");
      if (!this.id) dialogue.post("");
    } else if (reply?.word === "BAD_KEY") {
      this.#save("", "");
      // The new link may never have arrived, if the connection dropped just as it was renewed.
      const id = this.#saved.tabsPlayer.get();
      dialogue.post(
        `This browser is no longer ${name}${id && ` (${id})`}: the player was forgotten, or has a new link. Open that link, ask the server’s operator for another, or play on as someone new.`,
      );
    } else if (reply?.word === "NOT_ALLOWED") {
      if (!this.refusal) dialogue.post(reply.sentence);
    } else if (reply) {
      return false;
    }
    if (reply) this.refusal = reply.word === "NOT_ALLOWED" ? reply.sentence : "";
    const id = reply?.fields.player ?? "";
    const before = this.#saved.tabsPlayer.get();
    if (id !== this.id) listings.clear();
    this.#saved.tabsPlayer.set((this.id = id));
    if (before && before !== id) this.#model.startOver();
    this.#model.onChange();
    return true;
  }
}
