// A form that says why it was refused, beside its fields and until it is sent again.

import { Refusal } from "../api/client.js";
import { form } from "./controls.js";
import { h } from "./dom.js";
import { askToWait, explain, language, t } from "./words.js";

export class RefusableForm {
  #action;
  #causes;
  #refusal = null;

  /** `causes` gives the key of the words for each ErrorCode that has one meaning in this form. */
  constructor(action, causes = {}) {
    this.#action = action;
    this.#causes = causes;
  }

  /** The last child, which has the buttons, comes after the cause. */
  view(selector, ...children) {
    const cause = h("p.refusal", { role: "alert" }, this.#refusal && this.#cause());
    return form(
      selector,
      (...sent) => this.#submit(...sent),
      children.slice(0, -1),
      cause,
      children.at(-1),
    );
  }

  async #submit(fields, element) {
    this.#refusal = null;
    try {
      await this.#action(fields, element);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#refusal = error;
    }
  }

  #cause() {
    const { code, reason, retryAfterSeconds } = this.#refusal;
    if (retryAfterSeconds) return askToWait(retryAfterSeconds);
    // Of bad input, the server's own message is the more exact.
    const isExplained = reason || (code === "INVALID_INPUT" && language === "en");
    return !isExplained && code in this.#causes ? t(this.#causes[code]) : explain(this.#refusal);
  }
}
