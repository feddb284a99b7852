// Signing in and out, and the changes to an account that this browser must note.

import { query } from "./client.js";
import { queryAs } from "./http.js";
import { checkRefusedToken } from "./refused-token.js";
import { revoke } from "./revocation.js";
import { session } from "./session.js";

/** In this order, as most browsers also give the names of those after them. */
const BROWSERS = { Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };
const SYSTEMS = ["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"];

const isNamed = (word) => navigator.userAgent.includes(word);

/** How the list of devices names this one. */
const device = [BROWSERS[Object.keys(BROWSERS).find(isNamed)] ?? "Browser", SYSTEMS.find(isNamed)]
  .filter(Boolean)
  .join(", ");

/** A new guest would take the place of one that can still come back. */
async function checkNotBanned() {
  const refusal = await checkRefusedToken();
  if (refusal) throw refusal;
}

let signingIn = null;

/** Makes one guest of a newcomer, however many presses wait for it. */
export function ensureSignedIn(name) {
  return (signingIn ??= signInAsGuest(name).finally(() => (signingIn = null)));
}

async function signInAsGuest(name) {
  await checkNotBanned();
  if (session.token) return;
  const guest = await query("SignInAsGuest", { name, device });
  // Another tab may have signed in meanwhile.
  if (!session.token) session.begin(guest, { isNewGuest: true });
}

export async function signIn(name, password) {
  replaceSession(await query("SignIn", { name, password, device }));
}

export async function recover(name, code, password) {
  replaceSession(await query("RecoverAccount", { name, code, password, device }));
}

function replaceSession(signedIn) {
  if (session.token) revoke(session.token);
  session.begin(signedIn);
}

/** Only a guest can register. A newcomer's stays out of the session until that has worked. */
let newGuest = null;

export async function register(name, password) {
  await checkNotBanned();
  if (!session.token) newGuest ??= await query("SignInAsGuest", { name, device });
  const token = session.token ?? newGuest.token;
  const { player } = await queryAs(token, "Register", { name, password });
  newGuest = null;
  session.begin({ token, player });
}

export async function rename(name) {
  const { token } = session;
  const { player } = await queryAs(token, "Rename", { name });
  if (session.token === token) session.begin({ token, player });
}

/** This browser forgets the account at once, with or without a connection. */
export function signOut() {
  if (session.token) revoke(session.token);
  session.end();
}

export async function deleteAccount() {
  await queryAs(session.token, "DeleteAccount");
  session.end();
}

/** The stored player may have registered, or lost its token, since this browser last asked. */
export async function refreshPlayer() {
  const { token } = session;
  if (!token) return;
  const player = await query("Me");
  if (session.token !== token) return;
  if (player) session.begin({ token, player });
  else session.end({ code: "UNAUTHENTICATED" });
}
