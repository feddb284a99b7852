// Where an invite link leads. It takes a press, so that opening a link commits nobody to a game.

import { query } from "../api/client.js";
import { Reading } from "../api/reading.js";
import { poll } from "../api/refreshing.js";
import { session } from "../api/session.js";
import { kindWithId } from "../games/kinds.js";
import { join } from "../table/joining.js";
import { termsOf } from "../table/terms.js";
import { gamePage } from "../ui/addresses.js";
import { form, submitButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { guestNameField } from "../ui/newcomer.js";
import { playerLink } from "../ui/players.js";
import { phrase, t } from "../ui/words.js";
import { deadEnd, onceRead } from "./dead-end.js";
import { playersOf } from "./listings.js";

export function invitationPage({ signal, path: [inviteCode = ""] }) {
  const reading = new Reading(() => query("Invitation", { inviteCode }));
  // A wrong code counts as a guess each time, and a table that has stopped waiting stays so.
  poll(5, signal, () => (reading.value === undefined || reading.value?.game) && reading.reload());

  async function accept() {
    try {
      await join(inviteCode);
    } catch (refusal) {
      await reading.reload();
      throw refusal;
    }
  }

  function show(invitation) {
    if (invitation === null) {
      return deadEnd(t("invitation.unknown"), t("invitation.checkCode", { code: inviteCode }));
    }
    const { kind, host, status, game } = invitation;
    const about = { name: playerLink(host), game: t(`${kindWithId(kind).name}.title`) };
    if (!game) return deadEnd(t(`invitation.${status}`), phrase("invitation.was", about));
    return form(
      ".panel.narrow",
      accept,
      h("h1", phrase("invitation.from", about)),
      h("p", termsOf(game)),
      h("p.quiet", phrase("invitation.seated", { names: playersOf(game) })),
      wayIn(invitation),
    );
  }
  return { view: onceRead(reading, show), title: () => t("invitation.title") };
}

function wayIn({ game, freeSeats }) {
  if (game.mySeat !== null) {
    return h("a.button.primary", { href: gamePage(game.id) }, t("invitation.return"));
  }
  const isExpected = game.challenged.some(({ id }) => id === session.player?.id);
  if (!freeSeats && !isExpected) return h("p.note", t("invitation.held"));
  return [guestNameField(), submitButton(t("invitation.accept"))];
}
