// All that the page knows. It touches no document, so tests drive it without a browser.
//
// The problem. If a view keeps a copy of a name or a board, some event will miss that copy.
//
// The guarantee. Once things are quiet, an open page shows what a freshly opened one shows.
//
// The way. Views keep nothing that came from the server. After any change the whole page is drawn
// again from this model. The game follows its own events. For all else the server says which topic
// has changed, and the player and the listings of that topic are read again.
import { Actions } from "./actions.js";
import { Choices } from "./choices.js";
import { Connection } from "./connection.js";
import { Dialogue } from "./dialogue.js";
import { Engine } from "./engine.js";
import { Entry } from "./entry.js";
import { Listings } from "./listings.js";
import { Meanwhile } from "./meanwhile.js";
import { People } from "./people.js";
import { errorText } from "./phrases.js";
import { Player } from "./player.js";
import { Preview } from "./preview.js";
import { Replay } from "./replay.js";
import { routeOf } from "./routes.js";
import { Seat } from "./seat.js";
import { Study } from "./study.js";

/** @typedef {{get: () => string, set: (value: string) => void}} Slot */
/** @typedef {"tab" | "browser"} Where */
/**
 * @typedef {object} Surroundings
 * @property {Dial} dial
 * @property {(where: Where, key: string) => Slot} slot a value that outlasts a reload
 * @property {(where: Where) => void} erase empties every slot there
 * @property {(notice: string) => unknown} reload replaces the page, and this model, with fresh ones
 * @property {() => number} now monotonic milliseconds
 * @property {{get: () => string, set: (hash: string, replaces: boolean) => void, owner: Slot}} address
 *   `owner` stays with this entry of the history, and names the player who was there
 */

export class Model {
  onChange = () => {};
  #address;
  #reload;
  #isReloading = false;
  #offeredKey = "";
  #followings = 0; // how many addresses are being followed

  /** @param {Surroundings} surroundings */
  constructor({ dial, slot, erase, reload, now, address }) {
    this.#address = address;
    this.#reload = reload;
    this.slot = slot;
    this.erase = erase;
    this.now = now;
    this.connect = () => new Connection(dial, now);
    this.link = this.connect();
    this.dialogue = new Dialogue(() => this.onChange());
    this.player = new Player(this);
    this.listings = new Listings(this);
    this.engine = new Engine(this, this.connect());
    this.entry = new Entry(this);
    this.seat = new Seat(this);
    this.actions = new Actions(this);
    this.replay = new Replay(this);
    this.study = new Study(this);
    this.choices = new Choices(this);
    this.meanwhile = new Meanwhile(this);
    this.people = new People(this);
    this.preview = new Preview(this);

    // The seat comes before the tournament, which would otherwise call us out of another game.
    this.link.prepare = async () =>
      (await this.player.logIn()) && (await this.seat.read(), await this.entry.renew(), true);
    this.link.onEvent = (event) => this.#hear(event);
    this.link.onChange = async () => {
      this.listings.reconnect();
      this.onChange();
      if (!this.link.isUp) return;
      await this.#followAddress();
      await this.actions.sendMove();
    };
    this.#guardAddress();
    const parting = slot("tab", "parting");
    this.dialogue.notice = parting.get();
    parting.set("");
  }

  get route() {
    return routeOf(this.#address.get());
  }

  /** Whether the address names the game that this tab is in. */
  get showsSeat() {
    return this.route.page === "game" && this.route.code === this.seat.code;
  }

  /** Call this a few times a second. */
  tick() {
    if (this.player.hasLeft) this.reloadForNextPerson("");
    if (this.#isReloading) return;
    if (this.player.id) this.#address.owner.set(this.player.id);
    this.link.tick();
    this.engine.tick();
    this.preview.tick();
    this.meanwhile.tick();
    if (!this.link.isUp) return;
    this.player.tick();
    this.seat.tick();
    this.entry.tick();
    if (this.route.page === "game" && !this.showsSeat && this.#followings === 0)
      void this.#followAddress();
    this.listings.tick();
  }

  /** @param {string} hash @param {boolean} [replaces] */
  go(hash, replaces = false) {
    this.#address.set(hash, replaces);
    this.addressChanged();
  }

  addressChanged() {
    if (this.#isReloading) return this.#address.set("", true);
    this.dialogue.answer(undefined); // the question was about the last address
    this.replay.forgetPlace();
    this.#guardAddress();
    this.onChange();
    if (this.link.isUp) void this.#followAddress();
  }

  /** Sends a command, and tells the person if it fails. @param {string} command */
  async command(command) {
    const reply = await this.link.ask(command);
    if (!reply.ok) this.dialogue.toast(errorText(reply));
    return reply;
  }

  /**
   * The tab's player has gone. Loading the page again is the one sure way to be rid of all that they
   * saw and typed, wherever in the document it is.
   * @param {string} notice for the fresh page to show
   */
  reloadForNextPerson(notice) {
    if (this.#isReloading) return;
    this.#isReloading = true;
    this.erase("tab");
    this.slot("tab", "parting").set(notice);
    this.#address.set("", true);
    this.onChange = this.dialogue.toast = this.dialogue.announce = this.dialogue.alert = () => {};
    for (const each of [this.link, this.engine, this.preview, this.meanwhile]) each.close();
    this.#reload(notice);
  }

  /** Whatever this tab was doing belonged to a seat that is gone. */
  startOver() {
    if (this.showsSeat) this.go("", true);
    this.seat.forget();
    this.entry.forget();
    this.listings.clear();
    this.link.restart();
  }

  /** Back must not open the pages of a player who has logged out, nor a key stay in the address bar. */
  #guardAddress() {
    if (this.player.isSomeoneElse(this.#address.owner.get())) this.#address.set("", true);
    if (this.player.id) this.#address.owner.set(this.player.id);
    const { key } = this.route;
    if (key === undefined) return;
    this.#offeredKey = key;
    this.#address.set("", true);
  }

  async #followAddress() {
    const { seat, route } = this;
    const key = this.#offeredKey;
    this.#offeredKey = "";
    this.#followings++;
    if (route.page !== "game") await seat.release();
    else if (!(await seat.open(route.code, route.mode === "watch")) && seat.isPlayer)
      if (this.route.page === "game" && this.route.code === route.code && !this.showsSeat)
        this.go(`#${seat.code}`, true);
    this.#followings--;
    if (key) await this.player.logInByLink(key);
  }

  /** @param {Message} event */
  #hear(event) {
    const { word, fields } = event;
    if (word === "ANNOUNCE") this.dialogue.post(`From the operator: ${fields.text}`);
    if (word === "BYE" && (fields.reason === "kicked" || fields.reason === "banned")) {
      const { isPlayer, game, leavingResigns } = this.seat.place;
      const hasLost = isPlayer && game.phase === "playing" && leavingResigns;
      const cost = hasLost ? " Your round counts as resigned." : "";
      this.player.tellOfRefusal(
        `The server’s operator has ${fields.reason} you.${cost}`,
        fields.reason === "banned",
      );
      return this.startOver();
    }
    this.entry.hear(event);
    this.seat.hear(event);
    this.people.hear(event);
    if (word === "CHANGED") this.listings.expire(fields.topic);
    if (fields.topic === "me") void this.player.logIn();
    if (word === "FINISHED" && this.showsSeat && this.seat.game.tournament === fields.tournament)
      this.go(`#/tournament/${fields.tournament}`);
  }
}
