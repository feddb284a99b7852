// Passing messages, and questions that need a yes.

import { button } from "./controls.js";
import { h, redraw } from "./dom.js";
import { t } from "./words.js";

const TOAST_MS = 6000;

let toastText = null;
let toastTimer;
let question = null;

export function toast(text) {
  show(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => show(null), TOAST_MS);
}

function show(text) {
  toastText = text;
  redraw();
}

/** Whether the player pressed the button that says `yes`. */
export function confirmed(text, yes) {
  redraw();
  return new Promise((resolve) => (question = { text, yes, resolve }));
}

function answer(isYes) {
  document.querySelector("dialog")?.close(); // Gives the focus back to where it was.
  question?.resolve(isYes);
  question = null;
}

export function messages() {
  return [
    h(".toasts", { role: "alert" }, toastText && h("p.toast", toastText)),
    question &&
      h(
        "dialog.panel",
        {
          "aria-label": question.text,
          created: (dialog) => dialog.showModal(),
          oncancel: () => answer(false),
        },
        h("p", question.text),
        h(
          ".row.end",
          button(t("cancel"), () => answer(false)),
          button(question.yes, () => answer(true), { primary: true }),
        ),
      ),
  ];
}
