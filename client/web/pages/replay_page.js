// Stepping through a game's finished rounds, and reviewing them.
import { dateText, nameOf, result, score, terms } from "../model/phrases.js";
import { positionAfter, scoreOf } from "../model/replay.js";
import { moverAt } from "../model/rules.js";
import { Board } from "./board.js";
import * as dom from "./dom.js";
/** @import { Model } from "../model/model.js" */

const { element, setText } = dom;

/** @param {Model} model */
export function replayPage(model) {
  const { replay, engine } = model;
  const board = new Board(element("replay-board"));
  const menu = dom.menu("replay-round");
  /** @param {number} moves */
  const step = (moves) => replay.show(replay.view.index, replay.view.ply + moves);
  /** @type {Record<string, () => unknown>} */
  const keys = {
    Home: () => step(-Infinity),
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    End: () => step(Infinity),
    n: () => replay.showMistake(),
    N: () => replay.showMistake(),
    PageUp: () => replay.show(replay.view.index - 1),
    PageDown: () => replay.show(replay.view.index + 1),
  };
  dom.onPress({
    first: keys.Home,
    previous: keys.ArrowLeft,
    next: keys.ArrowRight,
    last: keys.End,
    mistake: keys.n,
    "play-on": () => replay.playOn(),
  });
  menu.onchange = () => replay.show(menu.selectedIndex);
  document.addEventListener("keydown", (event) => {
    const isInField =
      event.target instanceof Element && event.target.matches("input, select, dialog *");
    const isPlain = !event.altKey && !event.ctrlKey && !event.metaKey;
    if (model.route.page !== "replay" || isInField || !isPlain || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });

  return () => {
    const { game, rounds, trouble, index, moves, ply, review } = replay.view;
    const round = rounds[index];
    dom.show({ "replay-body": round, "replay-tournament": round?.tournament });
    if (!round) {
      setText("replay-heading", `Game ${model.route.code}`);
      return setText("replay-about", trouble || "No finished round of it is on record.");
    }
    const last = scoreOf(rounds);
    setText(
      "replay-heading",
      `${game.phase === "closed" ? "Final score" : "So far"}: ${score(last)}`,
    );
    setText(
      "replay-about",
      `${terms({ ...last, ...game })} · ${dateText(last.ended_at)} · game ${game.game}`,
    );
    element("replay-tournament").setAttribute("href", `#/tournament/${round.tournament}`);
    dom.showList(
      "replay-round",
      rounds,
      (each) => new Option(`Round ${each.round} of ${last.round}`),
    );
    if (menu.selectedIndex !== index) menu.selectedIndex = index;
    const { boards } = positionAfter(model.listings, game, moves);
    setText(
      "replay-result",
      `X: ${nameOf(round, "X")}, O: ${nameOf(round, "O")}. ${result({ ...round, boards })}`,
    );

    const position = positionAfter(model.listings, game, moves.slice(0, ply));
    board.show(position, {
      last: position.at,
      turn: moverAt(ply),
      best: review?.bestAt(ply),
      outcomes: review?.cells,
    });
    setText(
      "replay-step",
      `Move ${ply} of ${moves.length}${ply ? `: ${moverAt(ply - 1)} ${position.at}` : ""}`,
    );
    const mistake = review?.mistakes.get(ply);
    setText("next-mistake", mistake ? `The next move is a mistake: ${mistake}` : "");
    setText("mistake", review ? "Next mistake" : "Review");
    setText("position-value", review?.positionText(ply) ?? "");
    setText("review-progress", engine.trouble || (review?.progressText() ?? ""));
    const found = review?.uncheckedCount === 0 ? [...review.mistakes.values()] : undefined;
    if (dom.hasChanged(element("mistake"), found ? `${game.game} ${index}` : "") && found)
      model.dialogue.announce(
        `The review is done. Mistakes: ${found.join("; ") || "none proven"}.`,
      );
    dom.show({ "study-notes": model.route.mode === "review", legend: review });
    const canPlayOn = ply < moves.length || !["line", "full", "count"].includes(round.reason ?? "");
    const [hasEarlier, hasLater] = [ply > 0, ply < moves.length];
    dom.enable({
      first: hasEarlier,
      previous: hasEarlier,
      next: hasLater,
      last: hasLater,
      "play-on": canPlayOn,
    });

    // Clicking a mistake shows the position before it, where the better move can be seen.
    dom.showList("moves", moves, (at, before) => {
      const note = review?.mistakes.get(before);
      const button = dom.make(
        "button",
        note ? "mistake" : "",
        note ?? `${before + 1}. ${moverAt(before)} ${at}`,
      );
      button.setAttribute("aria-current", `${before + 1 === ply}`);
      button.onclick = () => replay.show(replay.view.index, note ? before : before + 1);
      return button;
    });
    const list = element("moves");
    const current = list.children[Math.max(ply - 1, 0)];
    if (
      dom.hasChanged(list, `${index} ${ply} ${review?.mistakes.size}`) &&
      current instanceof HTMLElement
    )
      list.scrollTop = current.offsetTop - list.clientHeight / 2;
  };
}
