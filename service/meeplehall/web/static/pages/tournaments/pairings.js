// The tables of a tournament, for one round or as a bracket.

import { session } from "../../api/session.js";
import { gamePage } from "../../ui/addresses.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { playerLink } from "../../ui/players.js";
import { t } from "../../ui/words.js";
import { knockoutRoundName } from "./terms.js";

/** Enough of the next round to show that there is one. */
const PEEK_PX = 60;

export const pairingGrid = (_, pairings) => h("ul.pairings", pairings.map(pairingCard));

/** A column for each round. Once all that is paired is shown, so are the tables to come. */
export function bracket(tournament, pairings, hasMore) {
  const { status, plannedRounds, table } = tournament;
  const rounds = Map.groupBy(pairings, ({ round }) => round);
  const columns = Array.from(rounds, ([round, tables]) => [round, tables.map(pairingCard)]);
  const isTree = table.seats === 2 && !hasMore;
  if (isTree && status === "RUNNING") {
    for (let round = pairings.at(-1).round + 1; round <= plannedRounds; round++) {
      const toCome = h("li", h(".pairing.to-come", t("pairing.toCome")));
      columns.push([round, Array(2 ** (plannedRounds - round)).fill(toCome)]);
    }
  }
  const showLatestRound = (element) => {
    const { offsetLeft, offsetWidth } = element.children[rounds.size - 1];
    element.scrollLeft = offsetLeft + offsetWidth + PEEK_PX - element.clientWidth;
  };
  return h(
    ".bracket",
    {
      role: "group",
      "aria-label": t("results.bracket"),
      tabindex: 0,
      class: { tree: isTree },
      created: showLatestRound,
    },
    columns.map(([round, cards]) =>
      h("section", h("h3", knockoutRoundName(tournament, round)), h("ul", cards)),
    ),
  );
}

function pairingCard(pairing) {
  const { id, table, gameId, ending, seats } = pairing;
  const isMine = seats.some(({ player }) => player.id === session.player?.id);
  const link = ending ? "pairing.result" : isMine ? "pairing.play" : "listing.watch";
  return h(
    "li",
    { key: id },
    h(
      ".pairing",
      { class: { mine: isMine } },
      h(
        "header",
        t("pairing.table", { table }),
        ending && ending !== "PLAYED" && ` · ${t(`pairing.${ending}`)}`,
        gameId && h("a", { href: gamePage(gameId) }, t(link)),
      ),
      seats.map((seat) => seatLine(pairing, seat)),
    ),
  );
}

function seatLine({ isKnockout }, { player, rank, score, advances }) {
  const hasWon = isKnockout ? advances : rank === 1;
  const mark = { role: "img", "aria-label": t(isKnockout ? "pairing.advances" : "listing.winner") };
  return h(
    "p",
    { class: { won: hasWon } },
    h("span", playerLink(player)),
    hasWon && h("span.crown", mark, icon("crown")),
    score !== null && h("b", score),
  );
}
