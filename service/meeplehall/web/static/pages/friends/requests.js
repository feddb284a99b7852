// The banner of friend requests.

import { friendshipsThatAre } from "../../api/friends.js";
import { FRIENDS, gamePage } from "../../ui/addresses.js";
import { h } from "../../ui/dom.js";
import { playerLink } from "../../ui/players.js";
import { phrase, t } from "../../ui/words.js";
import { friendButtons } from "./actions.js";

/** One banner for all, and none at a table, where a stranger's request must not move the board. */
export function friendRequests() {
  const requests = friendshipsThatAre("REQUEST_RECEIVED");
  const isUnwanted = [FRIENDS, gamePage("")].some((page) => location.hash.startsWith(page));
  if (isUnwanted || !requests.length) return null;
  if (requests.length > 1) {
    const text = t("friends.manyAsk", { count: requests.length });
    return h(".banner.notice", h("p", text), h("a.button", { href: FRIENDS }, t("friends.see")));
  }
  const [request] = requests;
  const text = phrase("friends.asks", { name: playerLink(request.player) });
  return h(".banner.notice", { key: request.id }, h("p", text), h(".row", friendButtons(request)));
}
