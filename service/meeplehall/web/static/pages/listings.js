// Lists that come a page at a time, and a game as one line of them.

import { kindOf } from "../games/kinds.js";
import { join } from "../table/joining.js";
import { seatName } from "../table/seats.js";
import { optionTerms, termsOf } from "../table/terms.js";
import { gamePage, replayPage } from "../ui/addresses.js";
import { button, loading, moreButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { playerLink } from "../ui/players.js";
import { explain, joined, moment, t } from "../ui/words.js";

/** A PagedList in each of its states. `show` is given its nodes, if it has any. */
export function pagesOf(list, show, ifNone, ifFailed = t("list.failed")) {
  return [
    list.nodes?.length > 0 && show(list.nodes),
    list.nodes?.length === 0 && !list.hasMore && ifNone && h("p.quiet", ifNone),
    list.refusal ? failure(list, ifFailed) : !list.nodes && loading(),
    moreButton(list),
  ];
}

function failure(list, text) {
  const retry = button(t("list.retry"), () => list.reload());
  return h(".row.spread", h("p.quiet", text, h("small", explain(list.refusal))), retry);
}

export const listOfPages = (list, row, ...texts) =>
  pagesOf(list, (nodes) => h("ul.listings", nodes.map(row)), ...texts);

/** One of several lists on a page. */
export const titledPart = (title, ...children) =>
  h("section.part", { "aria-label": title }, h("h2", title), ...children);

/** `links` are pairs of an address and its label. */
export function tabs(links, current) {
  const tab = ([href, label]) => h("a", { href, "aria-current": href === current }, label);
  return h("nav.tabs", links.map(tab));
}

export const rankHeading = () => h("th", { "aria-label": t("leaders.rank") }, "#");

export function myListing(game) {
  const primary = game.mayMove;
  const state = primary ? t("status.yourTurn") : stateOf(game);
  return listing(game, h("a.button", { href: gamePage(game.id), class: { primary } }, state));
}

export function lobbyListing(game) {
  const isSeated = game.mySeat !== null;
  return listing(
    game,
    isSeated
      ? h("a.button", { href: gamePage(game.id) }, t("listing.open"))
      : button(t("listing.join"), () => join(game.inviteCode), { primary: true }),
  );
}

export function watchListing(game) {
  const [page, words] = game.result ? [replayPage, "result.replay"] : [gamePage, "listing.watch"];
  return listing(game, h("a.button", { href: page(game.id) }, t(words)));
}

function stateOf({ result, status, mySeat, isPractice, isVoided }) {
  if (!result) return t(`listing.${status}`);
  if (isVoided) return t("listing.voided");
  if (isPractice) return t("listing.FINISHED");
  if (!result.winners.includes(mySeat)) return t("listing.lost");
  return t(result.winners.length > 1 ? "listing.drawn" : "listing.won");
}

/** The players, with a crown for each winner. */
export function playersOf(game) {
  const crown = h("span.crown", { role: "img", "aria-label": t("listing.winner") }, icon("crown"));
  return game.seats.map(({ index, player }) => [
    h(
      "span.seated",
      game.result?.winners.includes(index) && !game.isVoided && crown,
      playerLink(player, seatName(game, index)),
      index < game.seats.length - 1 && ",",
    ),
    " ",
  ]);
}

/** The seats and the clock matter only to whoever may still sit down. */
function briefTermsOf(game) {
  if (game.status === "WAITING") return termsOf(game);
  const terms = [
    game.endedAt && moment(game.endedAt),
    game.tournamentId && t("tournament.title"),
    t(game.table.rated ? "terms.rated" : "terms.casual"),
    ...optionTerms(kindOf(game), game.rules),
  ];
  return joined(terms);
}

function listing(game, action) {
  return h(
    "li",
    { key: game.id },
    h(
      "div",
      h("b", t(`${kindOf(game).name}.title`)),
      h("p", playersOf(game)),
      h("small", briefTermsOf(game)),
    ),
    action,
  );
}
