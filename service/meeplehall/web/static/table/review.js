// What each turn of a replay cost, against the best that a strong bot finds.

import { kindOf } from "../games/kinds.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon, pawn } from "../ui/icons.js";
import { phrase, t } from "../ui/words.js";
import { moverName, seatName } from "./seats.js";

/** Each grade, and the cost in points up to which a turn gets it. */
const GRADES = Object.entries({ best: 0, good: 1, doubtful: 3, mistake: Infinity });

const MOST_LISTED = 5;

const gradeOf = ({ cost }) => GRADES.find(([, most]) => cost <= most)[0];

/** A turn that cost anything never reads as 0.0. */
const costOf = ({ cost }) => Math.max(cost, 0.1).toFixed(1);

export function reviewPanel(replay) {
  return h(
    "section.panel.review",
    { "aria-label": t("review.title") },
    h("h2", t("review.title")),
    replay.verdicts ? [chart(replay), costliest(replay), totals(replay)] : offer(replay),
  );
}

function offer(replay) {
  if (replay.isReviewing) return h("p.loading", t("review.working"));
  return button(t("review.ask"), () => replay.review());
}

/** A bar for each turn, as high as its cost. It is a shortcut: the slider reaches them all. */
function chart(replay) {
  const worst = Math.max(3, ...Array.from(replay.verdicts.values(), (turn) => turn.cost));
  const bar = (step, place) => {
    const turn = replay.verdicts.get(step.first);
    return h(`span.bar.seat-${turn?.seat}`, {
      class: { current: place === replay.place },
      style: { "--height": (turn?.cost ?? 0) / worst },
      title: turn && moverName(replay.game, turn),
      onclick: () => replay.show(place),
    });
  };
  return h(".chart", { "aria-hidden": true }, replay.steps.map(bar));
}

function costliest(replay) {
  const turns = replay.steps
    .map((step, place) => ({ place, ...replay.verdicts.get(step.first) }))
    .filter(({ cost }) => cost > 0)
    .sort((a, b) => b.cost - a.cost)
    .slice(0, MOST_LISTED);
  const entry = (turn) => {
    const { place, seat } = turn;
    const onclick = () => {
      replay.show(place, "played");
      scrollTo(0, 0); // On a phone, the list is below the board.
    };
    return h(
      "li",
      h(
        "button",
        { onclick, "aria-current": place === replay.place },
        pawn(seat),
        h("span", t("review.entry", { turn: place, name: moverName(replay.game, turn) })),
        h(`b.grade.${gradeOf(turn)}`, `−${costOf(turn)}`),
      ),
    );
  };
  return turns.length > 0 && [h("h3", t("review.costliest")), h("ol.costliest", turns.map(entry))];
}

/** Above the board. Its height stays the same from turn to turn, so the board holds still. */
export function verdictBar(replay) {
  const { game, verdict: turn, verdicts, isReviewing } = replay;
  if (!verdicts && !isReviewing) return null;
  const bar = (words, controls) =>
    h(".panel.verdict", h("p", { "aria-live": "polite" }, words), controls);
  if (!turn) return bar(h("span.quiet", t(verdicts ? "review.pick" : "review.working")));

  const [kind, grade] = [kindOf(game), gradeOf(turn)];
  const heading = [
    h(`b.grade.${grade}`, t(`review.${grade}`)),
    ` ${moverName(game, turn)} `,
    kind.describePlayed?.(turn.played),
  ];
  if (turn.cost === 0) return bar(heading);
  const about = { cost: costOf(turn), move: kind.describeMove(turn.best, turn.played) };
  return bar([heading, " ", h("span.advice", phrase("review.better", about))], sideSwitch(replay));
}

function sideSwitch(replay) {
  const option = (side, label) =>
    button(label, () => replay.show(replay.place, side), {
      "aria-pressed": (replay.side ?? "played") === side,
      disabled: replay.verdict !== replay.verdicts.get(replay.steps[replay.place].first),
    });
  return h(
    ".sides",
    { role: "group", "aria-label": t("review.side") },
    option("played", t("review.played")),
    option("best", [icon("hint"), t("review.showBetter")]),
  );
}

/** A player answers only for the turns that it made itself. */
function totals({ game, verdicts }) {
  const line = ({ index }) => {
    const costs = [...verdicts.values()]
      .filter((turn) => turn.seat === index && !turn.isByStandIn)
      .map((turn) => turn.cost);
    if (!costs.length) return null;
    const mean = costs.reduce((sum, cost) => sum + cost, 0) / costs.length;
    return h("small", t("review.mean", { name: seatName(game, index), cost: mean.toFixed(1) }));
  };
  return h("div", game.seats.map(line));
}
