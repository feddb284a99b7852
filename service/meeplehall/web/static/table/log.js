// A game's events, in words.

import { kindOf } from "../games/kinds.js";
import { h } from "../ui/dom.js";
import { nameOf, t } from "../ui/words.js";
import { standInMoves } from "./events.js";
import { moverName, seatName } from "./seats.js";

export function log(table, board) {
  const { game, events, hasHistory } = table;
  const kind = kindOf(game);
  const byStandIn = standInMoves(events, kind);
  const lines = events.flatMap((event) => {
    const { seat } = event;
    const name = game.seats[seat] && moverName(game, { seat, isByStandIn: byStandIn.has(event) });
    const words =
      event.__typename === "GameStarted"
        ? t("log.started", { name })
        : (describeIncident(event, table) ?? kind.describeEvent(event, { name, game, board }));
    return words ? [h("li", { key: event.id }, words)] : [];
  });
  return h(
    "section.panel.log",
    { "aria-label": t("log.title") },
    h("h2", t("log.title")),
    // A new element, so that a screen reader does not read the whole history out as news.
    h(".scroller", { key: hasHistory, role: "log", tabindex: 0 }, h("ol", lines)),
  );
}

/** What has happened besides moves, until the player moves again or a round has gone by. */
export function latestIncident(table) {
  const { game, events } = table;
  const kind = kindOf(game);
  const byStandIn = standInMoves(events, kind);
  let turns = 0;
  for (const event of events.toReversed()) {
    if (event.__typename === "GameStarted") return null;
    if (kind.turnOpeners.includes(event.__typename)) {
      const isMine = game.mySeats.includes(event.seat) && !byStandIn.has(event);
      if (isMine || ++turns > game.seats.length) return null;
    }
    const words = describeIncident(event, table);
    if (words) return words;
  }
}

function describeIncident(event, { game, events }) {
  const named = (key) => t(key, { name: seatName(game, event.seat) });
  switch (event.__typename) {
    case "TimeRanOut": {
      const forfeits = (other) =>
        other.version === event.version && other.__typename === "SeatResigned";
      return !events.some(forfeits) && named("log.timeRanOut");
    }
    case "SeatResigned":
      return named(`log.${event.reason}`);
    case "TurnsTakenBack":
      return named("log.takenBack");
    case "UndoVoting":
      return event.seat === event.request.seat && named("log.undoAsked");
    case "UndoDropped":
      if (!event.refused) return t("log.undoLapsed");
      return named(isByAsker(event, game, events) ? "log.undoWithdrawn" : "log.undoRefused");
    case "ChallengeEnded":
      return event.declined && t("log.declined", { name: nameOf(event.player) });
  }
}

function isByAsker(refusal, { seats }, events) {
  const vote = events.findLast(
    (each) => each.__typename === "UndoVoting" && each.version < refusal.version,
  );
  return seats[vote?.request.seat]?.player.id === seats[refusal.seat].player.id;
}
