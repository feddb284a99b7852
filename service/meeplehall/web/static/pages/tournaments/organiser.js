// What only a tournament's organiser can do.

import { mutate } from "../../api/client.js";
import { session } from "../../api/session.js";
import { copyLink } from "../../table/actions.js";
import { absolute, tournamentPage } from "../../ui/addresses.js";
import { button, field, iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { confirmed } from "../../ui/messages.js";
import { nameOf, t } from "../../ui/words.js";

export const canManage = ({ organiser, status }) =>
  Boolean(organiser) && organiser.id === session.player?.id && ["OPEN", "RUNNING"].includes(status);

export function organiserPart(tournament) {
  if (!canManage(tournament)) return null;
  const { id: tournamentId, status, entrantCount: count } = tournament;
  const action = (words, operation, options) =>
    button(t(words), () => ifSure(words, { count }, operation, { tournamentId }), options);
  return h(
    ".part.organiser",
    status === "OPEN" && invitation(tournament),
    h(
      ".row",
      status === "OPEN" &&
        action("organiser.start", "StartTournament", { primary: true, disabled: count < 2 }),
      action("organiser.cancel", "CancelTournament"),
    ),
    status === "OPEN" && count < 2 && h("small", t("organiser.needsTwo")),
  );
}

export function removeButton({ id }, player) {
  const about = { name: nameOf(player) };
  const variables = { tournamentId: id, playerId: player.id };
  const remove = () => ifSure("organiser.remove", about, "RemoveEntrant", variables);
  return iconButton("close", t("organiser.removeNamed", about), remove);
}

async function ifSure(words, about, operation, variables) {
  if (await confirmed(t(`${words}.ask`, about), t(words))) await mutate(operation, variables);
}

function invitation({ id, inviteCode }) {
  const page = tournamentPage(id, inviteCode);
  const onfocus = (event) => event.target.select();
  return h(
    ".row.fill.bottom",
    field(t("waiting.link"), h("input", { readonly: true, value: absolute(page), onfocus })),
    button(t("waiting.copy"), () => copyLink(page), { class: { snug: true } }),
  );
}
