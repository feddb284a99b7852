// The latest events, in words.

import { kindOf } from "../games/kinds.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { seatName } from "./seats.js";

const MOST_LINES = 60;

export function log({ game, events }, board) {
  const lines = events.flatMap((event) => {
    const name = game.seats[event.seat] && seatName(game, event.seat);
    const words = describe(event, name) ?? kindOf(game).describeEvent(event, { name, game, board });
    return words ? [h("li", { key: event.id }, words)] : [];
  });
  return h(
    "section.panel.log",
    { "aria-label": t("log.title") },
    h("h2", t("log.title")),
    h(".scroller", { role: "log", tabindex: 0 }, h("ol", lines.slice(-MOST_LINES))),
  );
}

function describe(event, name) {
  switch (event.__typename) {
    case "GameStarted":
      return t("log.started", { name });
    case "TimeRanOut":
      return t("log.timeRanOut", { name });
    case "SeatResigned":
      return t(`log.${event.reason}`, { name });
    case "TurnsTakenBack":
      return t("log.takenBack", { name });
    case "UndoDropped":
      return event.refused ? t("log.undoRefused", { name }) : null;
  }
}
