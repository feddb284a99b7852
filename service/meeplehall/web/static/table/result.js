// How a game ended, with a score sheet or without, and where to go from there.

import { kindOf } from "../games/kinds.js";
import { gamePage, HOME, replayPage, tournamentPage } from "../ui/addresses.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { askForRematch } from "./rematch.js";
import { seatName } from "./seats.js";
import { hasTieBreak, ranking, scoreSheet } from "./sheet.js";

/** A small screen may be scrolled far down when the game ends. */
const panelProps = (label) => ({ "aria-label": label, created: () => scrollTo(0, 0) });

export function resultPanel(table, board) {
  const { id, game } = table;
  const notes = [
    game.isVoided && "result.voided",
    game.result.reason !== "PLAYED_OUT" && "result.endedEarly",
    game.seats.some((seat) => seat.resigned) && "result.leftRankLast",
    hasTieBreak(game) && `${kindOf(game).name}.tieBreak`,
  ].filter(Boolean);
  const rematch = () => askForRematch(id);
  return h(
    "section.panel.result",
    panelProps(t("result.title")),
    h("h2", t("result.title")),
    ranking(table),
    notes.length > 0 && h("p.quiet", notes.map((key) => t(key)).join(" ")),
    h(
      ".row.fill",
      tournamentLink(game) ??
        (game.mySeat !== null && button(t("result.rematch"), rematch, { primary: true })),
      h("a.button", { href: replayPage(id) }, t("result.replay")),
    ),
    scoreSheet(game, board),
  );
}

/** For a game that is ABANDONED. */
export function closedPanel(table) {
  const { game } = table;
  const hasStarted = kindOf(game).isDealt(game);
  return h(
    "section.panel.closed",
    panelProps(t("status.closed")),
    h("p", hasStarted ? t("closed.inPlay") : whyClosed(table)),
    h(
      ".row",
      tournamentLink(game) ?? h("a.button.primary", { href: HOME }, t("missing.home")),
      game.rematchOf &&
        !hasStarted &&
        h("a.button", { href: gamePage(game.rematchOf) }, t("closed.lastGame")),
    ),
  );
}

function whyClosed({ game, events }) {
  if (game.declinedBy) return t("closed.declined");
  const ending = events.find((event) => event.__typename === "GameAbandoned");
  if (!ending) return null;
  if (game.seats[ending.seat]) return t("closed.byHost", { name: seatName(game, ending.seat) });
  return t(game.rematchOf ? "closed.rematch" : "closed.idle");
}

function tournamentLink({ tournamentId: id }) {
  return id && h("a.button.primary", { href: tournamentPage(id) }, t("result.tournament"));
}
