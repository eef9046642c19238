// The page on which a board string is typed or clicked together, and analysed.
import { outcomeText } from "../model/phrases.js";
import { Board } from "./board.js";
import { element, input, menu, setText, showSizes } from "./dom.js";
/** @import { Model } from "../model/model.js" */

/** @type {import("../model/connection.js").Fields} */
const VERDICTS = {
  X_WIN: "X can force a win.",
  O_WIN: "O can force a win.",
  DRAW: "With best play it is a draw.",
  UNKNOWN: "Nothing was proven in time.",
  counts: "No game reaches this board: X must have as many marks as O, or one more.",
  played_on: "No game reaches this board: play went on after a win.",
};

/** @param {Model} model */
export function studyPage({ study, engine }) {
  const board = new Board(element("study-board"), (_at, index) => study.cycle(index));
  input("marks").oninput = () => study.type(input("marks").value);
  menu("study-k").onchange = () => study.chooseK(menu("study-k").value);
  menu("study-size").onchange = () =>
    study.setCells("B".repeat(Number(menu("study-size").value) ** 2));

  return () => {
    const { cells, rules, judgement, isOpen, analysis } = study.view;
    const { text, turn = "", line, why = "" } = judgement?.fields ?? {};
    const { value = "", best } = analysis?.fields ?? {};
    if (input("marks").value !== study.text) input("marks").value = study.text;
    showSizes("study-size", "study-k", Number(rules.n), Number(rules.k));
    board.show({ board: cells, line }, { best, turn, outcomes: analysis?.rows });

    const status = isOpen ? `${text}, ${turn} to move` : text;
    setText("study-status", status ?? judgement?.trouble ?? "Type a board, or click the cells.");
    let verdict = isOpen ? engine.trouble || "Searching…" : (VERDICTS[why] ?? "");
    if (analysis) {
      const outcome = value === "UNKNOWN" ? "" : `, ${outcomeText(analysis.fields, turn)}`;
      verdict = `${VERDICTS[value]} Best move: row ${best?.replace(",", ", column ")}${outcome}.`;
    }
    setText("study-verdict", verdict);
  };
}
