// What every page is given.

/**
 * @typedef {object} App
 * @property {import("../model/connection.js").Connection} connection
 * @property {import("../model/engine.js").Engine} engine
 * @property {import("../model/entry.js").Entry} entry
 * @property {import("../model/player.js").Player} player
 * @property {import("../model/seat.js").Seat} seat
 * @property {(hash: string, replaces?: boolean) => void} go
 * @property {() => Promise<boolean>} mayTurnAway from the current game; asks if that would end it
 */

/**
 * @typedef {object} Page
 * @property {(route: import("../model/routes.js").Route) => void | Promise<void>} open also after a reconnect
 * @property {() => void} [close] when another page is shown
 * @property {() => void} [tick] once a second, while it is shown
 */

/** @param {App} app @param {string} fragment @returns {string} an address for other people */
export const publicLink = (app, fragment) =>
  new URL(fragment, app.connection.hello.web_url ?? location.href).href;

/** @param {App} app @param {string} word @returns {boolean} whether the server offers that */
export const hasFeature = (app, word) =>
  app.connection.hello.features?.split(" ").includes(word) ?? false;

export const WEEK_S = 7 * 86400;
