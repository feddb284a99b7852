// A table before its start: who has come, and ways to fill the rest.

import { mutate } from "../api/client.js";
import { kindOf } from "../games/kinds.js";
import { join } from "./joining.js";
import { absolute, HOME, go, invitePage } from "../ui/addresses.js";
import { button, field, form, levelSelect } from "../ui/controls.js";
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
      game.seats.map((seat) => h("li", seatLabel(table, seat))),
      game.challenged.map((player) => heldSeat(table, player)),
      Array.from({ length: freeSeats }, () => h("li.quiet", t("waiting.freeSeat"))),
    ),
    game.inviteCode && freeSeats > 0 && invitation(game.inviteCode),
    h(".row", game.mySeat === 0 ? hostActions(table, freeSeats) : guestAction(table)),
  );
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

function hostActions(table, freeSeats) {
  return [
    freeSeats > 0 &&
      form(
        ".row",
        ({ level }) => table.send("AddBot", { level }),
        h("button.button", t("waiting.addBot")),
        levelSelect("MEDIUM"),
      ),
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
