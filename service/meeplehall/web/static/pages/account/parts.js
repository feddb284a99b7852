// What the account's sections are made of. The fields are marked for password managers.

import { session } from "../../api/session.js";
import { button, field } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { t } from "../../ui/words.js";

export function panel(title, ...children) {
  return h("section.panel", { "aria-label": title }, h("h2", title), ...children);
}

export function nameField(props) {
  const input = { name: "name", required: true, autocomplete: "username", ...props };
  return field(
    t("account.name"),
    h("input", { autocapitalize: "none", spellcheck: "false", ...input }),
  );
}

/** Tells a password manager whose password a form without a name is about. */
export const hiddenName = () =>
  h("input", { hidden: true, autocomplete: "username", value: session.player?.name });

export function passwordField(label, name = "password") {
  const input = { name, type: "password", required: true, autocomplete: "current-password" };
  return field(label, h("input", input));
}

export function newPasswordField(label) {
  const input = { name: "password", type: "password", autocomplete: "new-password" };
  const limits = { required: true, minlength: 8, placeholder: t("account.passwordRule") };
  return field(label, h("input", { ...input, ...limits }));
}

/** A secret that the server will not tell again. It takes the focus as it appears. */
export function shownOnce(label, secret, advice, onDone) {
  let shown;
  const created = (element) => (shown = element).focus();
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(secret);
      toast(t("secret.copied"));
    } catch {
      getSelection().selectAllChildren(shown); // A page without HTTPS has no clipboard.
      toast(t("secret.selected"));
    }
  };
  return h(
    ".secret",
    { key: secret, role: "group", "aria-label": label },
    h("b", label),
    h("code", { tabindex: -1, created, translate: "no" }, secret),
    h("p", advice),
    h(".row", button(t("secret.copy"), copy, { primary: true }), button(t("secret.done"), onDone)),
  );
}
