// The bar above the board: whose turn it is, how long they have, and one line of news.

import { kindOf } from "../games/kinds.js";
import { h } from "../ui/dom.js";
import { listOf, nameOf, phrase, signed, t } from "../ui/words.js";
import { clock } from "./clock.js";
import { latestIncident } from "./log.js";
import { isMyTurn, isPassAndPlay, seatName } from "./seats.js";
import { stakesOf } from "./terms.js";

export function headline(game) {
  const names = (seats) => listOf(seats.map((seat) => seatName(game, seat)));
  const isMe = (seat) => seat === game.mySeat && !isPassAndPlay(game);
  if (game.isVoided) return t("status.voided");
  if (game.result) {
    const { winners } = game.result;
    if (winners.every(isMe)) return t("status.youWin");
    return t("status.winners", { names: names(winners), count: winners.length });
  }
  if (game.declinedBy) return t("status.declined", { name: nameOf(game.declinedBy) });
  if (game.status === "ABANDONED" && !kindOf(game).isDealt(game)) return t("status.closed");
  if (game.status !== "PLAYING") return t(`status.${game.status}`);
  if (!isMyTurn(game)) return t("status.waitingFor", { names: names(game.activeSeats) });
  return isMe(game.mySeat)
    ? t("status.yourTurn")
    : t("status.turnOf", { name: names([game.mySeat]) });
}

export function statusBar(table, chat) {
  const { game } = table;
  const note = game.status === "PLAYING" && kindOf(game).turnNote(game);
  return [
    h(
      ".status",
      { class: { mine: table.isMyTurn } },
      h(
        ".lines",
        h("h1", { "aria-live": "polite" }, headline(game), note && ` · ${note}`),
        h(".news", h("div", { role: "status" }, news(table)), chat && chat.teaser()),
      ),
      game.mySeat === null && h("span.tag", t("status.watching")),
      clock(game),
    ),
    table.isWarmingUp && h(".banner", { role: "status" }, h("span.loading", t("status.warmingUp"))),
  ];
}

/** The player may have scrolled past it, to reach the button that asks for a hint. */
const showBoard = (hint) => hint.closest(".stage").scrollIntoView({ block: "end" });

/** There is always a line, so that the board stays where it is when there is something to say. */
function news(table) {
  const { game, hint } = table;
  const kind = kindOf(game);
  if (table.isSending) return h("p.sending.loading", t("status.sending"));
  if (table.isMyTurn && hint?.turn === kind.turnKey(game)) {
    const about = { move: kind.describeMove(hint.move), lead: signed(hint.move.expectedLead) };
    return h("p.hint", { key: hint.number, created: showBoard }, phrase("action.hinted", about));
  }
  const incident = ["WAITING", "PLAYING"].includes(game.status) && latestIncident(table);
  return incident ? h("p.incident", incident) : h("p.stakes", stakesOf(game));
}
