// The page on which a board string is typed or clicked together, and analysed.
import { outcomeText } from "../model/phrases.js";
import { describeRules, ULTIMATE } from "../model/rules.js";
import { Board } from "./board.js";
import { element, input, menu, setText, show, showSizes } from "./dom.js";

/** @type {Fields} */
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
  const board = new Board(element("study-board"), (at, index) => study.cycle(at, index));
  input("marks").oninput = () => study.type(input("marks").value);
  menu("study-k").onchange = () => study.chooseK(menu("study-k").value);
  menu("study-size").onchange = () => study.chooseBoard(menu("study-size").value);

  return () => {
    const { cells, rules, last, judgement, isOpen, analysis } = study.view;
    const { text, turn = "", why = "" } = judgement?.fields ?? {};
    const { value = "", best } = analysis?.fields ?? {};
    if (input("marks").value !== study.text) input("marks").value = study.text;
    showSizes("study-size", "study-k", rules, [ULTIMATE]);
    show({ "study-k-label": !rules.rules });
    const position = { ...judgement?.fields, rules: rules.rules, board: cells };
    board.show(position, { last, best, turn, outcomes: analysis?.rows });

    const status = isOpen ? `${text}, ${turn} to move` : text;
    setText("study-rules", text ? `Judged as ${describeRules(rules)}.` : "");
    setText(
      "study-status",
      status ??
        judgement?.trouble ??
        "Type a board, or click the cells. Another click changes the mark.",
    );
    let verdict = isOpen ? engine.trouble || "Searching…" : (VERDICTS[why] ?? "");
    if (analysis) {
      const cell = `row ${best?.replace(",", ", column ")}`;
      const outcome = outcomeText(analysis.fields, turn, Number(rules.n));
      verdict =
        value === "UNKNOWN"
          ? `${VERDICTS[value]} Best guess: ${cell}, ${outcome}.`
          : `${VERDICTS[value]} Best move: ${cell}, ${outcome}.`;
    }
    setText("study-verdict", verdict);
  };
}
