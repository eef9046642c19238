// Four guided moves that teach Ultimate. The server judges each position, as it does in a game.
import { positionAfter } from "../model/replay.js";
import { movesOf, objectionTo, ULTIMATE } from "../model/rules.js";
import { Board } from "./board.js";
import * as dom from "./dom.js";

/** A step with no `goal` takes any legal move. */
const STEPS = [
  {
    moves: "",
    goal: "3,5",
    task: "You are X. Play the marked cell: the top right one of the centre board.",
    lesson: "A top right cell sends O to the top right board. Your cell always picks their board.",
  },
  {
    moves: "3,5 1,7 4,5 4,7",
    goal: "5,5",
    task: "O has sent you to the centre board. Make three in a row there.",
    lesson: "The centre board is yours. It is closed now, and nobody plays in it again.",
  },
  {
    moves: "3,5 1,7 4,5 4,7 5,5 7,7",
    goal: "",
    task: "O has sent you to the centre board, which is closed. So play in any open board.",
    lesson: "A free choice is strong. Think twice before you send your opponent to a closed board.",
  },
  {
    moves: "0,0 1,7 0,1 4,7 0,2 1,4 3,5 4,1 4,5 7,1 5,5 7,4 6,6 3,0 7,7 2,5",
    goal: "8,8",
    task: "You have won two boards of a diagonal. Win the third.",
    lesson: "Three boards in a row win the round. If nobody gets them, most boards win.",
  },
];

/** @param {Model} model */
export function learnPage(model) {
  let [index, played] = [0, ""];
  const position = () =>
    positionAfter(
      model.listings,
      ULTIMATE,
      movesOf({ moves: `${STEPS[index].moves} ${played}`.trim() }),
    );
  const board = new Board(dom.element("learn-board"), (at) => {
    const { goal } = STEPS[index];
    if (played) return;
    const objection =
      objectionTo({ ...ULTIMATE, ...position() }, at) ||
      (goal && at !== goal ? "Try the marked cell." : "");
    model.dialogue.toast(objection);
    if (!objection) played = at;
    model.onChange();
  });
  dom.onPress({
    "learn-next": () => {
      [index, played] = [(index + 1) % STEPS.length, ""];
      model.onChange();
      if (index > 0) return undefined;
      model.choices.change({ ...ULTIMATE, custom: "" });
      return model.seat.start("ultimate vs=computer level=easy");
    },
  });

  return () => {
    const { goal, task, lesson } = STEPS[index];
    const shown = position();
    board.show(shown, { last: shown.at, best: played ? undefined : goal, isLocked: played !== "" });
    dom.setText("learn-step", `Step ${index + 1} of ${STEPS.length}`);
    dom.setText("learn-text", played ? lesson : task);
    dom.setText("learn-next", index + 1 < STEPS.length ? "Next" : "Play the computer");
    dom.enable({ "learn-next": played });
  };
}
