// What reaches a person who is not looking: the tab's title, a sound, and a notification if they chose that.
import { element, hasChanged, input, show } from "./dom.js";

const COMPUTER_PAUSE_S = 0.45; // as in board.css

/** @param {Model} model */
export function alerts(model) {
  const { seat, slot, dialogue } = model;
  const saved = slot("browser", "notify");
  const play = sounds(model);
  const mayNotify = () => isSecureContext && "Notification" in window;
  const notifies = () => mayNotify() && Notification.permission === "granted" && saved.get() !== "";
  /** @type {Notification | undefined} */
  let notification;
  let unseen = "";

  dialogue.alert = (text) => {
    if (!document.hidden) return;
    unseen = text;
    play("call");
    model.onChange();
    try {
      if (notifies()) notification = new Notification(text, { tag: "game" });
      notification?.addEventListener("click", () => focus());
    } catch {
      saved.set(""); // on Android, only a service worker may notify
    }
  };

  input("notify").onchange = async () => {
    const isWanted = input("notify").checked;
    saved.set(isWanted ? "yes" : "");
    if (isWanted && (await Notification.requestPermission()) !== "granted")
      dialogue.toast("This browser does not allow notifications from this page.");
    model.onChange();
  };

  function soundChange() {
    const { game, isYourTurn } = seat;
    const delayS = game.vs === "computer" && isYourTurn ? COMPUTER_PAUSE_S : 0;
    if (document.hidden && isYourTurn && game.you !== "both") dialogue.alert("Your turn");
    else if (document.hidden || !model.showsSeat || game.phase === "waiting") return;
    else if (game.phase === "over") play(game.status === `${game.you}_WIN` ? "win" : "end");
    else play(game.moves ? "move" : "call", delayS);
  }

  return () => {
    const { game, isYourTurn } = seat;
    input("notify").checked = notifies();
    show({ "notify-label": mayNotify() && Notification.permission !== "denied" });
    if (
      hasChanged(element("alerts"), `${game.game} ${game.round} ${game.phase} ${game.moves}`) &&
      game.board
    )
      soundChange();
    if (!document.hidden) notification?.close();
    if (!document.hidden || (unseen === "Your turn" && !isYourTurn)) unseen = "";
    document.title = [unseen || (isYourTurn && "Your turn"), "Tic-tac-toe"]
      .filter(Boolean)
      .join(" · ");
  };
}

// A few short tones, made in the page, and their one switch.
const TUNES = { move: [392], call: [660, 880], win: [523, 659, 784], end: [392, 330] }; // in hertz
const NOTE_S = 0.11;

/** @param {Model} model @returns {(tune: keyof TUNES, delayS?: number) => void} */
function sounds({ slot }) {
  const saved = slot("browser", "sound");
  /** @type {AudioContext | undefined} */
  let audio;

  /** @param {keyof TUNES} tune */
  function play(tune, delayS = 0) {
    TUNES[tune].forEach((frequency, index) => {
      if (!audio || saved.get() === "no") return;
      const start = audio.currentTime + delayS + index * NOTE_S;
      const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
      const volume = new GainNode(audio, { gain: 0.15 });
      volume.gain.setTargetAtTime(0, start + 0.03, 0.04);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.4);
    });
  }

  // A browser lets a page make sounds only if it has begun to during a click.
  addEventListener("click", () => saved.get() !== "no" && (audio ??= new AudioContext()).resume());
  input("sound").checked = saved.get() !== "no";
  input("sound").onchange = () => {
    saved.set(input("sound").checked ? "yes" : "no");
    audio ??= new AudioContext();
    play("call");
  };
  return play;
}
