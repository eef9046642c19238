// Who this browser is. It registers as a player before its first game, and keeps the key.
//
// Another tab, another device or the operator may change the player at any time. So this logs in
// again whenever the server or the saved key says so, and believes the answer.
import { Queue } from "./connection.js";
import { Part } from "./part.js";
import { errorText } from "./phrases.js";

const RETRY_MS = 3000;

/** A key like the server's own: 20 characters that are easy to copy by hand. */
function makeKey() {
  const alphabet = "ABCDEFGHJKMNPQRSTVWXYZ34679";
  const numbers = [...crypto.getRandomValues(new Uint32Array(20))];
  return numbers.map((number) => alphabet[number % alphabet.length]).join("");
}

export class Player extends Part {
  id = "";
  /** Why the server will not let this browser be a player just now, if it has said so. */
  refusal = "";

  #saved;
  #tabsPlayer;
  #queue = new Queue();
  #retryMs = Infinity;
  #triedKey = "";
  #refusalNotice = "";

  /** @param {Model} model */
  constructor(model) {
    super(model);
    this.#saved = {
      key: model.slot("browser", "key"),
      name: model.slot("browser", "name"),
      newKey: model.slot("browser", "new key"), // is to replace the key, and may have done so
      id: model.slot("browser", "player"),
      isKeyKept: model.slot("browser", "key is kept"),
      tabsPlayer: model.slot("tab", "player"),
    };
    this.#tabsPlayer = this.#saved.tabsPlayer.get();
    // Release 1.2 noted that a key was kept by saving a second copy, which outlasted logging out.
    const keptKey = model.slot("browser", "kept key");
    if (keptKey.get() && keptKey.get() === this.key) this.noteKeyIsKept();
    keptKey.set("");
  }

  /** Whether that id is of a player whom this browser no longer is. @param {string} id */
  isSomeoneElse(id) {
    return id !== "" && (!this.key || ![id, ""].includes(this.#saved.id.get()));
  }

  /** Whether this tab's player has been logged out or replaced, perhaps while the tab was closed. */
  get hasLeft() {
    return this.isSomeoneElse(this.#tabsPlayer);
  }

  get name() {
    return this.#saved.name.get();
  }

  /** Whether the name is only the one that the server gives a newcomer. */
  get isNameless() {
    return /^(guest\d+)?$/.test(this.name);
  }

  get key() {
    return this.#saved.key.get();
  }

  /** Whether this browser may hold the only copy of the key. Safari deletes it after a week. */
  get isAtRisk() {
    return this.id !== "" && !this.#saved.isKeyKept.get();
  }

  noteKeyIsKept() {
    this.#saved.isKeyKept.set("yes");
  }

  tick() {
    const isDue = this.key !== this.#triedKey || this.model.now() >= this.#retryMs;
    if (this.#queue.length === 0 && isDue) void this.logIn();
  }

  /** @param {string} notice @param {boolean} isLasting if so, the notice goes once a login works */
  tellOfRefusal(notice, isLasting) {
    this.#refusalNotice = isLasting ? notice : "";
    this.model.dialogue.post(notice);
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
    const { link, dialogue } = this.model;
    return this.#queue.run(async () => {
      await this.#logIn();
      if (!link.isUp) return (dialogue.toast(errorText({ word: "OFFLINE" })), false);
      if (this.id) return true;
      if (this.key || link.hello.members_only) {
        this.tellOfRefusal(
          this.refusal || "This server is for members. Log in with your key first.",
          true,
        );
        if (!this.key) this.model.go("#/login");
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
      const reply = name ? await this.model.link.ask(`NAME ${name}`) : undefined;
      const cause = reply ? errorText(reply) : "It cannot be empty.";
      if (reply?.ok) this.#saved.name.set(reply.fields.name ?? "");
      else this.model.dialogue.toast(`Your name is unchanged. ${cause}`);
      void this.model.seat.read();
      return reply?.ok ?? false;
    });
  }

  /** @param {string} typed a key, as the person typed or pasted it */
  async logInByForm(typed) {
    const key = typed.replace(/^.*#key=/s, "").replace(/[\s\p{Pd}]/gu, "") || "-";
    if (key.toLowerCase() === this.key.toLowerCase()) this.model.go("", true);
    else if (!this.key || (await this.#confirmSwitch())) await this.#become(key, "");
  }

  /** For a link of release 1.2, which held the key. @param {string} key */
  async logInByLink(key) {
    if (key === this.key) return;
    const isAgreed = this.key
      ? this.#confirmSwitch()
      : this.#confirm("That link logs this browser in as its player. Log in?", "Log in");
    if (await isAgreed)
      await this.#become(
        key,
        " That link stays in this browser’s History, so on a shared computer, replace your key in Profile.",
      );
  }

  /** The new key is saved before it is sent, so a lost reply locks nobody out. */
  async replaceKey() {
    const text = "The old key will stop working, and your other devices will need the new one.";
    if (!(await this.#confirm(text, "Replace"))) return;
    if (!this.#saved.newKey.get()) this.#saved.newKey.set(makeKey());
    await this.logIn();
    this.model.dialogue.toast(
      this.#saved.newKey.get()
        ? "Your key will be replaced as soon as the server can do it."
        : "You have a new key. Keep it somewhere safe.",
    );
  }

  async forget() {
    const { link, dialogue } = this.model;
    const open = (await link.ask("GAMES")).rows.filter(
      (row) => row.phase !== "closed" && !row.invited,
    );
    if (open.some((row) => row.phase === "playing" || row.tournament))
      return dialogue.toast(errorText({ word: "HOLDS_SEATS" }));
    const text = "Delete your player for good? Your name leaves every game and ranking.";
    if (!(await this.#confirm(text, "Forget me"))) return;
    await this.#queue.run(async () => {
      for (const { game, round, phase } of open)
        if ((await link.ask(`RESUME ${game}`)).ok)
          await link.ask(`LEAVE if=${game}/${round}/${phase}`);
      const reply = await link.ask("FORGET");
      const word = reply.word === "IN_GAME" ? "HOLDS_SEATS" : reply.word;
      if (reply.ok) this.#leave("You have been forgotten.");
      else dialogue.toast(errorText({ ...reply, word }));
    });
  }

  /** This asks nothing of the server, so it works offline and under a ban. */
  async logOut() {
    const { seat } = this.model;
    const stakes = seat.isPlayer && !seat.game.hold ? " That leaves the game that you are in." : "";
    const text = `Log out?${stakes} To be this player again, you will need your key.`;
    if (!(await this.#confirm(text, "Log out"))) return;
    seat.abandon();
    this.#leave("You are logged out.");
  }

  /** @param {string} notice */
  #leave(notice) {
    this.model.erase("browser");
    this.model.reloadForNextPerson(notice);
  }

  #confirmSwitch() {
    const text = `That makes this browser another player. ${this.name}’s games stay out of reach unless you have kept their key. Switch?`;
    return this.#confirm(text, "Switch");
  }

  /** The question lapses if this browser becomes someone else. @param {string} text @param {string} verb */
  #confirm(text, verb) {
    const { key } = this;
    return this.model.dialogue.confirm(() => (key === this.key ? { text, verb } : undefined));
  }

  /** @param {string} key @param {string} advice */
  async #become(key, advice) {
    const { link, dialogue, seat } = this.model;
    if (!(await seat.close())) return;
    await this.#queue.run(async () => {
      const reply = await link.ask(`LOGIN ${key}`);
      const { player = "", name = "" } = reply.fields;
      if (!reply.ok) return dialogue.toast(errorText(reply));
      const wasSomebody = this.key !== "";
      this.model.erase("browser");
      this.#saved.id.set(player);
      this.#saved.key.set(key);
      this.#saved.name.set(name);
      this.noteKeyIsKept();
      const notice = `You are now ${name}.${advice}`;
      if (wasSomebody) return this.model.reloadForNextPerson(notice);
      await this.#logIn();
      dialogue.post(notice);
      this.model.go("", true);
    });
  }

  /** @param {string} newKey */
  #adopt(newKey) {
    if (newKey !== this.#saved.newKey.get()) return; // another tab has seen to it, or logged out
    this.#saved.key.set(newKey);
    this.#saved.newKey.set("");
    this.#saved.isKeyKept.set("");
  }

  /** @returns {Promise<boolean>} */
  async #logIn() {
    const { link, dialogue, listings } = this.model;
    if (this.hasLeft) return false;
    const { key, name } = this;
    this.#triedKey = key;
    this.#retryMs = this.model.now() + RETRY_MS;
    const reply = key ? await link.askEarly(`LOGIN ${key}`) : undefined;
    if (key !== this.key) return this.#logIn();
    const newKey = this.#saved.newKey.get();
    if (reply?.ok) {
      this.#saved.name.set(reply.fields.name ?? "");
      this.#saved.id.set((this.#tabsPlayer = reply.fields.player ?? ""));
      this.#saved.tabsPlayer.set(this.#tabsPlayer);
      if (dialogue.notice === this.#refusalNotice) dialogue.post("");
      // While the old key works, an earlier request to replace it might yet arrive. So it is made again.
      if (newKey && (await link.askEarly(`REKEY key=${newKey}`)).ok) this.#adopt(newKey);
    } else if (reply?.word === "BAD_KEY" && newKey) {
      this.#adopt(newKey);
      return this.#logIn();
    } else if (reply?.word === "BAD_KEY") {
      const id = this.#saved.id.get();
      this.#leave(
        `This browser is no longer ${name}${id && ` (${id})`}: the player was forgotten, or has a new key. Log in with that key from Profile, ask the server’s operator for another, or play on as someone new.`,
      );
      return false;
    } else if (reply?.word === "NOT_ALLOWED") {
      if (!this.refusal && dialogue.notice !== (this.#refusalNotice || "-"))
        this.tellOfRefusal(reply.sentence, true);
    } else if (reply) {
      return false;
    }
    if (!reply?.ok || !this.#saved.newKey.get()) this.#retryMs = Infinity;
    if (reply) this.refusal = reply.word === "NOT_ALLOWED" ? reply.sentence : "";
    const id = reply?.fields.player ?? "";
    const before = this.id;
    if (id !== before) listings.clear();
    this.id = id;
    if (before && !id) this.model.startOver();
    this.model.onChange();
    return true;
  }
}
