// Keeping up with what a subscription does not send.

import { sleep, subscribe } from "./client.js";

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

/** Calls `read` now, and again this long after each has ended, while the tab is in sight. */
export async function poll(seconds, signal, read) {
  await read();
  for (;;) {
    await sleep(seconds * 1000);
    if (signal.aborted) return;
    if (!document.hidden) await read();
  }
}
