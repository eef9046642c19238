// What the person does in their game. Whatever changes the game names the state that they saw
// (`if=` in protocol.md), so the server refuses it if that state has passed.
import { Part } from "./part.js";
import { errorText } from "./phrases.js";
import { OFFER, POSITION, ROUND } from "./place.js";
import { movesOf, objectionTo, sameTerms } from "./rules.js";

/** How much of the state each command depends on. */
const PARTS = { AGAIN: ROUND, DRAW: POSITION, CLAIM: POSITION, UNDO: OFFER, DECLINE: OFFER };

const MOST_CHAT_CHARACTERS = 200;

export class Actions extends Part {
  get #place() {
    return this.model.seat.place;
  }

  /** The engine's answer, if the person has asked for a hint in this position. */
  get hint() {
    if (this.#place.hintedPosition !== this.#place.condition(POSITION) || !this.#place.isYourTurn)
      return undefined;
    const { game } = this.#place;
    return {
      fields: this.model.engine.answer("SOLVE", game.board ?? "", game, movesOf(game).at(-1))
        ?.fields,
    };
  }

  askForHint() {
    this.#place.hintedPosition = this.#place.condition(POSITION);
    this.model.onChange();
  }

  /** @param {string} at "r,c" */
  async play(at) {
    const { toast } = this.model.dialogue;
    if (!this.#place.isPlayer || this.#place.game.phase !== "playing" || this.#place.move?.isSent)
      return;
    if (!this.#place.isYourTurn) return toast("It is not your turn.");
    if (objectionTo(this.#place.game, at)) return toast(objectionTo(this.#place.game, at));
    this.#place.move = { at, condition: this.#place.condition(POSITION), isSent: false };
    this.model.onChange();
    await this.sendMove();
  }

  /** The move is sent again after a lost connection or a failed save, until the game moves on. */
  async sendMove() {
    const place = this.#place;
    const { move } = place;
    if (!move || move.isSent || !this.model.link.isUp) return;
    move.isSent = true;
    const reply = await this.model.link.ask(`MOVE ${move.at} if=${move.condition}`);
    move.isSent = false;
    if (reply.ok && place === this.#place) this.model.seat.takeMove(reply.fields);
    if (reply.ok || reply.word === "OFFLINE") return;
    if (reply.word !== "STORAGE" && move === place.move) place.move = undefined;
    this.model.onChange();
    this.model.dialogue.toast(errorText(reply));
  }

  /** @param {keyof PARTS} verb */
  async act(verb) {
    const { from, vs, level, you, hold } = this.#place.game;
    // A position that is being practised starts again from the same side. A series would swap it.
    if (verb === "AGAIN" && from && vs === "computer") {
      const side = `first=${you === "X" ? "me" : "them"} from="${from}"${hold ? ` hold=${hold}` : ""}`;
      const options = `${sameTerms(this.#place.game)} vs=computer level=${level} ${side}`;
      return this.model.seat.replaceGame(options);
    }
    await this.model.command(`${verb} if=${this.#place.condition(PARTS[verb])}`);
    await this.model.seat.read();
  }

  accept() {
    const { offer } = this.#place.game;
    return this.act(offer === "draw" ? "DRAW" : offer === "undo" ? "UNDO" : "AGAIN");
  }

  async resign() {
    const condition = this.#place.condition(ROUND);
    const question = { text: "Resign this round?", verb: "Resign", condition };
    const isStillAsked = () => this.#place.isPlayer && condition === this.#place.condition(ROUND);
    if (await this.model.dialogue.confirm(() => (isStillAsked() ? question : undefined)))
      await this.model.command(`RESIGN if=${condition}`);
  }

  /** @param {string} text @returns {Promise<boolean>} false if it is sure not to have been said */
  async say(text) {
    const { link, player, dialogue } = this.model;
    const { length } = [...text];
    if (length > MOST_CHAT_CHARACTERS)
      return (
        dialogue.toast(
          `A message has at most ${MOST_CHAT_CHARACTERS} characters, and this one has ${length}.`,
        ),
        false
      );
    const wasUp = link.isUp;
    const sent = this.#place.feed.say(text, player.name, link);
    this.model.onChange();
    const reply = await sent;
    if (!reply.ok) dialogue.toast(errorText(reply));
    this.model.onChange();
    // If only the reply was lost, sending it again would say it twice.
    return reply.ok || (wasUp && reply.word === "OFFLINE");
  }

  /** Once nobody can win, filling a large board is a chore. So we offer a draw, or accept one. */
  drawIfDead() {
    const { dead, phase, n, offer, offer_by, you } = this.#place.game;
    if (!dead || phase !== "playing" || n === "3" || !this.#place.isPlayer) return;
    const isOffered = offer === "draw" && offer_by !== you;
    const occasion = this.#place.condition(isOffered ? OFFER : ROUND);
    if (this.#place.deadDrawCondition.startsWith(occasion) || !this.model.link.isUp) return;
    this.#place.deadDrawCondition = occasion;
    if (offer !== "draw" || isOffered)
      void this.model.link
        .ask(`DRAW if=${this.#place.condition(ROUND)}`)
        .then(() => this.model.seat.read());
  }
}
