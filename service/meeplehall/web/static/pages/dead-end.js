import { HOME } from "../ui/addresses.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/words.js";

/** In place of a page that has nothing to offer: why, and the way back. */
export function deadEnd(title, why) {
  return h(
    "section.panel.narrow",
    h("h1", title),
    why && h("p.quiet", why),
    h("a.button.primary", { href: HOME }, t("missing.home")),
  );
}
