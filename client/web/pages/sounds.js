// A few short tones, made in the page, and their one switch.
import { input } from "./dom.js";

/** @import { Model } from "../model/model.js" */

const TUNES = { move: [392], call: [660, 880], win: [523, 659, 784], end: [392, 330] }; // in hertz
const NOTE_S = 0.11;

/** @param {Model} model @returns {(tune: keyof TUNES, delayS?: number) => void} */
export function sounds({ slot }) {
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
