// The server's answers to the queries that the page is showing. Asking for a listing while the page
// is drawn subscribes to it: it is read at once, and again whenever the server says that its topic
// has changed, until a drawing omits it.
import { Part } from "./part.js";
import { errorText } from "./phrases.js";
import { rulesOptions } from "./rules.js";

/**
 * Unless `isReady`, `trouble` says that it is loading, offline or refused. Only then is it "empty".
 * @typedef {{isReady: boolean, trouble: string, fields: Fields, rows: Fields[], readMs: number}} Listing
 */
/**
 * `topic` is the server's name for what changes it. It is empty if nothing does.
 * @typedef {{listing?: Listing, topic: string, pages: number, isStale: boolean, restMs: number}} Subscription
 */

/** @type {Listing} */
const EMPTY = { isReady: false, trouble: "", fields: {}, rows: [], readMs: 0 };
const RETRY_MS = 2000;
const MOST_TOPICS = 16;
const MS_PER_ROW = 1; // a very long listing is read less often

export class Listings extends Part {
  /** @type {Map<string, Subscription>} by command */
  #all = new Map();
  /** @type {Set<string>} */
  #used = new Set();

  #topics = ""; // that this connection has subscribed to
  #isCountingDown = false;

  publicGames = () => this.#get("LIST", "lobby");
  profile = () => this.#getOwn("PLAYER");
  tournaments = () => this.#get("TOURNAMENTS", "lobby");
  people = () => this.#getOwn("PLAYERS");
  ownPages = 1; // how far back the person has asked to see
  ownGames = () => this.#getOwn("GAMES", this.ownPages);
  /** @param {string} id */
  rivalry = (id) => this.#get(`PLAYER ${id}`, "me");
  /** @param {string} board as for NEW */
  ranking = (board) => this.#get(`RANKING ${board}`, "lobby");
  /** @param {string} code */
  rounds = (code) => this.#get(`REPLAY ${code}`, code, Infinity);
  /** @param {string} code */
  standings = (code) => this.#get(`STANDINGS ${code}`, code);
  /** @param {string} code */
  pairings = (code) => this.#get(`PAIRINGS ${code}`, code, Infinity);
  /** @param {string} code */
  runningPairings = (code) => this.#get(`PAIRINGS ${code} running=yes`, code);
  /** @param {string} marks @param {Fields} [rules] @param {string} [last] move */
  judgement = (marks, rules, last) =>
    this.#get(`STATE ${marks} ${rules ? rulesOptions(rules, last) : ""}`, "");

  /** What is left of a time that a listing gave. The page is then drawn at each tick.
   * @param {Listing} listing @param {number} givenMs */
  countDown({ readMs }, givenMs) {
    this.#isCountingDown = true;
    return Math.max(givenMs - (this.model.now() - readMs), 0);
  }

  /** @template T @param {() => T} draw @returns {T} */
  subscribeDuring(draw) {
    this.#used.clear();
    this.#isCountingDown = false;
    const result = draw();
    for (const command of this.#all.keys()) if (!this.#used.has(command)) this.#all.delete(command);
    this.#subscribe();
    return result;
  }

  tick() {
    for (const [command, subscription] of this.#all) void this.#readIfStale(command, subscription);
    if (this.#isCountingDown) this.model.onChange();
  }

  /** @param {string} [topic] by default, all listings are read again */
  expire(topic) {
    for (const each of this.#all.values()) each.isStale ||= !topic || each.topic === topic;
    this.tick();
  }

  /** Call this when the connection has come or gone. */
  reconnect() {
    this.#topics = "";
    this.#subscribe();
    this.expire();
  }

  /** The server limits wrong codes, so a code becomes a topic only once it has proved to be right. */
  #subscribe() {
    const { link } = this.model;
    const wanted = new Set(["me"]);
    for (const { topic, listing } of this.#all.values())
      if (topic === "lobby" || (listing?.isReady && listing.fields.phase !== "closed"))
        wanted.add(topic);
    wanted.delete("");
    const [before, topics] = [this.#topics, [...wanted].slice(0, MOST_TOPICS).sort().join(" ")];
    if (!link.isUp || topics === before) return;
    this.#topics = topics;
    // What changed before the subscription began was not announced. A game may even have closed.
    void link.ask(`SUBSCRIBE ${topics}`).then(({ ok }) => {
      for (const topic of wanted) if (!ok || !before.includes(topic)) this.expire(topic);
    });
  }

  /** Call this when they were another player's. */
  clear() {
    this.#all.clear();
  }

  /** Someone who is no player has nothing of their own. @param {string} command @returns {Listing} */
  #getOwn(command, pages = 1) {
    const { player, link } = this.model;
    const isNobody = !player.key || (link.isUp && !player.id);
    return isNobody ? { ...EMPTY, isReady: true } : this.#get(command, "me", pages);
  }

  /** @param {string} command @param {string} topic @returns {Listing} */
  #get(command, topic, pages = 1) {
    const subscription = this.#all.get(command) ?? { topic, pages, isStale: true, restMs: 0 };
    this.#used.add(command);
    this.#all.set(command, subscription);
    if (pages !== subscription.pages) Object.assign(subscription, { pages, isStale: true });
    if (!subscription.listing || pages > 1) void this.#readIfStale(command, subscription);
    const trouble = this.model.link.hasFailed ? errorText({ word: "OFFLINE" }) : "Loading…";
    return subscription.listing ?? { ...EMPTY, trouble };
  }

  /** @param {string} command @param {Subscription} subscription */
  async #readIfStale(command, subscription) {
    const { link, now } = this.model;
    if (!link.isUp || !subscription.isStale || now() < subscription.restMs) return;
    Object.assign(subscription, { isStale: false, restMs: Infinity });
    let reply = await link.ask(command);
    let { rows } = reply;
    for (let page = 1; reply.fields.earlier && page < subscription.pages; page++) {
      reply = await link.ask(`${command} earlier=${reply.fields.earlier}`);
      rows = rows.concat(reply.rows);
    }
    const { ok, word, fields } = reply;
    const isPassing = word === "BUSY" || word === "STORAGE";
    subscription.isStale ||= isPassing;
    subscription.restMs = now() + (isPassing ? RETRY_MS : rows.length * MS_PER_ROW);
    if (word === "OFFLINE") return;
    subscription.listing = {
      isReady: ok,
      trouble: ok ? "" : errorText(reply),
      fields,
      rows,
      readMs: now(),
    };
    this.model.onChange();
  }
}
