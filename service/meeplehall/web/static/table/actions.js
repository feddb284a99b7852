// What a player can do besides moving: ask for a hint, take back, resign, or invite a spectator.

import { query } from "../api/client.js";
import { kindOf } from "../games/kinds.js";
import { absolute, gamePage, tournamentPage } from "../ui/addresses.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { focusBoard } from "../ui/keys.js";
import { chosen, confirmed, toast } from "../ui/messages.js";
import { listOf, t } from "../ui/words.js";
import { isPassAndPlay, seatName } from "./seats.js";

const seatsInPlay = ({ mySeats, seats }) => mySeats.filter((seat) => !seats[seat].resigned);

/** Those that have a turn to take back. The turns from a record come with the start, and stand. */
function seatsThatMoved({ game, events }) {
  const start = events.find((event) => event.__typename === "GameStarted");
  const turns = events.filter(
    (event) =>
      kindOf(game).turnOpeners.includes(event.__typename) && event.version > start?.version,
  );
  return seatsInPlay(game).filter((seat) => turns.some((turn) => turn.seat === seat));
}

export function actions(table, board) {
  const { game } = table;
  const isPlaying = seatsInPlay(game).length > 0;
  const isCasual = isPlaying && !game.table.rated && !game.tournamentId;
  const mayTakeBack = !game.undoRequest && seatsThatMoved(table).length > 0;
  const action = (name, key, act, disabled) => button([icon(name), t(key)], act, { disabled });
  return h(
    ".actions",
    isCasual && action("hint", "action.hint", () => askForHint(table, board), !table.canMove),
    isCasual && action("undo", "action.undo", () => takeBack(table), !mayTakeBack),
    isPlaying && action("flag", "action.resign", () => resign(table)),
    game.table.visibility !== "PRIVATE" &&
      action("link", "action.share", () => copyLink(gamePage(table.id))),
    game.tournamentId &&
      h(
        "a.button",
        { href: tournamentPage(game.tournamentId) },
        icon("crown"),
        t("action.tournament"),
      ),
  );
}

async function askForHint(table, board) {
  const kind = kindOf(table.game);
  const turn = kind.turnKey(table.game);
  const { moves } = await query(kind.operations.hint, {
    gameId: table.id,
    seat: table.game.mySeat,
  });
  if (kind.turnKey(table.game) !== turn) return;
  const [move] = moves;
  table.hint = { move, turn, number: (table.hint?.number ?? 0) + 1 };
  board.suggest(move);
  focusBoard();
}

async function takeBack(table) {
  const { game } = table;
  const seat = isPassAndPlay(game)
    ? await chosenSeat(game, seatsThatMoved(table), "action.undoWhose")
    : game.mySeat;
  if (seat !== null) await table.send("RequestUndo", { seat });
}

async function resign(table) {
  if (isPassAndPlay(table.game)) {
    const seat = await chosenSeat(table.game, seatsInPlay(table.game), "action.resignWho");
    if (seat !== null) await table.send("Resign", { seat });
  } else if (await confirmed(t("action.resignAsk"), t("action.resign"))) await table.send("Resign");
}

async function chosenSeat(game, seats, question) {
  const names = seats.map((seat) => seatName(game, seat));
  return seats[await chosen(t(question), names)] ?? null;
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
  const isMine = (each) => game.mySeats.includes(each);
  return h(
    ".banner.vote",
    { key: id, role: "alert" },
    waitingFor.some(isMine)
      ? [
          h("span", t("undo.question", { name: seatName(game, seat) })),
          button(t("undo.agree"), answer(true), { primary: true }),
          button(t("undo.refuse"), answer(false)),
        ]
      : h("span", t("undo.waitingFor", { names })),
    isMine(seat) && button(t("cancel"), answer(false)),
  );
}
