// Signing in, registering and signing out.

import { register, signIn, signOut } from "../api/account.js";
import { session } from "../api/session.js";
import { go, HOME } from "../ui/addresses.js";
import { button, field, form, submitButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { confirmed, toast } from "../ui/messages.js";
import { t } from "../ui/words.js";

export function accountPage() {
  const view = () => {
    const { player } = session;
    const isRegistered = player && !player.isGuest;
    return h(
      ".home",
      player && profile(player),
      !isRegistered && h(".columns", signInForm(), registerForm(player)),
    );
  };
  return { view, title: () => t("account.title") };
}

function profile(player) {
  const leave = async () => {
    if (player.isGuest && !(await confirmed(t("account.guestLeaves"), t("account.signOut"))))
      return;
    await signOut();
    go(HOME);
  };
  return h(
    "section.panel",
    h("h1", player.name),
    h("p.quiet", t(player.isGuest ? "account.isGuest" : "account.isRegistered")),
    h(".row", button(t("account.signOut"), leave)),
  );
}

function signInForm() {
  const submit = async ({ name, password }) => {
    try {
      await signIn(name, password);
      go(HOME);
    } catch (error) {
      if (error.code !== "UNAUTHENTICATED") throw error;
      toast(t("account.wrongPassword"));
    }
  };
  return form(
    ".panel.sign-in",
    submit,
    h("h2", t("account.signIn")),
    h("p.quiet", t("account.signInLead")),
    credentials("", { autocomplete: "current-password" }),
    submitButton(t("account.signIn")),
  );
}

function registerForm(guest) {
  return form(
    ".panel.register",
    ({ name, password }) => register(name, password),
    h("h2", t("account.register")),
    h("p.quiet", t("account.registerLead")),
    credentials(guest?.name, { autocomplete: "new-password", minlength: 8 }),
    submitButton(t("account.register")),
  );
}

function credentials(value, passwordProps) {
  const name = { name: "name", value, maxlength: 40, autocomplete: "username" };
  const password = { name: "password", type: "password", maxlength: 256, ...passwordProps };
  return [
    field(t("account.name"), h("input", { required: true, ...name })),
    field(t("account.password"), h("input", { required: true, ...password })),
  ];
}
