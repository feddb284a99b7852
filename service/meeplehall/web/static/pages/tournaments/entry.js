// The player's own part in a tournament: entering, the game that is due, and withdrawing.

import { mutate } from "../../api/client.js";
import { session } from "../../api/session.js";
import { ACCOUNT, gamePage } from "../../ui/addresses.js";
import { button, field, form, submitButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { confirmed } from "../../ui/messages.js";
import { becomePlayer, guestNameField } from "../../ui/newcomer.js";
import { t } from "../../ui/words.js";

export function entryPart(tournament, inviteCode) {
  const { status, myStanding, myPairings } = tournament;
  if (!myStanding) return status === "OPEN" && entryForm(tournament, inviteCode);

  const pairing = myPairings.nodes.at(-1);
  const state = stateOf(tournament, pairing);
  const canWithdraw = ["entered", "playing", "bye", "between"].includes(state);
  return h(
    ".part",
    h("p.note", { role: "status" }, t(`entry.${state}`, { rank: myStanding.rank })),
    h(
      ".row.fill",
      state === "playing" &&
        h("a.button.primary", { href: gamePage(pairing.gameId) }, t("tournament.play")),
      canWithdraw &&
        status !== "CANCELLED" &&
        button(t("entry.withdraw"), () => withdraw(tournament)),
    ),
  );
}

/** `pairing` is the player's latest. */
function stateOf({ status, round, myStanding }, pairing) {
  if (status === "OPEN") return "entered";
  if (myStanding.exit) return myStanding.exit;
  if (pairing?.gameId && !pairing.ending) return "playing";
  if (status !== "RUNNING") return status;
  if (!pairing?.ending) return "between";
  const seat = pairing.seats.find(({ player }) => player.id === session.player.id);
  if (pairing.round < round || (pairing.isKnockout && !seat.advances)) return "out";
  return pairing.ending === "BYE" ? "bye" : "between";
}

function entryForm(tournament, linkedCode) {
  const { id, openTo, admitsGuests, entrantCount, maxEntrants, byInvitation } = tournament;
  if (openTo === "BOTS") return h("p.note", t("entry.botsOnly"));
  if (entrantCount === maxEntrants) return h("p.note", t("entry.full"));
  if (!admitsGuests && (session.player?.isGuest ?? true)) {
    const signIn = h("a.button.primary", { href: ACCOUNT }, t("organise.signIn"));
    return [h("p.note", t("entry.noGuests")), signIn];
  }

  const knownCode = tournament.inviteCode ?? linkedCode;
  const enter = async ({ inviteCode = knownCode }) => {
    await becomePlayer();
    await mutate("JoinTournament", { tournamentId: id, inviteCode });
  };
  return form(
    ".part",
    enter,
    h("p.note", t("entry.warning")),
    guestNameField(),
    byInvitation &&
      !knownCode &&
      field(t("home.inviteCode"), h("input", { name: "inviteCode", required: true })),
    submitButton(t("entry.enter")),
  );
}

async function withdraw({ id, status }) {
  if (status === "OPEN" || (await confirmed(t("entry.withdrawAsk"), t("entry.withdraw")))) {
    await mutate("WithdrawFromTournament", { tournamentId: id });
  }
}
