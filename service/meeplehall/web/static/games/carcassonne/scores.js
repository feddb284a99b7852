// Each seat's score, supply and goods, and the score track.

import { seatLabel, seatProps } from "../../table/seats.js";
import { h } from "../../ui/dom.js";
import { icon, pawn } from "../../ui/icons.js";
import { listOf, t } from "../../ui/words.js";

const LAP = 50;

/** The figures of which a seat has one, and the field that tells whether it is in the supply. */
const IN_SUPPLY = {
  BIG_MEEPLE: "hasBigMeeple",
  ABBOT: "hasAbbot",
  BUILDER: "hasBuilder",
  PIG: "hasPig",
};

const scoreOf = (game, seat) => game.result?.scoreSheet[seat.index].total ?? seat.score;

export function scoreboard(table) {
  const { game } = table;
  const box = (seat) =>
    h(
      "section.seat.scorer",
      seatProps(game, seat),
      seatLabel(table, seat),
      h(".holdings", supply(seat), game.rules.tradersAndBuilders && goods(seat)),
      h("b.score", { title: t("points", { count: scoreOf(game, seat) }) }, scoreOf(game, seat)),
    );
  return [h(".scorers", game.seats.map(box)), track(game)];
}

function supply(seat) {
  const others = Object.keys(IN_SUPPLY).filter((figure) => seat[IN_SUPPLY[figure]]);
  const figures = [
    t("carcassonne.meeples", { count: seat.meeplesLeft }),
    ...others.map((figure) => t(`figure.${figure}`)),
  ];
  const label = t("carcassonne.supply", { figures: listOf(figures) });
  return h(
    ".supply",
    { role: "img", "aria-label": label, title: label },
    h(
      "span.each",
      Array.from({ length: seat.meeplesLeft }, () => icon("MEEPLE")),
    ),
    h("span.counted", icon("MEEPLE"), seat.meeplesLeft),
    others.map(icon),
  );
}

function goods(seat) {
  const held = ([name, count]) => {
    const kind = name.toUpperCase();
    const label = t("carcassonne.held", { goods: t(`goods.${kind}`), count });
    const props = { role: "img", "aria-label": label, title: label, class: { quiet: !count } };
    return h("span", props, icon(kind), count);
  };
  return h(".goods", Object.entries(seat.goods).map(held));
}

/** It repeats the scores above it, so screen readers are spared it. */
function track(game) {
  const runner = (seat) => {
    const score = scoreOf(game, seat);
    const laps = Math.floor(score / LAP);
    const sharers = game.seats
      .slice(0, seat.index)
      .filter((other) => scoreOf(game, other) % LAP === score % LAP);
    const style = { "--step": score % LAP, "--behind": sharers.length };
    return h(".runner", { style }, pawn(seat.index), laps > 0 && h("small", `+${laps * LAP}`));
  };
  const steps = Array.from({ length: LAP }, (_, step) => h("span", step % 5 === 0 && step));
  return h(".track", { "aria-hidden": true }, steps, game.seats.map(runner));
}
