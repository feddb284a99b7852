// A player's name, wherever it is shown.

import { playerPage } from "./addresses.js";
import { h } from "./dom.js";
import { nameOf, t } from "./words.js";

/** All deleted accounts share an anonymous player, who has no profile. */
export const isDeleted = ({ id }) => id.includes("anonymous");

/** Guests and bot accounts may take any name, so theirs are marked. */
function markOf(player) {
  if (player.botLevel || isDeleted(player)) return null;
  if (player.isBot) return t("mark.bot");
  return player.isGuest ? t("mark.guest") : null;
}

/** The marked name. The mark is no part of the text, so no name can imitate or displace it. */
export const playerName = (player, name = nameOf(player)) =>
  h("span.player", { "data-mark": markOf(player) }, h("bdi", name));

/** A link to the profile. `name` is for a seat that has a number after the player's name. */
export function playerLink(player, name = nameOf(player)) {
  if (isDeleted(player)) return playerName(player, name);
  const props = { href: playerPage(player.id), "data-mark": markOf(player) };
  return h("a.player", props, h("bdi", name));
}
