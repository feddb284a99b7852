// The recovery code, the password, and the devices that are signed in.

import { query } from "../../api/client.js";
import { queryAs } from "../../api/http.js";
import { PagedList } from "../../api/paged-list.js";
import { session } from "../../api/session.js";
import { ACCOUNT } from "../../ui/addresses.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { confirmed, toast } from "../../ui/messages.js";
import { RefusableForm } from "../../ui/refusable-form.js";
import { moment, t } from "../../ui/words.js";
import { listOfPages } from "../listings.js";
import { hiddenName, newPasswordField, panel, passwordField, shownOnce } from "./parts.js";

const CAUSES = { FORBIDDEN: "refusal.wrongPassword", INVALID_INPUT: "refusal.password" };

export function securitySection() {
  const tokens = new PagedList("MyTokens");
  const recovery = { hasCode: null, newCode: null };
  tokens.reload();
  query("HasRecoveryCode").then((answer) => (recovery.hasCode = answer));

  const codeForm = new RefusableForm(async ({ password }) => {
    const { code } = await queryAs(session.token, "CreateRecoveryCode", { password });
    Object.assign(recovery, { hasCode: true, newCode: code });
  }, CAUSES);

  const passwordForm = new RefusableForm(async ({ old, password }, element) => {
    await queryAs(session.token, "ChangePassword", { old, password });
    element.reset();
    Object.assign(recovery, { hasCode: false, newCode: null });
    toast(t("password.done"));
    await tokens.reload();
  }, CAUSES);

  const view = () => [
    session.player.isGuest
      ? guestPanel()
      : [recoveryPanel(codeForm, recovery), passwordPanel(passwordForm)],
    panel(
      t("devices.title"),
      listOfPages(tokens, (token) => deviceRow(token, tokens)),
    ),
  ];
  return { view };
}

function guestPanel() {
  const link = h("a.button.primary", { href: ACCOUNT }, t("account.register"));
  return panel(t("account.password"), h("p.quiet", t("password.guest")), h(".row", link));
}

function recoveryPanel(form, recovery) {
  const { hasCode, newCode } = recovery;
  const hide = () => (recovery.newCode = null);
  return panel(
    t("recovery.code"),
    newCode
      ? shownOnce(t("recovery.yours"), newCode, t("recovery.keep"), hide)
      : form.view(
          ".stack",
          hasCode === false && h("p.caution", t("recovery.none")),
          hasCode && h("p.quiet", t("recovery.has")),
          hiddenName(),
          passwordField(t("account.password")),
          h(
            ".row",
            h(
              "button.button",
              { class: { primary: !hasCode } },
              t(hasCode ? "recovery.replace" : "recovery.get"),
            ),
          ),
        ),
  );
}

function passwordPanel(form) {
  return panel(
    t("password.title"),
    form.view(
      ".stack",
      h("p.quiet", t("password.lead")),
      hiddenName(),
      h(".fields", passwordField(t("password.old"), "old"), newPasswordField(t("password.new"))),
      h(".row", h("button.button", t("password.title"))),
    ),
  );
}

function deviceRow({ id, device, createdAt, lastUsedAt, isCurrent }, tokens) {
  const name = device ?? t("devices.unnamed");
  const signOut = async () => {
    if (!(await confirmed(t("devices.ask", { name }), t("account.signOut")))) return;
    await query("RevokeToken", { tokenId: id }).finally(() => tokens.reload());
  };
  return h(
    "li",
    { key: id },
    h(
      "div",
      h("b", name),
      h("small", t("devices.since", { time: moment(createdAt) })),
      !isCurrent && h("small", t("devices.used", { time: moment(lastUsedAt) })),
    ),
    isCurrent ? h("span.tag", t("devices.current")) : button(t("account.signOut"), signOut),
  );
}
