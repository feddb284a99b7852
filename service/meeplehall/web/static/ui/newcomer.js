// A visitor becomes a guest at the first thing that needs a player, under a name that is offered.

import { ensureSignedIn } from "../api/account.js";
import { session } from "../api/session.js";
import { field } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./words.js";

const NUMBER = 1000 + Math.floor(Math.random() * 9000);

let typedName = "";

const offeredName = () => t("guest.name", { number: NUMBER });

export const becomePlayer = () => ensureSignedIn(typedName.trim() || offeredName());

export function guestNameField() {
  if (session.token) return null;
  return field(
    t("guest.playAs"),
    h("input", {
      value: typedName,
      placeholder: offeredName(),
      maxlength: 40,
      autocomplete: "nickname",
      oninput: (event) => (typedName = event.target.value),
    }),
  );
}
