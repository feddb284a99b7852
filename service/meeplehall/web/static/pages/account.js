// The player's own pages. Each section is a page in its own right, which this one frames.

import { session } from "../api/session.js";
import { accountSection } from "../ui/addresses.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { blocksSection } from "./account/blocks.js";
import { botsSection } from "./account/bots.js";
import { dataSection } from "./account/data.js";
import { overviewSection } from "./account/overview.js";
import { securitySection } from "./account/security.js";
import { recoveryPage, signInPage } from "./account/signing-in.js";
import { friendsSection } from "./friends/section.js";

const SECTIONS = new Map([
  ["overview", overviewSection],
  ["friends", friendsSection],
  ["blocks", blocksSection],
  ["security", securitySection],
  ["bots", botsSection],
  ["data", dataSection],
]);

export function accountPage({ signal, path: [asked, ...path] }) {
  if (asked === "recover") return recoveryPage();
  if (!session.token && asked !== "friends") return signInPage();

  const name = SECTIONS.has(asked) ? asked : "overview";
  const section = SECTIONS.get(name)({ signal, path });
  const title = () => t(`account.${name}`);
  const view = () =>
    h(".account", h("h1", title()), session.token && menu(name), h(".sections", section.view()));
  return { view, title };
}

function menu(current) {
  const link = (name) =>
    h(
      "a",
      { href: accountSection(name), "aria-current": name === current && "page" },
      t(`account.${name}`),
    );
  return h("nav", { "aria-label": t("account.overview") }, Array.from(SECTIONS.keys(), link));
}
