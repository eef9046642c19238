// Stepping through a game's finished rounds, and reviewing them.
import * as phrases from "../model/phrases.js";
import { positionAfter, scoreOf } from "../model/replay.js";
import { moverAt } from "../model/rules.js";
import { Board } from "./board.js";
import * as dom from "./dom.js";

const { element, hasChanged, setText, shape } = dom;
const { dateText, nameOf, result, score, terms, VERDICT_SIGNS } = phrases;

/** @param {Model} model */
export function replayPage(model) {
  const { replay, engine } = model;
  const board = new Board(element("replay-board"), (at) => replay.tryMove(at));
  const drawGraph = graph((ply) => replay.show(replay.view.index, ply));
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
    b: () => replay.showBetter(),
    PageUp: () => replay.show(replay.view.index - 1),
    PageDown: () => replay.show(replay.view.index + 1),
  };
  dom.onPress({
    first: keys.Home,
    previous: keys.ArrowLeft,
    next: keys.ArrowRight,
    last: keys.End,
    mistake: keys.n,
    better: keys.b,
    "play-on": () => replay.playOn(),
  });
  menu.onchange = () => replay.show(menu.selectedIndex);
  document.addEventListener("keydown", (event) => {
    const isInField =
      event.target instanceof Element && event.target.matches("input, select, dialog *");
    const isPlain = !event.altKey && !event.ctrlKey && !event.metaKey;
    const action = isPlain && !isInField && (keys[event.key] ?? keys[event.key.toLowerCase()]);
    if (model.route.page !== "replay" || !action || event.defaultPrevented) return;
    event.preventDefault();
    action();
  });

  return () => {
    const { view } = replay;
    const { game, rounds, trouble, index, moves, ply, review, judged, shown, line } = view;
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
      (each) =>
        new Option(
          `Round ${each.round} of ${last.round}: ${each.result === "DRAW" ? "a draw" : `${nameOf(each, each.result?.[0])} won`}`,
        ),
    );
    if (menu.selectedIndex !== index) menu.selectedIndex = index;
    const { boards } = positionAfter(model.listings, game, moves);
    const sides = ["X", "O"].map((mark) => [
      mark,
      nameOf(round, mark),
      round[`${mark.toLowerCase()}_player`],
      review?.fields[`${mark.toLowerCase()}_accuracy`],
    ]);
    dom.showList("replay-sides", sides, ([mark, name = "", id, accuracy]) =>
      dom.make(
        "p",
        "",
        `${mark}: `,
        dom.nameLink(name, id),
        accuracy ? `, accuracy ${accuracy}%` : "",
      ),
    );
    setText("replay-result", result({ ...round, boards }));

    const position = positionAfter(model.listings, game, shown);
    const marked = line.length === 0 ? judged : undefined;
    const isBlamed = judged && phrases.isBlamed(judged);
    board.show(position, {
      last: position.at,
      turn: moverAt(ply),
      isLocked: !judged,
      played: marked?.at,
      playedSign: VERDICT_SIGNS[marked?.verdict ?? ""],
      best: isBlamed && !view.hidesBest ? marked?.best : undefined,
    });
    setText(
      "replay-step",
      `${review ? "After move" : "Move"} ${ply} of ${moves.length}${ply ? `: ${moverAt(ply - 1)} ${moves[ply - 1]}` : ""}`,
    );
    const [verdict, reason] = notesOf(view, engine.trouble);
    setText("verdict", verdict);
    setText("reason", reason);
    setText("mistake", view.isReviewing ? "Next mistake" : "Review");
    element("better").classList.toggle("primary", view.hidesBest);
    element("mistake").classList.toggle("primary", !view.hidesBest);
    setText("better", view.hidesBest ? "Show answer" : "Better line");
    element("study-notes").dataset.verdict = (view.attempt ?? marked)?.verdict ?? "";
    drawGraph(review?.rows ?? [], ply);
    dom.show({
      "study-notes": model.route.mode === "review",
      graph: review,
      better: review,
      legend: review,
    });
    const [hasEarlier, hasLater] = [ply > 0, ply < moves.length];
    dom.enable({
      first: hasEarlier,
      previous: hasEarlier,
      next: hasLater,
      last: hasLater,
      better: isBlamed,
      "play-on": position.turn !== "none",
    });

    // In a review, a move is shown in the position before it, where a better one can be tried.
    const offset = review ? 0 : 1;
    dom.showList("moves", moves, (at, before) => {
      const { verdict = "" } = review?.rows[before] ?? {};
      const sign = VERDICT_SIGNS[verdict] ?? "";
      const button = dom.button(
        `${before + 1}. ${moverAt(before)} ${at}${sign}`,
        () => replay.show(replay.view.index, before + (replay.view.review ? 0 : 1)),
        sign && "mistake",
      );
      if (sign) button.title = verdict;
      button.setAttribute("aria-current", `${before + offset === ply}`);
      return button;
    });
    const list = element("moves");
    const current = list.children[Math.max(ply - offset, 0)];
    if (dom.hasChanged(list, `${index} ${ply} ${offset}`) && current instanceof HTMLElement)
      list.scrollTop = current.offsetTop - list.clientHeight / 2;
  };
}

