// A board's keys work wherever the focus is, unless what has the focus has its own use for them.
//
// A board puts `data-keys` on one focusable element, and calls `preventDefault` on each key that it
// acts on. The focus then follows the key.

import { holdEnter } from "./presses.js";

const USES_ALL_KEYS = "input, select, textarea, dialog";

/** What has a use for only some keys, and for which. */
const OWN_KEYS = [
  ["a, button, summary", ["Enter", " "]],
  ["[role=log], ul[tabindex]", ["ArrowUp", "ArrowDown"]],
];

const board = () => document.querySelector("[data-keys]");

/** For when a button outside the board has set up a move on it. */
export function focusBoard() {
  holdEnter();
  board()?.focus({ preventScroll: true });
}

function isForBoard({ key, target, defaultPrevented }) {
  if (defaultPrevented || target.closest(`[data-keys], ${USES_ALL_KEYS}`)) return false;
  return !OWN_KEYS.some(([selector, keys]) => keys.includes(key) && target.closest(selector));
}

addEventListener("keydown", (event) => {
  const element = board();
  if (!element || !isForBoard(event)) return;
  const isIgnored = element.dispatchEvent(new KeyboardEvent("keydown", event));
  if (isIgnored) return;
  event.preventDefault();
  if (!element.contains(document.activeElement)) element.focus({ preventScroll: true });
});
