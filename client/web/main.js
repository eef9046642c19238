// Puts the page together. Each page sets up its controls once, and returns a function that draws it
// from the model. After any change of the model, the page that the address names is drawn again.
import { browser } from "./browser.js";
import { Model } from "./model/model.js";
import { alerts } from "./pages/alerts.js";
import { changeScreen, element, hasChanged, setText } from "./pages/dom.js";
import { frame } from "./pages/frame.js";
import { gamePage } from "./pages/game_page.js";
import { homePage } from "./pages/home_page.js";

const TICK_MS = 200;

const model = new Model(browser);
const drawFrame = frame(model);
const raiseAlerts = alerts(model);
/** @type {Record<string, () => void>} */
const pages = { home: homePage(model), game: gamePage(model) };

function draw() {
  const { page } = model.route;
  if (!pages[page]) return;
  const isFirst = !document.body.dataset.page;
  for (const each of Object.keys(pages)) element(each).toggleAttribute("hidden", each !== page);
  document.body.dataset.page = page;
  if (hasChanged(document.body, page) && !isFirst) {
    changeScreen(element(page).querySelector("h1, h2"));
    element(page).dataset.showing = "";
  }
  drawFrame();
  pages[page]();
  // A page that asks for the name has its own field, and two would leave a doubt which one counts.
  element("name").hidden = ["door-name", "waiting-name", "t-name", "login-name"].some(
    (id) => element(id).offsetParent !== null,
  );
  raiseAlerts();
}

let isDrawDue = false;
model.onChange = () => {
  if (isDrawDue) return;
  isDrawDue = true;
  queueMicrotask(() => {
    isDrawDue = false;
    if (document.getElementById("pages")) model.listings.subscribeDuring(draw); // gone after logging out
  });
};

addEventListener("hashchange", () => (setText("toast", ""), model.addressChanged()));
addEventListener("storage", () => (model.tick(), model.onChange()));
addEventListener("resize", () => model.onChange());
addEventListener("pagehide", () => model.seat.followFriendAway());
addEventListener("online", () => model.link.wake());
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) model.link.wake();
  model.onChange();
});
setInterval(() => model.tick(), TICK_MS);
model.tick();
model.onChange();

// A browser does not fetch a failed module again, short of a reload.
import("./pages/other_pages.js").then(
  ({ otherPages }) => (Object.assign(pages, otherPages(model)), model.onChange()),
  () => addEventListener("hashchange", () => location.reload()),
);
