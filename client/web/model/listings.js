// The server's answers to the queries that the page is showing. Asking for a listing while the page
// is drawn subscribes to it: it is read at once, then again and again, until a drawing omits it.
import { errorText } from "./phrases.js";
import { rulesOptions } from "./rules.js";
/** @import { Fields } from "./connection.js" */
/** @import { Model } from "./model.js" */

/**
 * Unless `isReady`, `trouble` says that it is loading, offline or refused. Only then is it "empty".
 * @typedef {{isReady: boolean, trouble: string, fields: Fields, rows: Fields[]}} Listing
 */
/** @typedef {{listing?: Listing, everyMs: number, pages: number, dueMs: number, isReading: boolean}} Subscription */

const USUAL_MS = 2000;
const MS_PER_ROW = 4; // a very long listing is read less often

export class Listings {
  #model;
  /** @type {Map<string, Subscription>} by command */
  #all = new Map();
  /** @type {Set<string>} */
  #used = new Set();

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
  }

  publicGames = () => this.#get("LIST");
  profile = () => this.#getOwn("PLAYER");
  tournaments = () => this.#get("TOURNAMENTS");
  /** @param {number} pages */
  ownGames = (pages) => this.#getOwn("GAMES", pages);
  /** @param {string} id */
  rivalry = (id) => this.#get(`PLAYER ${id}`);
  /** @param {string} board as for NEW */
  ranking = (board) => this.#get(`RANKING ${board}`);
  /** @param {string} code */
  rounds = (code) => this.#get(`REPLAY ${code}`, USUAL_MS, Infinity);
  /** @param {string} code */
  standings = (code) => this.#get(`STANDINGS ${code}`, 1000);
  /** @param {string} code */
  pairings = (code) => this.#get(`PAIRINGS ${code}`, 1000, Infinity);
  /** @param {string} code */
  runningPairings = (code) => this.#get(`PAIRINGS ${code} running=yes`, 400);
  /** @param {string} marks @param {Fields} [rules] @param {string} [last] move */
  judgement = (marks, rules, last) =>
    this.#get(`STATE ${marks} ${rules ? rulesOptions(rules, last) : ""}`, Infinity);

  /** @template T @param {() => T} draw @returns {T} */
  subscribeDuring(draw) {
    this.#used.clear();
    const result = draw();
    for (const command of this.#all.keys()) if (!this.#used.has(command)) this.#all.delete(command);
    return result;
  }

  tick() {
    for (const [command, subscription] of this.#all) void this.#readIfDue(command, subscription);
  }

  /** Call this when the listings are likely to have changed. */
  expire() {
    for (const subscription of this.#all.values()) subscription.dueMs = 0;
    this.tick();
  }

  /** Call this when they were another player's. */
  clear() {
    this.#all.clear();
  }

  /** Someone who is no player has nothing of their own. @param {string} command @returns {Listing} */
  #getOwn(command, pages = 1) {
    const { player, link } = this.#model;
    const isNobody = !player.key || (link.isUp && !player.id);
    return isNobody
      ? { isReady: true, trouble: "", fields: {}, rows: [] }
      : this.#get(command, USUAL_MS, pages);
  }

  /** @param {string} command @returns {Listing} */
  #get(command, everyMs = USUAL_MS, pages = 1) {
    const subscription = this.#all.get(command) ?? { everyMs, pages, dueMs: 0, isReading: false };
    this.#used.add(command);
    this.#all.set(command, subscription);
    if (pages !== subscription.pages) Object.assign(subscription, { pages, dueMs: 0 });
    if (subscription.dueMs === 0) void this.#readIfDue(command, subscription);
    const trouble = this.#model.link.hasFailed ? errorText({ word: "OFFLINE" }) : "Loading…";
    return subscription.listing ?? { isReady: false, trouble, fields: {}, rows: [] };
  }

  /** @param {string} command @param {Subscription} subscription */
  async #readIfDue(command, subscription) {
    const { link, now } = this.#model;
    if (!link.isUp || subscription.isReading || now() < subscription.dueMs) return;
    Object.assign(subscription, { isReading: true, dueMs: Infinity });
    let reply = await link.ask(command);
    let { rows } = reply;
    for (let page = 1; reply.fields.earlier && page < subscription.pages; page++) {
      reply = await link.ask(`${command} earlier=${reply.fields.earlier}`);
      rows = rows.concat(reply.rows);
    }
    subscription.isReading = false;
    // The server limits wrong codes, so one that is unknown must not be tried over and over.
    if (subscription.dueMs === Infinity && !/^(NO_SUCH|BAD)_/.test(reply.word))
      subscription.dueMs = now() + Math.max(subscription.everyMs, rows.length * MS_PER_ROW);
    if (reply.word === "OFFLINE") return;
    const { ok, fields } = reply;
    const listing = { isReady: ok, trouble: ok ? "" : errorText(reply), fields, rows };
    if (JSON.stringify(listing) === JSON.stringify(subscription.listing)) return;
    subscription.listing = listing;
    this.#model.onChange();
  }
}
