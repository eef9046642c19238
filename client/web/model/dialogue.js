// What the page tells and asks the person, apart from what it draws.

/** @typedef {{text: string, verb: string, condition?: string}} Question `verb` is for the button */

export class Dialogue {
  /** @type {(text: string) => void} shows a refusal or a confirmation briefly */
  toast = () => {};
  /** @type {(text: string) => void} tells a screen reader */
  announce = () => {};
  /** @type {(text: string) => void} calls a person whose tab is hidden */
  alert = () => {};
  /** Stays until the person dismisses it. */
  notice = "";

  #onChange;
  /** @type {{describe: () => Question | undefined, resolve: (answer: Question | undefined) => void} | undefined} */
  #open;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {string} text empty to dismiss the notice */
  post(text) {
    if (text === this.notice) return;
    this.notice = text;
    if (text) this.announce(text);
    this.#onChange();
  }

  /**
   * The question is worded afresh whenever it is drawn, so it always names the present stakes.
   * @param {() => Question | undefined} describe gives nothing once the question has lapsed
   * @returns {Promise<Question | undefined>} the wording that the person said yes to
   */
  confirm(describe) {
    this.answer(undefined);
    return new Promise((resolve) => {
      this.#open = { describe, resolve };
      this.#onChange();
    });
  }

  get question() {
    const question = this.#open?.describe();
    if (!question) this.answer(undefined);
    return question;
  }

  /** @param {Question | undefined} agreed the question as it was drawn, or nothing for a no */
  answer(agreed) {
    const open = this.#open;
    this.#open = undefined;
    open?.resolve(agreed);
    if (open) this.#onChange();
  }
}
