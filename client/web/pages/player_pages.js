// The pages about players: your own profile, and the rankings.
import { publicLink } from "./app.js";
import { confirm, copyFrom, element, find, make, onPress, setText, toast } from "./dom.js";
import { labelOf, ratingText, terms } from "../model/phrases.js";

/** @param {string} id of a table's body @param {(string | undefined)[][]} rows */
function showTable(id, rows) {
  element(id).replaceChildren(
    ...rows.map((cells) => {
      const row = make("tr", "");
      for (const text of cells) row.appendChild(make("td", "")).append(make("bdi", text ?? ""));
      return row;
    }),
  );
  element(id).parentElement?.toggleAttribute("hidden", rows.length === 0);
}

export class ProfilePage {
  #app;

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
    const { player } = app;
    onPress("copy-key", () => copyFrom(find("key-link", HTMLInputElement)));
    onPress("rekey", async () => {
      const question =
        "The old link will stop working, and your other devices will need the new one.";
      if ((await confirm(question, "Renew")) && (await player.renewKey())) await this.open();
    });
    onPress("forget", async () => {
      const question = "Delete your player for good? Your name leaves every game and ranking.";
      if (!(await confirm(question, "Forget me")) || !(await player.forget())) return;
      await this.open();
      toast("You have been forgotten.");
    });
  }

  async open() {
    const { player, connection } = this.#app;
    const { ok, fields, rows } = await connection.ask("PLAYER");
    element("no-profile").hidden = ok;
    element("profile-body").hidden = !ok;
    element("key-details").removeAttribute("open");
    setText(element("profile-heading"), ok ? `${fields.name} (${fields.player})` : "Your profile");
    if (!ok) return;
    setText(
      element("totals"),
      `Against other players: ${fields.wins} won, ${fields.losses} lost, ${fields.draws} drawn.`,
    );
    showTable(
      "ratings",
      rows.map((row) => [terms(row), ratingText(row), row.rounds]),
    );
    const link = publicLink(this.#app, `#key=${player.key}`);
    find("key-link", HTMLInputElement).value = link;
  }
}

export class RankingsPage {
  #app;
  #menu = find("ranked-board", HTMLSelectElement);

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
    const presets = [...find("preset", HTMLSelectElement).options].map((option) => option.value);
    const boards = presets.filter(Boolean);
    for (let n = 4; n <= 9; n++)
      for (let k = 3; k <= n; k++) if (!boards.includes(`${n} k=${k}`)) boards.push(`${n} k=${k}`);
    this.#menu.append(
      ...boards.map((value) => new Option(terms({ n: value[0], k: value.at(-1) }), value)),
    );
    this.#menu.onchange = () => void this.open();
  }

  async open() {
    const { rows } = await this.#app.connection.ask(`RANKING ${this.#menu.value}`);
    element("no-ranks").hidden = rows.length > 0;
    showTable(
      "ranks",
      rows.map((row) => [
        row.rank,
        labelOf(row, rows, this.#app.player.id),
        ratingText(row),
        row.rounds,
      ]),
    );
  }
}
