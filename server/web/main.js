// Puts the page together.
import { Connection } from "./connection.js";
import { element, find, remembered, setText, toast } from "./dom.js";
import { Lobby } from "./lobby.js";
import { Sitting } from "./sitting.js";
import { Study } from "./study.js";

const connection = new Connection();
const sitting = new Sitting(connection);
const lobby = new Lobby(connection, sitting);
new Study();

const nameInput = find("name", HTMLInputElement);
const savedName = remembered("localStorage", "name");
nameInput.value = savedName.get();

/** @returns {Promise<void>} */
async function sendName() {
  const name = nameInput.value.trim();
  if (!name) return savedName.set("");
  const reply = await connection.ask(`NAME ${name}`);
  if (reply.word === "BAD_NAME") toast(reply.sentence);
  else savedName.set(name);
}

nameInput.onchange = async () => {
  await sendName();
  await sitting.refresh();
};

/** @param {boolean} isAtTable */
sitting.onChange = (isAtTable) => {
  const [shown, hidden] = isAtTable ? ["game", "lobby"] : ["lobby", "game"];
  if (!element(shown).hidden) return;
  element(hidden).hidden = true;
  element(shown).hidden = false;
  element(isAtTable ? "status" : "play-heading").focus();
  void lobby.refresh();
};

/** @param {import("./connection.js").Message} event */
connection.onEvent = (event) =>
  event.word === "GAME" ? lobby.addRow(event.fields) : sitting.hear(event);

/** @param {boolean} isUp */
connection.onChange = (isUp) => {
  const trouble = connection.isBlocked
    ? "The server refuses this page’s WebSocket. A proxy may not be passing it on; the server’s log says more."
    : "The server is not answering.";
  setText(element("link-state"), isUp ? "" : `${trouble} Reconnecting…`);
  if (!isUp) return;
  void sendName();
  void sitting.comeBack();
};

window.addEventListener("hashchange", () => sitting.followLink());
window.addEventListener("online", () => connection.wake());
document.addEventListener("visibilitychange", () => document.hidden || connection.wake());
void connection.open();
