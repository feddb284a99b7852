// Signing in and out.

import { query } from "./client.js";
import { session } from "./session.js";

/** Makes a guest of a newcomer, at the first thing that needs a player. */
export async function ensureSignedIn(name) {
  if (!session.token) session.begin(await query("SignInAsGuest", { name }));
}

export async function signIn(name, password) {
  session.begin(await query("SignIn", { name, password }));
}

export async function register(name, password) {
  await ensureSignedIn(name);
  const { player } = await query("Register", { name, password });
  session.begin({ token: session.token, player });
}

export async function signOut() {
  try {
    await query("SignOut");
  } catch (error) {
    // The token's subscriptions may hear of its end before this request does.
    if (error.code !== "UNAUTHENTICATED") throw error;
  }
  session.end();
}

/** The stored player may have registered, or lost its token, since this browser last asked. */
export async function refreshPlayer() {
  const { token } = session;
  if (!token) return;
  const player = await query("Me");
  if (session.token !== token) return;
  if (player) session.begin({ token, player });
  else session.end();
}
