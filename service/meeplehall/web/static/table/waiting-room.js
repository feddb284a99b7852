// A table before its start: who has come, and ways to fill the rest.

import { mutate } from "../api/client.js";
import { kindOf } from "../games/kinds.js";
import { friendPicker } from "../pages/friends/picker.js";
import { join } from "./joining.js";
import { absolute, HOME, go, invitePage } from "../ui/addresses.js";
import { button, field, form, skillSelect } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { nameOf, t } from "../ui/words.js";
import { copyLink } from "./actions.js";
import { seatLabel } from "./seats.js";
import { termsOf } from "./terms.js";

export function waitingRoom(table) {
  const { game } = table;
  const freeSeats = game.table.seats - game.seats.length - game.challenged.length;
  return h(
    "section.panel.waiting-room",
    h("h2", t(`${kindOf(game).name}.title`)),
    h("p.quiet", termsOf(game)),
    h(
      "ul.listings",
      game.seats.map((seat) => h("li", seatLabel(table, seat), removeButton(table, seat))),
      game.challenged.map((player) => heldSeat(table, player)),
      Array.from({ length: freeSeats }, () => h("li.quiet", t("waiting.freeSeat"))),
    ),
    game.inviteCode && freeSeats > 0 && invitation(game.inviteCode),
    freeSeats > 0 && waysToFill(table),
    h(".row", game.mySeat === 0 ? hostActions(table) : guestAction(table)),
  );
}

/** Undoes "Add a bot", or gives up a further seat at this device. */
function removeButton(table, { index, player }) {
  const { mySeats } = table.game;
  const remove = (operation, variables) =>
    button(t("waiting.remove"), () => table.send(operation, variables));
  if (mySeats.indexOf(index) > 0) return remove("LeaveGame", { seat: index });
  return player.botLevel && mySeats.includes(0) && remove("RemovePlayer", { playerId: player.id });
}

function heldSeat(table, player) {
  const withdraw = () => table.send("WithdrawChallenge", { playerId: player.id });
  return h(
    "li",
    h("div", t("waiting.held", { name: nameOf(player) })),
    table.game.mySeat === 0 && button(t("challenge.withdraw"), withdraw),
  );
}

function invitation(code) {
  const page = invitePage(code);
  const onfocus = (event) => event.target.select();
  return [
    h(
      ".row.fill.bottom",
      field(t("waiting.link"), h("input", { readonly: true, value: absolute(page), onfocus })),
      button(t("waiting.copy"), () => copyLink(page), { class: { primary: true, snug: true } }),
    ),
    h("p.quiet", t("home.inviteCode"), " ", h("b.code", code)),
  ];
}

function waysToFill(table) {
  const { game } = table;
  const isHost = game.mySeat === 0;
  const mayShare =
    game.mySeat !== null && !game.table.rated && (isHost || game.table.visibility !== "PUBLIC");
  return [
    isHost &&
      form(
        ".row.fill",
        ({ skill }) => table.send("AddBot", { skill: Number(skill) }),
        h("button.button", t("waiting.addBot")),
        skillSelect(),
      ),
    isHost && friendPicker(game, (playerId) => table.send("Challenge", { playerId })),
    mayShare && button(t("waiting.anotherSeat"), () => table.send("TakeAnotherSeat")),
  ];
}

function hostActions(table) {
  return [
    table.game.seats.length > 1 && button(t("waiting.start"), () => table.send("StartGame")),
    button(t("waiting.close"), () => leave(table, "CancelGame")),
  ];
}

function guestAction(table) {
  const { mySeat, inviteCode } = table.game;
  if (mySeat !== null) return button(t("waiting.leave"), () => leave(table, "LeaveGame"));
  return inviteCode && button(t("invitation.accept"), () => join(inviteCode), { primary: true });
}

/** Goes first, as a private table is closed to whoever has left it. */
function leave(table, operation) {
  go(HOME);
  return mutate(operation, { gameId: table.id });
}
