import { Refusal } from "./client.js";

/** An answer for a page to show. `value` is undefined until it has come. */
export class Reading {
  value = undefined;
  /** Why the latest attempt failed, if it did. */
  refusal = null;
  #read;

  constructor(read) {
    this.#read = read;
  }

  async reload() {
    try {
      this.value = await this.#read();
      this.refusal = null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refusal = error;
    }
  }
}
