// A player's name, wherever it is shown.

import { playerPage } from "./addresses.js";
import { h } from "./dom.js";
import { nameOf } from "./words.js";

/** A link to the profile. `name` is for a seat that has a number after the player's name. */
export const playerLink = (player, name = nameOf(player)) =>
  h("a.player", { href: playerPage(player.id) }, name);
