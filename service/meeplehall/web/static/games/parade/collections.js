// The cards in front of each seat, in piles by colour.

import { seatLabel, seatProps } from "../../table/seats.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { t } from "../../ui/words.js";
import { cardId, COLORS, sorted } from "./cards.js";

/** A seat's piles, and what each would cost if the game ended now. */
function pilesOf(seat, seats) {
  const ofColor = ({ collected }, color) => collected.filter((card) => card.color === color);
  const leadNeeded = seats.length === 2 ? 2 : 0;
  return COLORS.map((color) => {
    const cards = sorted(ofColor(seat, color));
    const rivals = seats
      .filter((other) => other !== seat)
      .map((other) => ofColor(other, color).length);
    const hasMost = cards.length > 0 && cards.length >= Math.max(...rivals) + leadNeeded;
    const points = hasMost ? cards.length : cards.reduce((sum, card) => sum + card.value, 0);
    return { color, cards, hasMost, points };
  });
}

export function collection(table, seat) {
  const piles = pilesOf(seat, table.game.seats);
  const total = piles.reduce((sum, { points }) => sum + points, 0);
  return h(
    "section.seat.collection",
    seatProps(table.game, seat),
    h(
      "header",
      seatLabel(table, seat),
      h("b.points", { "data-count": total }, h("span", t("points", { count: total }))),
    ),
    h("ul.piles", piles.map(pile)),
  );
}

function pile({ color, cards, hasMost, points }) {
  const facts = [
    t(`color.${color}`),
    t("parade.cards", { count: cards.length }),
    t("points", { count: points }),
  ];
  const label = [...facts, ...(hasMost ? [t("parade.hasMost")] : [])].join(", ");
  const stub = (card) =>
    h("span.stub", { key: card.value, "data-glide": cardId(card) }, card.value);
  return h(
    `li.pile.${color}`,
    { class: { empty: !cards.length, leading: hasMost }, "aria-label": label, title: label },
    h(".tally", icon(color), cards.length > 0 && h("span", `×${cards.length}`)),
    h(".stubs", cards.map(stub)),
    hasMost && h("span.crown", icon("crown")),
  );
}
