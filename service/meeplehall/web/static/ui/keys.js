// A board's keys work wherever the focus is, unless what has the focus has its own use for them.
//
// A board puts `data-keys` on one focusable element, and calls `preventDefault` on each key that it
// acts on. The focus then follows the key.

import { holdEnter } from "./presses.js";

const USES_ALL_KEYS = "input, select, textarea, dialog, [role=log]";
const USES_ENTER = "a, button, summary";

const board = () => document.querySelector("[data-keys]");

/** For when a button outside the board has set up a move on it. */
export function focusBoard() {
  holdEnter();
  board()?.focus({ preventScroll: true });
}

function isForBoard({ key, target, defaultPrevented }) {
  if (defaultPrevented || target.closest(`[data-keys], ${USES_ALL_KEYS}`)) return false;
  return !(["Enter", " "].includes(key) && target.closest(USES_ENTER));
}

addEventListener("keydown", (event) => {
  const element = board();
  if (!element || !isForBoard(event)) return;
  const isIgnored = element.dispatchEvent(new KeyboardEvent("keydown", event));
  if (isIgnored) return;
  event.preventDefault();
  if (!element.contains(document.activeElement)) element.focus({ preventScroll: true });
});
