// How a game is played.

import { kindOf } from "../games/kinds.js";
import { h } from "../ui/dom.js";
import { duration, joined, t } from "../ui/words.js";

const optionsOf = (kind, rules) => kind.options.filter((option) => rules[option]);

/** The rules that are switched on, as a list of terms. */
export const optionTerms = (kind, rules) =>
  optionsOf(kind, rules).map((option) => t(`option.${option}`));

/** A table's clock and what happens when it runs out, as a list of terms. */
export function clockTerms({ turnSeconds, bankSeconds, onTimeout }) {
  const terms = [
    turnSeconds && t("terms.clock", { time: duration(turnSeconds) }),
    bankSeconds &&
      t(turnSeconds ? "terms.bank" : "terms.bankOnly", { time: duration(bankSeconds) }),
    (turnSeconds || bankSeconds) && t(onTimeout === "FORFEIT" ? "terms.forfeit" : "terms.standIn"),
  ];
  return terms.filter(Boolean);
}

export function termsOf(game) {
  const { seats, rated } = game.table;
  const terms = [
    t("terms.seats", { taken: game.seats.length, seats }),
    t(rated ? "terms.rated" : "terms.casual"),
    ...clockTerms(game.table),
    ...optionTerms(kindOf(game), game.rules),
    game.presetOrder && t("terms.preset"),
  ];
  return joined(terms);
}

/** What a player should not forget while playing, short enough to stand beside the clock. */
export function stakesOf(game) {
  const { rated, turnSeconds, bankSeconds, onTimeout } = game.table;
  const isTimed = (turnSeconds || bankSeconds) && ["WAITING", "PLAYING"].includes(game.status);
  const stakes = [
    t(rated ? "terms.rated" : game.isPractice ? "terms.practice" : "terms.casual"),
    t(isTimed ? `stakes.${onTimeout}` : `${kindOf(game).name}.title`),
  ];
  return joined(stakes);
}

export function rulesPanel(game) {
  const paragraphs = [
    ...t(`${kindOf(game).name}.rules`).split("\n"),
    ...optionsOf(kindOf(game), game.rules).map((option) => t(`option.${option}.about`)),
  ];
  return h(
    "details.panel.rules",
    h("summary", t("terms.howToPlay")),
    paragraphs.map((text) => h("p", text)),
    h("small", termsOf(game)),
  );
}