/** @param {Model["replay"]["view"]} view @param {string} trouble @returns {string[]} a heading, and the rest */
function notesOf({ moves, ply, review, judged, line, tried, attempt, hidesBest }, trouble) {
  if (!review)
    return [trouble || (moves.length > 0 ? "Judging every move…" : "No move was made."), ""];
  if (!judged) return ["The end of the round.", "Step back, or choose a point on the graph."];
  if (tried && !attempt) return [trouble || "Judging your move…", ""];
  if (attempt && !phrases.isBlamed(attempt) && tried !== judged.at)
    return [
      `Yes, ${tried} is ${attempt.verdict === "best" ? "the best move" : "good"}!`,
      `${phrases.reasonText(attempt, true)} You can play on from here.`,
    ];
  if (attempt)
    return [phrases.verdictText(attempt), `${phrases.reasonText(attempt, true)} Try another cell.`];
  if (line.length > 0)
    return ["The better line", line.map((at, index) => `${moverAt(ply + index)} ${at}`).join(", ")];
  return [
    phrases.verdictText(judged),
    `${phrases.reasonText(judged, hidesBest)}${hidesBest ? " Can you find a better move?" : ""}`,
  ];
}

// X's chance after each move of a round. A click goes to that move.
/** @param {(ply: number) => void} onChoose @returns {(judged: Fields[], ply: number) => void} draws it */
function graph(onChoose) {
  const root = element("graph");
  let count = 0;
  root.onclick = ({ clientX }) => {
    const { left, width } = root.getBoundingClientRect();
    onChoose(Math.min(Math.floor(((clientX - left) / width) * count), count - 1));
  };
  return (judged, ply) => {
    count = judged.length;
    if (!hasChanged(root, `${ply} ${judged.map((row) => row.after + `${row.verdict}`)}`)) return;
    const heights = [judged[0]?.before ?? "50", ...judged.map((row) => row.after)].map(
      (chance) => 100 - Number(chance),
    );
    const picture = shape("svg", { viewBox: `0 0 ${count || 1} 100`, preserveAspectRatio: "none" });
    picture.append(
      shape("polygon", {
        points: `0,100 ${heights.map((y, x) => `${x},${y}`).join(" ")} ${count},100`,
      }),
      shape("line", { class: "even", x1: 0, x2: count, y1: 50, y2: 50 }),
      ...judged.flatMap((row, x) =>
        phrases.isBlamed(row)
          ? [
              shape("line", {
                class: "blamed",
                x1: x,
                x2: x + 1,
                y1: heights[x],
                y2: heights[x + 1],
              }),
            ]
          : [],
      ),
      shape("rect", { x: ply, width: 1, y: 0, height: 100 }),
    );
    root.replaceChildren(picture);
  };
}
