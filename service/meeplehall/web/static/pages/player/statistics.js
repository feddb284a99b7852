// How a player has done at one kind of game.

import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { panel } from "../account/parts.js";

const OUTCOMES = ["wins", "draws", "losses"];

export function statisticsPanel(kind, { rating, establishedRating, statistics }) {
  const { rank, establishedRank, results } = statistics;
  return panel(
    t(`${kind.name}.title`),
    rating.games === 0
      ? h("p.quiet", t("profile.unrated"))
      : h(
          ".ratings",
          !rating.isProvisional &&
            figure("profile.established", establishedRating, establishedRank),
          figure(rating.isProvisional ? "profile.provisional" : "profile.overall", rating, rank),
        ),
    results && tallies(statistics),
  );
}

function figure(key, { ordinal }, rank) {
  const place = rank && ` · ${t("profile.rank", { rank })}`;
  return h("p", h("b", ordinal.toFixed(1)), " ", h("small", t(key), place));
}

function tallies(statistics) {
  const headings = OUTCOMES.map((outcome) => h("th", t(`profile.${outcome}`)));
  const row = (name) =>
    h(
      "tr",
      h("th", { scope: "row" }, t(`profile.${name}`)),
      OUTCOMES.map((outcome) => h("td", statistics[name][outcome])),
    );
  return h(
    "table.sheet",
    h("thead", h("tr", h("td"), headings)),
    h("tbody", row("results"), row("ratedResults")),
  );
}
