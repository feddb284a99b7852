import { HOME } from "../ui/addresses.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/words.js";

export function missingGame() {
  return h(
    "section.panel.narrow",
    h("h1", t("missing.title")),
    h("p.quiet", t("missing.why")),
    h("a.button.primary", { href: HOME }, t("missing.home")),
  );
}
