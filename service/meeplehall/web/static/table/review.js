// What each turn of a replay cost, against the best that a strong bot finds.

import { session } from "../api/session.js";
import { kindOf } from "../games/kinds.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { becomePlayer } from "../ui/newcomer.js";
import { phrase, t } from "../ui/words.js";
import { seatName } from "./seats.js";

/** Each grade, and the cost in points up to which a turn gets it. */
const GRADES = Object.entries({ best: 0, good: 1, doubtful: 3, mistake: Infinity });

export function reviewPanel(replay) {
  return h(
    "section.panel.review",
    { "aria-label": t("review.title") },
    h("h2", t("review.title")),
    replay.verdicts ? [chart(replay), verdict(replay), totals(replay)] : offer(replay),
  );
}

function offer(replay) {
  if (replay.isReviewing) return h("p.loading", t("review.working"));
  // Signing in opens the page anew, and it then asks by itself.
  return button(t("review.ask"), () => (session.token ? replay.review() : becomePlayer()));
}

/** A bar for each turn, as high as its cost. It is a shortcut: the slider reaches them all. */
function chart(replay) {
  const worst = Math.max(3, ...Array.from(replay.verdicts.values(), (turn) => turn.cost));
  const bar = (step, place) => {
    const turn = replay.verdicts.get(step.first);
    return h(`span.bar.seat-${turn?.seat}`, {
      class: { current: place === replay.place },
      style: { "--height": (turn?.cost ?? 0) / worst },
      title: turn && seatName(replay.game, turn.seat),
      onclick: () => replay.show(place),
    });
  };
  return h(".chart", { "aria-hidden": true }, replay.steps.map(bar));
}

function verdict({ game, verdict: turn, betterMove }) {
  if (!turn) return h(".verdict", h("p.quiet", t("review.pick")));
  const [grade] = GRADES.find(([, most]) => turn.cost <= most);
  const about = betterMove && {
    cost: Math.max(turn.cost, 0.1).toFixed(1),
    move: kindOf(game).describeMove(betterMove),
  };
  return h(
    ".verdict",
    { "aria-live": "polite" },
    h("p", h(`b.grade.${grade}`, t(`review.${grade}`)), " ", seatName(game, turn.seat)),
    about && h("p", phrase("review.better", about)),
  );
}

function totals({ game, verdicts }) {
  const line = ({ index }) => {
    const costs = [...verdicts.values()]
      .filter((turn) => turn.seat === index)
      .map((turn) => turn.cost);
    const mean = costs.reduce((sum, cost) => sum + cost, 0) / (costs.length || 1);
    return h("small", t("review.mean", { name: seatName(game, index), cost: mean.toFixed(1) }));
  };
  return h("div", game.seats.map(line));
}
