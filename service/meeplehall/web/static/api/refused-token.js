// Why the server has refused this browser's token: it has ended, or its guest is banned for now.

import { queryAs } from "./http.js";
import { session } from "./session.js";

const RECHECK_MS = 60_000;

/** Fires "ended" for a token that is gone for good, and "banned" for one that may work again. */
export const verdicts = new EventTarget();

let ban = null;

/** The refusal that tells of a ban on this browser's guest, if there is one. */
export const currentBan = () => (session.refusedToken ? ban : null);

/** Signs the guest in again if its ban is over. Returns the refusal, if the token is still aside. */
export async function checkRefusedToken() {
  const token = session.refusedToken;
  if (!token) return null;
  try {
    await queryAs(token, "HasRecoveryCode"); // `me` would be null, and give no cause.
    const player = await queryAs(token, "Me");
    if (player && session.refusedToken === token) session.begin({ token, player });
    return null;
  } catch (refusal) {
    if (session.refusedToken !== token) return null;
    if (refusal.reason === "BANNED") {
      ban = refusal;
      verdicts.dispatchEvent(new Event("banned"));
    } else if (refusal.code === "UNAUTHENTICATED") {
      session.end();
      verdicts.dispatchEvent(new Event("ended"));
    }
    return session.refusedToken && refusal;
  }
}

session.addEventListener("change", () => {
  ban = null;
  checkRefusedToken();
});
setInterval(checkRefusedToken, RECHECK_MS);
checkRefusedToken();
