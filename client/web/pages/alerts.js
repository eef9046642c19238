// A sound and a notification when it becomes your turn in a hidden tab. Each is off until chosen.
import { terms } from "../model/phrases.js";
import { element, hasChanged, input, show } from "./dom.js";
/** @import { Model } from "../model/model.js" */

/** @param {Model} model */
export function alerts(model) {
  const { seat, slot, dialogue } = model;
  const saved = { sound: slot("browser", "sound"), notify: slot("browser", "notify") };
  const mayNotify = () => isSecureContext && "Notification" in window;
  /** @type {AudioContext | undefined} */
  let audio;
  /** @type {Notification | undefined} */
  let notification;

  function chime() {
    audio ??= new AudioContext();
    const tone = new OscillatorNode(audio, { frequency: 660 });
    const volume = new GainNode(audio, { gain: 0.2 });
    volume.gain.setTargetAtTime(0, audio.currentTime + 0.1, 0.08);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + 0.6);
  }

  // A browser lets a page make sounds only if it has begun to during a click.
  addEventListener("click", () => saved.sound.get() && (audio ??= new AudioContext()).resume());
  input("sound").onchange = () => {
    saved.sound.set(input("sound").checked ? "yes" : "");
    if (input("sound").checked) chime();
  };
  input("notify").onchange = async () => {
    const isWanted = input("notify").checked;
    saved.notify.set(isWanted ? "yes" : "");
    if (isWanted && (await Notification.requestPermission()) !== "granted")
      dialogue.toast("This browser does not allow notifications from this page.");
    model.onChange();
  };

  return () => {
    const { game, isYourTurn } = seat;
    const notifies = mayNotify() && Notification.permission === "granted" && saved.notify.get();
    input("sound").checked = saved.sound.get() !== "";
    input("notify").checked = Boolean(notifies);
    show({ "notify-label": mayNotify() && Notification.permission !== "denied" });
    if (!document.hidden || !isYourTurn) notification?.close();
    const turn =
      isYourTurn && game.you !== "both" ? `${game.game} ${game.round} ${game.moves}` : "";
    if (!hasChanged(element("alerts"), turn) || !turn || !document.hidden) return;
    if (saved.sound.get()) chime();
    try {
      if (notifies)
        notification = new Notification("Your turn", { body: terms(game), tag: "turn" });
      notification?.addEventListener("click", () => focus());
    } catch {
      saved.notify.set(""); // on Android, only a service worker may notify
    }
  };
}
