// One game on the first page, with each way into it.

import { rulesFrom } from "../games/kinds.js";
import { newTablePage, passAndPlayPage } from "../ui/addresses.js";
import { button, checkbox, fieldsOf, form, skillSelect, submitButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { becomePlayer } from "../ui/newcomer.js";
import { t } from "../ui/words.js";
import { quickMatchClock } from "./inbox/quick-match.js";
import { openTable, seatBot } from "./new-table/opening.js";

/** The skill and the ticked rules are remembered for each game, as the fields of its form. */
const keyOf = (kind) => `meeplehall.choice.${kind.name}`;
const choiceFor = (kind) => JSON.parse(localStorage.getItem(keyOf(kind))) ?? {};
const remember = (kind, fields) => localStorage.setItem(keyOf(kind), JSON.stringify(fields));

export function gameBox(kind, inbox) {
  const title = t(`${kind.name}.title`);
  const choice = choiceFor(kind);
  const ticked = kind.options.filter((option) => option in choice);
  const optionBox = (option) =>
    checkbox(option, t(`option.${option}`), { ".checked": option in choice });
  const quickMatch = async () => {
    await becomePlayer();
    await inbox.quickMatch.start(kind, rulesFrom(kind, choice));
  };
  return h(
    "section.panel.game-box",
    { "aria-label": title, onchange: ({ target }) => remember(kind, fieldsOf(target.form)) },
    h(`.cover.${kind.name}-cover`, { "aria-hidden": true }, kind.cover()),
    h("h2", title),
    h("p.quiet", t(`${kind.name}.blurb`)),
    form(
      ".against-bot",
      (fields) => playBot(kind, fields),
      kind.options.length > 0 && h(".options", kind.options.map(optionBox)),
      h(".row.fill", submitButton(t("home.playBot")), skillSelect(choice.skill)),
    ),
    h(
      ".row.fill",
      h("a.button", { href: newTablePage(kind, ticked) }, t("home.newTable")),
      h("a.button", { href: passAndPlayPage(kind, ticked) }, t("pass.title")),
    ),
    h(
      ".row.fill",
      button(t("home.quickMatch"), quickMatch),
      h("small", t("terms.rated"), " · ", quickMatchClock()),
    ),
  );
}

function playBot(kind, fields) {
  const table = { visibility: "UNLISTED", firstSeat: 0, chat: false };
  return openTable(kind, table, fields, (gameId) => seatBot(gameId, Number(fields.skill)));
}
