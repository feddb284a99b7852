// What a player can do besides moving: ask for a hint, take back, resign, or invite a spectator.

import { query } from "../api/client.js";
import { kindOf } from "../games/kinds.js";
import { absolute, gamePage } from "../ui/addresses.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { confirmed, toast } from "../ui/messages.js";
import { listOf, phrase, signed, t } from "../ui/words.js";
import { seatName } from "./seats.js";

export function actions(table, board) {
  const { game } = table;
  const isPlaying = game.mySeat !== null && !game.seats[game.mySeat].resigned;
  const isCasual = isPlaying && !game.table.rated;
  const action = (name, key, act, disabled) => button([icon(name), t(key)], act, { disabled });
  return h(
    ".actions",
    isCasual && action("hint", "action.hint", () => hint(table, board), !table.canMove),
    isCasual && action("undo", "action.undo", () => table.send("RequestUndo"), !!game.undoRequest),
    isPlaying && action("flag", "action.resign", () => resign(table)),
    game.table.visibility !== "PRIVATE" &&
      action("link", "action.share", () => copyLink(gamePage(table.id))),
  );
}

async function hint(table, board) {
  const { game } = table;
  const kind = kindOf(game);
  const { moves } = await query(kind.operations.hint, { gameId: table.id });
  if (kind.turnKey(table.game) !== kind.turnKey(game)) return;
  const [best] = moves;
  board.suggest(best);
  toast(
    phrase("action.hinted", { move: kind.describeMove(best), lead: signed(best.expectedLead) }),
  );
}

async function resign(table) {
  if (await confirmed(t("action.resignAsk"), t("action.resign"))) await table.send("Resign");
}

/** Only a secure page has a clipboard. On any other, the link is shown. */
export async function copyLink(page) {
  const link = absolute(page);
  try {
    await navigator.clipboard.writeText(link);
    toast(t("action.copied"));
  } catch {
    toast(link);
  }
}

export function undoVote(table) {
  const { game } = table;
  const { id, seat, waitingFor } = game.undoRequest;
  const answer = (agree) => () => table.send("AnswerUndo", { undoId: id, agree });
  const names = listOf(waitingFor.map((voter) => seatName(game, voter)));
  return h(
    ".banner",
    { role: "alert" },
    h("span", t("undo.asked", { name: seatName(game, seat) })),
    waitingFor.includes(game.mySeat)
      ? [
          button(t("undo.agree"), answer(true), { primary: true }),
          button(t("undo.refuse"), answer(false)),
        ]
      : h("span.quiet", t("status.waitingFor", { names })),
    seat === game.mySeat && button(t("cancel"), answer(false)),
  );
}
