// Friends, requests, and finding a player by name.

import { friendshipsThatAre, friendshipWith } from "../../api/friends.js";
import { PagedList } from "../../api/paged-list.js";
import { session } from "../../api/session.js";
import { challengePage } from "../../ui/addresses.js";
import { form } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { playerLink } from "../../ui/players.js";
import { t } from "../../ui/words.js";
import { panel } from "../account/parts.js";
import { listOfPages } from "../listings.js";
import { friendButtons, friendNote } from "./actions.js";

export function friendsSection() {
  let found = null;

  function search({ name }) {
    found = name.trim() ? new PagedList("FindPlayers", { name }) : null;
    return found?.reload();
  }

  function view() {
    const requests = ["REQUEST_RECEIVED", "REQUEST_SENT"].flatMap(friendshipsThatAre);
    const friends = friendshipsThatAre("FRIENDS");
    const input = { name: "name", type: "search", required: true, autocomplete: "off" };
    const label = t("find.name");
    return [
      panel(
        t("find.title"),
        form(
          ".row.fill",
          search,
          h("input", { ...input, maxlength: 40, placeholder: label, "aria-label": label }),
          h("button.button.snug", t("find.submit")),
        ),
        h(
          ".stack",
          { "aria-live": "polite" },
          found
            ? listOfPages(found, (player) => row(friendshipWith(player)), t("find.none"))
            : h("p.quiet", t("find.lead")),
        ),
      ),
      requests.length > 0 && panel(t("friends.requests"), h("ul.listings", requests.map(row))),
      panel(
        t("friends.mine"),
        friends.length ? h("ul.listings", friends.map(row)) : h("p.quiet", t("friends.none")),
      ),
    ];
  }
  return { view };
}

/** Ending a friendship is left to the profile. */
function row(friendship) {
  const { player, status } = friendship;
  const action =
    player.isBot || status === "FRIENDS"
      ? h("a.button", { href: challengePage(player.id) }, t("profile.challenge"))
      : friendButtons(friendship);
  return h(
    "li.wrapping",
    { key: player.id },
    h("div", h("b", playerLink(player)), friendNote(friendship)),
    player.id !== session.player?.id && h("span.row", action),
  );
}
