// Keeping up with what a subscription does not send.

import { subscribe } from "./client.js";

/**
 * For a subscription that starts afresh after a break, and is silent about what ended meanwhile.
 * `onStart` is called each time that it has been sent, before any of its data.
 */
export function subscribeAfresh(operation, { onStart, ...options }) {
  const variables = () => {
    queueMicrotask(onStart);
    return {};
  };
  return subscribe(operation, { variables, ...options });
}

/** Calls `read` now, and then at this interval while the tab is in sight. */
export function poll(seconds, signal, read) {
  const timer = setInterval(() => document.hidden || read(), seconds * 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
  read();
}
