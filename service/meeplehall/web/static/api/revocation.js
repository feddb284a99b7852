// Tokens that this browser has given up. Each is stored until the server has ended it too.

import { sleep } from "./client.js";
import { queryAs } from "./http.js";
import { pauseAfter } from "./socket.js";

const PREFIX = "meeplehall.revoke.";
const WORTH_RETRYING = ["UNAVAILABLE", "RATE_LIMITED", "INTERNAL"];

export async function revoke(token) {
  localStorage.setItem(PREFIX + token, "");
  for (let failures = 0; ; failures++) {
    const refusal = await queryAs(token, "SignOut").catch((error) => error);
    if (!WORTH_RETRYING.includes(refusal.code)) break;
    await sleep(pauseAfter(failures));
  }
  localStorage.removeItem(PREFIX + token);
}

for (const key of Object.keys(localStorage)) {
  if (key.startsWith(PREFIX)) revoke(key.slice(PREFIX.length));
}
