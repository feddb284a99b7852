// Where an invite link leads. It takes a press, so that opening a link commits nobody to a game.

import { join } from "../table/joining.js";
import { form, submitButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { guestNameField } from "../ui/newcomer.js";

export function invitationPage({ path: [code = ""] }) {
  const title = () => t("invitation.title");
  const view = () =>
    form(
      ".panel.narrow",
      () => join(code),
      h("h1", title()),
      h("p.code", code),
      guestNameField(),
      submitButton(t("invitation.accept")),
    );
  return { view, title };
}
