// Cards, large and small. Each colour has a symbol of its own.

import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { t } from "../../ui/words.js";

export const COLORS = ["RED", "BLUE", "PURPLE", "GREEN", "GREY", "ORANGE"];

export const cardId = ({ color, value }) => `${color}-${value}`;

export const cardName = ({ color, value }) => `${t(`color.${color}`)} ${value}`;

export const includes = (cards, card) => cards.some((other) => cardId(other) === cardId(card));

export function sorted(cards) {
  const place = (card) => COLORS.indexOf(card.color);
  return cards.toSorted((a, b) => place(a) - place(b) || a.value - b.value);
}

export function cardFace({ color, value }) {
  return [h("b.value", value), h("span.emblem", icon(color)), h("span.corner", value)];
}

/** Cards small enough for a line of text. */
export function chips(cards) {
  const chip = (card) =>
    h(
      `span.chip.${card.color}`,
      { role: "img", "aria-label": cardName(card) },
      icon(card.color),
      card.value,
    );
  return cards.map(chip);
}
