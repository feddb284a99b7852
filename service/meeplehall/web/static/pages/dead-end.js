import { HOME } from "../ui/addresses.js";
import { button, loading } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { explain, t } from "../ui/words.js";

/** In place of a page that has nothing to offer: why, and the way back. */
export function deadEnd(title, why) {
  return h(
    "section.panel.narrow",
    h("h1", title),
    why && h("p.quiet", why),
    h("a.button.primary", { href: HOME }, t("missing.home")),
  );
}

/** A page's view of a Reading: `show(value)` once that has come, and until then why not. */
export const onceRead = (reading, show) => () => {
  if (reading.value !== undefined) return show(reading.value);
  if (!reading.refusal) return loading();
  const retry = button(t("list.retry"), () => reading.reload());
  return h("section.panel.narrow", h("p", explain(reading.refusal)), retry);
};
