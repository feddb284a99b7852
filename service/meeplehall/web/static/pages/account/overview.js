// Who the player is, and its name. A guest is offered an account.

import { rename } from "../../api/account.js";
import { query } from "../../api/client.js";
import { session } from "../../api/session.js";
import { accountSection, playerPage } from "../../ui/addresses.js";
import { field } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { playerName } from "../../ui/players.js";
import { RefusableForm } from "../../ui/refusable-form.js";
import { t } from "../../ui/words.js";
import { panel } from "./parts.js";
import { registerForm, signInForm, signOutButton } from "./signing-in.js";

export function overviewSection() {
  const guestForms = [registerForm(), signInForm()];
  const renaming = renameForm();
  let hasRecoveryCode = null;
  query("HasRecoveryCode").then((answer) => (hasRecoveryCode = answer));

  function view() {
    const { player } = session;
    return [
      h(
        "section.panel",
        h("h2", playerName(player)),
        h("p.quiet", t(player.isGuest ? "account.isGuest" : "account.isRegistered")),
        h(
          ".row",
          h("a.button", { href: playerPage(player.id) }, t("account.myProfile")),
          signOutButton(),
        ),
      ),
      player.isGuest
        ? h(
            ".columns",
            guestForms.map((form) => form()),
          )
        : hasRecoveryCode === false && recoveryOffer(),
      renaming(player),
    ];
  }
  return { view };
}

function recoveryOffer() {
  const link = h("a.button.primary", { href: accountSection("security") }, t("recovery.get"));
  return panel(t("recovery.code"), h("p.caution", t("recovery.none")), h(".row", link));
}

function renameForm() {
  const submit = async ({ name }, element) => {
    await rename(name);
    element.reset();
    toast(t("rename.done", { name: session.player.name }));
  };
  const form = new RefusableForm(submit, { INVALID_INPUT: "refusal.name" });
  return ({ isGuest }) =>
    form.view(
      ".panel.rename",
      h("h2", t("rename.title")),
      h("p.quiet", t("rename.lead"), " ", !isGuest && t("rename.signIn")),
      field(t("rename.new"), h("input", { name: "name", required: true, autocomplete: "off" })),
      h(".row", h("button.button", t("rename.submit"))),
    );
}
