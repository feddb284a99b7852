// Each seat's score and supply, and the score track.

import { seatLabel, seatProps } from "../../table/seats.js";
import { h } from "../../ui/dom.js";
import { icon, pawn } from "../../ui/icons.js";
import { t } from "../../ui/words.js";

const LAP = 50;

const scoreOf = (game, seat) => game.result?.scoreSheet[seat.index].total ?? seat.score;

export function scoreboard(table) {
  const { game } = table;
  const box = (seat) =>
    h(
      "section.seat.scorer",
      seatProps(game, seat),
      seatLabel(table, seat),
      supply(seat),
      h("b.score", { title: t("points", { count: scoreOf(game, seat) }) }, scoreOf(game, seat)),
    );
  return [h(".scorers", game.seats.map(box)), track(game)];
}

function supply({ meeplesLeft, hasAbbot }) {
  const label = t(hasAbbot ? "carcassonne.supplyAndAbbot" : "carcassonne.supply", {
    count: meeplesLeft,
  });
  return h(
    ".supply",
    { role: "img", "aria-label": label, title: label },
    Array.from({ length: meeplesLeft }, () => icon("MEEPLE")),
    hasAbbot && icon("ABBOT"),
  );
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
