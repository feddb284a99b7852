// The player's friends and friend requests, as they are now.

import { subscribeAfresh } from "./refreshing.js";
import { session } from "./session.js";

const friendships = new Map();
let listening = new AbortController();

function listen() {
  listening.abort();
  listening = new AbortController();
  friendships.clear();
  if (!session.token) return;
  subscribeAfresh("FriendUpdates", {
    signal: listening.signal,
    onStart: () => friendships.clear(),
    onData: (friendship) => friendships.set(friendship.id, friendship),
  });
}

session.addEventListener("change", listen);
listen();

/** Those with a FriendStatus: who is online first, and then by name. */
export function friendshipsThatAre(status) {
  return Array.from(friendships.values())
    .filter((each) => each.status === status)
    .sort((a, b) => b.isOnline - a.isOnline || a.player.name.localeCompare(b.player.name));
}

export function friendshipWith(player) {
  const found = Array.from(friendships.values()).find((each) => each.player.id === player.id);
  return found ?? { player, status: "NONE" };
}
