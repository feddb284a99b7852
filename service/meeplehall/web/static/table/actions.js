// What a player can do besides moving: ask for a hint, take back, resign, or invite a spectator.

import { query } from "../api/client.js";
import { kindOf } from "../games/kinds.js";
import { absolute, gamePage } from "../ui/addresses.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { focusBoard } from "../ui/keys.js";
import { confirmed, toast } from "../ui/messages.js";
import { listOf, phrase, signed, t } from "../ui/words.js";
import { seatName } from "./seats.js";

export function actions(table, board) {
  const { game } = table;
  const isPlaying = game.mySeat !== null && !game.seats[game.mySeat].resigned;
  const isCasual = isPlaying && !game.table.rated;
  const action = (name, key, act, disabled) => button([icon(name), t(key)], act, { disabled });
  const buttons = h(
    ".actions",
    isCasual && action("hint", "action.hint", () => askForHint(table, board), !table.canMove),
    isCasual && action("undo", "action.undo", () => table.send("RequestUndo"), !!game.undoRequest),
    isPlaying && action("flag", "action.resign", () => resign(table)),
    game.table.visibility !== "PRIVATE" &&
      action("link", "action.share", () => copyLink(gamePage(table.id))),
  );
  return [buttons, hintLine(table)];
}

async function askForHint(table, board) {
  const kind = kindOf(table.game);
  const turn = kind.turnKey(table.game);
  const { moves } = await query(kind.operations.hint, { gameId: table.id });
  if (kind.turnKey(table.game) !== turn) return;
  const [move] = moves;
  table.hint = { move, turn };
  board.suggest(move);
  focusBoard();
}

function hintLine({ game, hint }) {
  const kind = kindOf(game);
  if (hint?.turn !== kind.turnKey(game)) return null;
  const about = { move: kind.describeMove(hint.move), lead: signed(hint.move.expectedLead) };
  return h(".panel.hint", { role: "status" }, h("p", phrase("action.hinted", about)));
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
