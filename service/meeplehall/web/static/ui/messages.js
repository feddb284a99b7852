// Passing messages, and questions that need a yes.

import { session } from "../api/session.js";
import { button } from "./controls.js";
import { h, redraw, shareHeight } from "./dom.js";
import { t } from "./words.js";

const TOAST_MS = 6000;

let toastText = null;
let toastTimer;
let question = null;
let questionCount = 0;

export function toast(text) {
  show(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hideToast, TOAST_MS);
}

const hideToast = () => show(null);

function show(text) {
  toastText = text;
  redraw();
}

/** Whether the player pressed the button that says `yes`. */
export const confirmed = async (text, yes) => (await chosen(text, [yes])) === 0;

/** The index of the label that the player pressed, or null. */
export function chosen(text, labels) {
  dropQuestion();
  return new Promise((resolve) => (question = { text, labels, resolve, key: ++questionCount }));
}

/** For when what it asks about is gone. */
export const dropQuestion = () => answer(null);

addEventListener("hashchange", dropQuestion);
session.addEventListener("change", dropQuestion);

function answer(index) {
  if (!question) return;
  document.querySelector("dialog.question")?.close(); // Gives the focus back to where it was.
  question.resolve(index);
  question = null;
  redraw();
}

export function messages() {
  return [
    h(
      ".toasts",
      { role: "alert", created: (element) => shareHeight(element, "--toast-height") },
      toastText && h("p.toast", { onclick: hideToast }, toastText),
    ),
    question && dialog(question),
  ];
}

function dialog({ text, labels, key }) {
  const choice = (label, index) =>
    button(label, () => answer(index), { primary: labels.length === 1 });
  return h(
    "dialog.panel.question",
    { key, "aria-label": text, created: (element) => element.showModal(), oncancel: dropQuestion },
    h("p", text),
    h(".row.end", button(t("cancel"), dropQuestion), labels.map(choice)),
  );
}
