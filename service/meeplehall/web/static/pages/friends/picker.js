// The host's way to hold a seat for a friend.

import { friendshipsThatAre } from "../../api/friends.js";
import { form } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { joined, t } from "../../ui/words.js";

/** Null if no friend is left to ask. `onPick` is given a player's id. */
export function friendPicker(game, onPick) {
  const present = [...game.seats.map((seat) => seat.player), ...game.challenged];
  const options = friendshipsThatAre("FRIENDS")
    .filter(({ player }) => !present.some(({ id }) => id === player.id))
    .map(option);
  if (!options.length) return null;
  return form(
    ".row.friend-picker",
    ({ playerId }) => onPick(playerId),
    h("button.button", t("friends.invite")),
    h("select", { name: "playerId", "aria-label": t("friends.which") }, options),
  );
}

/** The key keeps the choice on its friend when somebody comes online, and the order changes. */
function option({ player: { id, name, isGuest }, isOnline }) {
  const label = [name, isGuest && t("mark.guest"), isOnline && t("friends.online")];
  return h("option", { key: id, value: id }, joined(label));
}
