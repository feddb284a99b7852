// The links at the top of every page.

import { session } from "../api/session.js";
import { KINDS } from "../games/kinds.js";
import { ACCOUNT, FRIENDS, HOME, leadersPage, TOURNAMENTS, watchPage } from "../ui/addresses.js";
import { select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { chooseLanguage, language, LANGUAGES, t } from "../ui/words.js";

export function masthead() {
  const me = session.player?.name ?? t("account.signIn");
  return h(
    "header.masthead",
    h("a.brand", { href: HOME, "aria-label": "Meeplehall" }, icon("MEEPLE"), h("b", "Meeplehall")),
    h(
      "nav",
      link("a", TOURNAMENTS, /^#\/(new-)?tournament/, "trophy", t("tournaments.title")),
      link("a", watchPage(), /^#\/watch/, "eye", t("listing.watch")),
      link("a", leadersPage(KINDS[0]), /^#\/leaders/, "podium", t("leaders.title")),
      link("a", FRIENDS, /^#\/account\/friends/, "people", t("masthead.friends")),
      link("a.me", ACCOUNT, /^#\/account(?!\/friends)/, "person", me),
      languageMenu(),
    ),
  );
}

function link(selector, href, pages, picture, label) {
  const props = { href, "aria-current": pages.test(location.hash) };
  return h(selector, props, icon(picture), h("span", label));
}

/** The select lies unseen over its label, so that it can be as narrow as the links. */
function languageMenu() {
  const onchange = (event) => chooseLanguage(event.target.value);
  return h(
    ".language",
    icon("globe"),
    h("span", { "aria-hidden": true }, language.toUpperCase()),
    select({ "aria-label": t("language"), onchange }, Object.entries(LANGUAGES), language),
  );
}
