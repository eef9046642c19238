// The two clients' models behind one interface, with neither a browser nor a terminal. Each keeps a
// ledger of what its user meant to do, and in which state.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { parse } from "../../client/web/model/connection.js";
import { Model } from "../../client/web/model/model.js";
import { sameTerms } from "../../client/web/model/rules.js";

const DRAWN =
  "game phase round takebacks moves you turn offer away x_name o_name x_wins o_wins draws";
const pick = (fields, keys) => Object.fromEntries(keys.split(" ").map((key) => [key, fields[key]]));

class Client {
  isCut = false;
  isHeld = false;
  meant = [];
  told = [];

  /** `saved` is what outlasts the client, and is shared with the same person's other clients. */
  constructor(world, saved = new Map()) {
    Object.assign(this, { world, saved });
    world.clients.add(this);
  }

  mean(verb) {
    this.meant.push({ verb, ...this.game });
  }
}

export class Tab extends Client {
  hash = "";
  #session = new Map();
  #sockets = [];

  load() {
    this.close();
    const slot = (where, key) => {
      const store = where === "tab" ? this.#session : this.saved;
      return { get: () => store.get(key) ?? "", set: (value) => isOpen() && store.set(key, value) };
    };
    const sockets = this.#sockets;
    const isOpen = () => sockets === this.#sockets;
    const model = new Model({
      dial: (on) => sockets[sockets.push(this.world.dial(this, on)) - 1],
      slot,
      erase: (where) => isOpen() && (where === "tab" ? this.#session : this.saved).clear(),
      reload: () => isOpen() && (this.close(), queueMicrotask(() => this.load())),
      now: () => this.world.nowMs,
      address: {
        get: () => this.hash,
        set: (hash) => isOpen() && (this.hash = hash),
        owner: { get: () => "", set() {} },
      },
    });
    model.dialogue.toast = model.dialogue.announce = (text) => this.told.push(text);
    this.model = model;
    this.tick();
    return this;
  }

  close() {
    for (const socket of this.#sockets) socket.close();
    this.#sockets = [];
  }

  tick() {
    this.model.tick();
    this.shown();
  }

  get game() {
    return this.model.seat.game;
  }

  get id() {
    return this.model.player.id;
  }

  get key() {
    return this.model.player.key;
  }

  /** Like a view, this subscribes to the listings that it shows. */
  shown() {
    const { listings, player, seat, entry, dialogue, showsSeat } = this.model;
    // A tournament seats a returning player only when their next round starts.
    const isPause = this.game.tournament && this.game.phase !== "playing";
    const isLive = this.game.board && !this.game.left && !isPause && (showsSeat || seat.isPlayer);
    return listings.subscribeDuring(() => ({
      ...(isLive && pick(this.game, DRAWN)),
      player: player.id,
      name: player.name,
      seated: Boolean(isLive && seat.isPlayer),
      question: dialogue.question?.text,
      summons: entry.summons.slice(0, 20),
      lists: [listings.ownGames(), listings.people(), listings.profile(), listings.publicGames()],
    }));
  }

  start(terms) {
    const options = `${sameTerms(terms)} vs=${terms.vs}`;
    if (terms.vs === "anyone") void this.model.seat.startQuickMatch(sameTerms(terms));
    else
      void this.model.seat.start(`${options} first=me${terms.hold ? ` hold=${terms.hold}` : ""}`);
  }

  async join(code) {
    this.model.go(`#${code}`);
    await this.world.settle();
    if (this.model.seat.stage === "invited") void this.model.seat.join();
    if (this.model.seat.stage === "yours") void this.model.seat.takeOver();
  }

  enter(code) {
    void this.model.entry.enter(code);
  }

  act(verb, at) {
    const { actions } = this.model;
    if (verb === "RESIGN") return void actions.resign();
    this.mean(verb);
    void (verb === "MOVE" ? actions.play(at) : actions.act(verb));
  }

  leave() {
    void this.model.seat.leave();
  }

  /** Says yes or no to the question as it reads now. */
  answer(isYes) {
    const { question } = this.model.dialogue;
    if (isYes && /resign/i.test(question?.text ?? "")) this.mean(question.verb.toUpperCase());
    this.model.dialogue.answer(isYes ? question : undefined);
  }

  say(text) {
    void this.model.actions.say(text);
  }
}

export class Terminal extends Client {
  game = {};
  #calls = Promise.resolve();

  /** Starts the program again, as with --resume if it had a seat. */
  async load() {
    const { seated, token, tournament, key } = this.game;
    await this.close();
    this.child = spawn(join(process.env.TTT_TESTS, "terminal_model"), [], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
    this.#call(`key ${seated === "1" ? key : this.key}`);
    if (seated === "1") this.#call(tournament ? `enter ${tournament}` : `resume ${token}`);
    await this.tick();
    return this;
  }

  async close() {
    await this.idle();
    this.#hangUp();
    if (this.child) await once((this.child.stdin.end(), this.child), "close");
    this.child = undefined;
  }

  #hangUp() {
    this.socket?.close();
    this.socket = undefined;
  }

  #call(line) {
    this.#calls = this.#calls.then(async () => {
      this.child.stdin.write(`${line}\n`);
      for (;;) {
        const { value } = await this.lines.next();
        if (value[0] === ">") this.socket?.send(value.slice(2));
        if (value[0] === "!") this.told.push(value.slice(2));
        if (value[0] !== "=") continue;
        const { fields } = parse(value);
        if (fields.key && fields.key !== this.game.key) this.saved.set("key", fields.key);
        this.game = fields;
        if (fields.done === "1") this.#hangUp();
        return;
      }
    });
  }

  idle() {
    return this.#calls;
  }

  tick() {
    if (!this.socket && this.game.done !== "1")
      this.socket = this.world.dial(this, {
        opened: () => this.#call("up"),
        heard: (line) => this.#call(`hear ${line}`),
        closed: () => ((this.socket = undefined), this.#call("down")),
      });
    this.#call(`time ${this.world.nowMs}`);
    return this.idle();
  }

  get id() {
    return this.game.player;
  }

  get key() {
    return this.saved.get("key") ?? "";
  }

  /** Before the first round, the terminal shows only that it is waiting. */
  shown() {
    const { tournament, phase } = this.game;
    const seated = this.game.seated === "1" && !(tournament && phase !== "playing");
    return { ...(seated && pick(this.game, phase === "waiting" ? "phase" : DRAWN)), seated };
  }

  async #choose(line) {
    if (this.game.seated === "1") return;
    await this.load();
    this.#call(line);
    await this.idle();
  }

  start(terms) {
    return this.#choose(
      `new OK NEW ${Object.entries(terms)
        .map((pair) => pair.join("="))
        .join(" ")}`,
    );
  }

  join(code) {
    return this.#choose(`join ${code}`);
  }

  enter(code) {
    return this.#choose(`enter ${code}`);
  }

  act(verb, at = "") {
    this.mean(verb);
    this.#call(`${verb} ${at}`);
    return this.idle();
  }

  /** The view asks first, in the words that `resigns` chooses. */
  leave() {
    if (this.game.resigns === "1") this.mean("LEAVE");
    this.#call("leave");
    return this.idle();
  }

  answer() {}

  say(text) {
    this.#call(`say ${text}`);
    return this.idle();
  }
}

/** Returns a deed that no entry of its client's ledger accounts for. Each entry counts once. */
export function findUnmeantDeed(world) {
  return world.deeds.splice(0).find((deed) => {
    const verb = deed.command.split(" ")[0].replace("QUIT", "LEAVE");
    const hasStakes = deed.moves || deed.rated || deed.tournament;
    if (verb === "LEAVE" && (deed.phase !== "playing" || deed.you === "none" || !hasStakes))
      return false;
    const keys = /LEAVE|RESIGN|AGAIN/.test(verb) ? "game round" : "game round takebacks moves";
    const index = deed.client.meant.findIndex(
      (meant) => meant.verb === verb && keys.split(" ").every((key) => meant[key] === deed[key]),
    );
    if (index >= 0) deed.client.meant.splice(index, 1);
    return index < 0;
  });
}
