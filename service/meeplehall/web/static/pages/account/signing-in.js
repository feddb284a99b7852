// The ways into an account: signing in, registering, and a recovery code.

import { recover, register, signIn, signOut } from "../../api/account.js";
import { currentBan } from "../../api/refused-token.js";
import { session } from "../../api/session.js";
import { ACCOUNT, accountSection, go, HOME } from "../../ui/addresses.js";
import { button, field, submitButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { confirmed, toast } from "../../ui/messages.js";
import { RefusableForm } from "../../ui/refusable-form.js";
import { t } from "../../ui/words.js";
import { nameField, newPasswordField, panel, passwordField } from "./parts.js";

export function signInPage() {
  const forms = [signInForm(), registerForm()];
  const view = () =>
    h(
      ".home",
      h("h1", t("account.overview")),
      currentBan() &&
        panel(
          t("account.bannedGuest"),
          h("p.quiet", t("account.bannedGuestLead")),
          h(".row", signOutButton()),
        ),
      h(
        ".columns",
        forms.map((form) => form()),
      ),
    );
  return { view, title: () => t("account.signIn") };
}

/** False if a guest, who could never come back, chooses to stay. */
async function mayLeave(action) {
  const isGuest = session.player?.isGuest || currentBan();
  return !isGuest || confirmed(t("account.guestLeaves"), action);
}

export function signOutButton() {
  return button(t("account.signOut"), async () => {
    if (!(await mayLeave(t("account.signOut")))) return;
    signOut();
    go(HOME);
  });
}

function guestWarning() {
  const { player } = session;
  return player?.isGuest && h("p.caution", t("account.guestWarning", { name: player.name }));
}

/** Returns the form's view. */
export function signInForm() {
  const submit = async ({ name, password }) => {
    if (!(await mayLeave(t("account.signInAnyway")))) return;
    await signIn(name, password);
    go(HOME);
  };
  const form = new RefusableForm(submit, { UNAUTHENTICATED: "refusal.signIn" });
  return () =>
    form.view(
      ".panel.sign-in",
      h("h2", t("account.signIn")),
      h("p.quiet", t("account.signInLead")),
      guestWarning(),
      nameField(),
      passwordField(t("account.password")),
      [
        submitButton(t("account.signIn")),
        h("a.quiet", { href: accountSection("recover") }, t("recovery.forgot")),
      ],
    );
}

/** Returns the form's view. */
export function registerForm() {
  const form = new RefusableForm(({ name, password }) => register(name, password), {
    INVALID_INPUT: "refusal.nameOrPassword",
  });
  return () =>
    form.view(
      ".panel.register",
      h("h2", t("account.register")),
      h("p.quiet", t("account.registerLead")),
      nameField({ value: session.player?.name }),
      newPasswordField(t("account.password")),
      submitButton(t("account.register")),
    );
}

export function recoveryPage() {
  const submit = async ({ name, code, password }) => {
    if (!(await mayLeave(t("account.signInAnyway")))) return;
    await recover(name, code, password);
    go(ACCOUNT);
    toast(t("recovery.done"));
  };
  const form = new RefusableForm(submit, {
    UNAUTHENTICATED: "refusal.recovery",
    INVALID_INPUT: "refusal.password",
  });
  const code = { name: "code", required: true, autocomplete: "off", spellcheck: "false" };
  const title = () => t("recovery.title");
  const view = () =>
    form.view(
      ".panel.narrow",
      h("h1", title()),
      h("p.quiet", t("recovery.lead")),
      guestWarning(),
      nameField(),
      field(t("recovery.code"), h("input", code)),
      newPasswordField(t("password.new")),
      submitButton(t("recovery.submit")),
    );
  return { view, title };
}
