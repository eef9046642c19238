// Each part of the model reaches the others through the whole.
export class Part {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
  }
}
