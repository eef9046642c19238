// Puts the page together, and shows the page that the address names.
import { Connection } from "./model/connection.js";
import * as dom from "./pages/dom.js";
import { Engine } from "./model/engine.js";
import { Entry } from "./model/entry.js";
import { GamePage } from "./pages/game_page.js";
import { HomePage } from "./pages/home_page.js";
import { Player } from "./model/player.js";
import { ProfilePage, RankingsPage } from "./pages/player_pages.js";
import { ReplayPage } from "./pages/replay_page.js";
import { routeOf } from "./model/routes.js";
import { Seat } from "./model/seat.js";
import { StudyPage } from "./pages/study_page.js";
import { TournamentPage } from "./pages/tournament_page.js";
import { TournamentsPage } from "./pages/tournaments_page.js";
import { WallPage } from "./pages/wall_page.js";

const { element, remembered, setText, toast } = dom;

const connection = new Connection();
const player = new Player((command) => connection.ask(command), {
  key: remembered("localStorage", "key"),
  name: remembered("localStorage", "name"),
});
const seat = new Seat({
  link: connection,
  player,
  now: () => performance.now(),
  saved: {
    code: remembered("sessionStorage", "code"),
    token: remembered("sessionStorage", "token"),
    guest: remembered("localStorage", "guest seat"),
  },
});

const entry = new Entry(
  (command) => connection.ask(command),
  player,
  remembered("sessionStorage", "tournament"),
);

/** @type {import("./pages/app.js").App} */
const app = {
  connection,
  engine: new Engine(player),
  entry,
  player,
  seat,
  go(hash, replaces = false) {
    history[replaces ? "replaceState" : "pushState"](null, "", location.pathname + hash);
    showRoute();
  },
  mayTurnAway: async () =>
    !seat.isAtStake ||
    dom.confirm(
      `That ${seat.game.phase === "playing" ? "resigns the round and " : ""}ends the game that you are in. Leave it?`,
      "Leave it",
    ),
};

const game = new GamePage(app);
/** @type {Record<string, import("./pages/app.js").Page>} */
const pages = {
  home: new HomePage(app),
  game,
  replay: new ReplayPage(app),
  study: new StudyPage(app),
  profile: new ProfilePage(app),
  rankings: new RankingsPage(app),
  tournaments: new TournamentsPage(app),
  tournament: new TournamentPage(app),
  wall: new WallPage(app),
};
let shown = "";
let offeredKey = "";
let wasEverUp = false;

function showRoute() {
  const route = routeOf(location.hash);
  if (route.key !== undefined) {
    offeredKey = route.key;
    app.go("", true);
    return void offerKey();
  }
  const name = { watch: "game", review: "replay" }[route.page] ?? route.page;
  if (name !== shown) {
    const before = shown;
    for (const each of Object.keys(pages)) element(each).hidden = each !== name;
    for (const link of document.querySelectorAll("nav a"))
      link.setAttribute(
        "aria-current",
        `${routeOf(link.getAttribute("href") ?? "").page === name}`,
      );
    document.body.dataset.page = name;
    if (shown) dom.changeScreen(element(name).querySelector("h1, h2"));
    if (shown) dom.clearToast();
    shown = name;
    pages[before]?.close?.();
  }
  void pages[name].open(route);
  showSeat();
}

async function offerKey() {
  const key = offeredKey;
  if (!key || !connection.isUp) return;
  offeredKey = "";
  const question = player.key
    ? `That link makes this browser another player. ${player.name}’s games stay out of reach unless you have kept their link. Switch?`
    : "That link logs this browser in as its player. Log in?";
  if (key === player.key || !(await dom.confirm(question, player.key ? "Switch" : "Log in")))
    return;
  if ((await app.mayTurnAway()) && (await seat.close()) && (await player.adopt(key))) {
    showRoute();
    toast(`You are now ${player.name}.`);
  }
}

function showSeat() {
  const link = dom.find("return", HTMLAnchorElement);
  link.hidden = shown === "game" || !seat.isPlayer;
  link.href = `#${seat.code}`;
  const hasOffer = seat.game.offer && seat.game.offer_by !== seat.game.you;
  const call = seat.isYourTurn ? "Your turn" : hasOffer ? "An offer waits" : "";
  setText(link, call ? `${call}: back to the game` : "Back to your game");
  document.title = seat.isYourTurn ? "Your turn · Tic-tac-toe" : "Tic-tac-toe";
  if (shown === "game") game.draw();
}

const nameInput = dom.find("name", HTMLInputElement);
player.onChange = () => void (nameInput.value = player.name);
nameInput.onchange = async () => {
  if ((await player.rename(nameInput.value.trim())) && seat.code) await seat.refresh();
  player.onChange();
};
player.onError = seat.onError = entry.onError = toast;
seat.onCalled = () => {
  dom.find("confirm", HTMLDialogElement).close();
  if (routeOf(location.hash).code !== seat.code || shown !== "game")
    app.go(`#${seat.code}`, shown === "game");
};
/** Enters again, so that this tab also gets the next round. @param {string} code */
seat.onPairingRetaken = (code) => entry.enter(code);
seat.onChange = showSeat;
seat.onNews = dom.announce;

/** @param {import("./model/player.js").Ask} ask */
connection.prepare = (ask) => player.logIn(ask);
/** @param {import("./model/connection.js").Message} event */
connection.onEvent = (event) => {
  const { word, fields } = event;
  entry.hear(event);
  seat.hear(event);
  if (word === "SAY" && !dom.isInView("feed")) toast(`\u2068${fields.name}\u2069: ${fields.text}`);
  if (word === "ANNOUNCE") dom.showAnnouncement(`From the operator: ${fields.text}`);
  if (word === "FINISHED" && shown === "game" && seat.game.tournament === fields.tournament)
    app.go(`#/tournament/${fields.tournament}`);
};
/** @param {boolean} isUp */
connection.onChange = (isUp) => {
  const trouble = connection.isBlocked
    ? "This page’s WebSocket is refused. A proxy may not be passing it on; the server’s log says more."
    : "The server is not answering.";
  setText(element("link-state"), isUp ? "" : `${trouble} Reconnecting…`);
  document.body.dataset.online = `${isUp}`;
  showSeat();
  if (!isUp) return;
  if (wasEverUp) dom.clearToast();
  wasEverUp = true;
  void seat.comeBack().then(async () => {
    await entry.comeBack();
    if (shown !== "game") void pages[shown].open(routeOf(location.hash));
    return offerKey();
  });
};

window.addEventListener("hashchange", () => {
  dom.find("confirm", HTMLDialogElement).close(); // its question was about the last address
  showRoute();
});
window.addEventListener("storage", () => document.activeElement === nameInput || player.onChange());
window.addEventListener("pagehide", () => seat.followFriendAway());
window.addEventListener("online", () => connection.wake());
document.addEventListener("visibilitychange", () => document.hidden || connection.wake());
setInterval(() => {
  void seat.tick();
  if (!document.hidden) pages[shown].tick?.();
}, 1000);
player.onChange();
showRoute();
void connection.open();
