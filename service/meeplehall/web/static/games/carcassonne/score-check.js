// Where a score comes from: which feature the board shows, and its sum in words.

import { seatName } from "../../table/seats.js";
import { iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { pawn } from "../../ui/icons.js";
import { listOf, t } from "../../ui/words.js";
import { claimedFeatures, completeCities, scoredFeature } from "./features.js";
import { squareId } from "./tiles.js";

export class ScoreCheck {
  /** The feature on show, if any. */
  feature = null;

  #table;
  /** What can be gone through: each a scoring `event`, or the `square` of a figure. */
  #subjects = [];
  #place = 0;
  #openings = 0;

  constructor(table) {
    this.#table = table;
  }

  /** Changes when another feature is asked for. */
  get key() {
    return this.#subjects[this.#place];
  }

  showScorings(events) {
    this.#open(events.map((event) => ({ event })));
  }

  /** The feature under the figure on this tile, and then those of all other figures. */
  showFigure(tile) {
    const features = claimedFeatures(this.#table.game.board);
    const place = features.findIndex(({ figures }) => figures.includes(tile));
    const subjects = features.map(({ figures }) => ({ square: squareId(figures[0]) }));
    this.#open(subjects, Math.max(place, 0));
  }

  #open(subjects, place = 0) {
    this.#subjects = subjects;
    this.#place = place;
    this.#openings++;
  }

  close() {
    this.#open([]);
  }

  /** With nothing on show, it begins with the first figure. */
  step(step) {
    const { length } = this.#subjects;
    if (length) this.#place = (this.#place + step + length) % length;
    else this.showFigure();
  }

  /** Follows the game, and closes once the figure has left or the scoring is taken back. */
  refresh() {
    this.feature = (this.key && this.#find(this.key)) ?? null;
    if (!this.feature) this.close();
  }

  #find({ event, square }) {
    const table = this.#table;
    if (event) return table.events.includes(event) ? scoredFeature(event, table) : null;
    return claimedFeatures(table.game.board).find(({ figures }) =>
      figures.some((tile) => squareId(tile) === square),
    );
  }

  view() {
    const { feature } = this;
    if (!feature) return null;
    const { game } = this.#table;
    const { event } = this.key;
    const isFinal = event ? event.final : Boolean(game.result);
    const title = isFinal ? "check.final" : event ? "check.scored" : "check.standing";
    const notes = notesOn(feature, game);
    const { length } = this.#subjects;
    return h(
      "section.panel.score-check",
      { key: this.#openings, "aria-label": t("check.title"), tabindex: -1, created: showBoard },
      h(
        ".sums",
        { "aria-live": "polite" },
        h(
          "h2",
          t(title, { feature: t(`feature.${feature.kind}`) }),
          length > 1 && h("span.quiet", ` ${this.#place + 1}/${length}`),
        ),
        feature.payments.map((payment) => sumLine(feature, payment, game)),
        notes.length > 0 && h("small", notes.join(" ")),
      ),
      h(
        ".steps",
        length > 1 && [
          iconButton("back", t("check.previous"), () => this.step(-1)),
          iconButton("forward", t("check.next"), () => this.step(1)),
        ],
        iconButton("close", t("check.close"), () => this.close()),
      ),
    );
  }
}

/** On a phone, the log and the score sheet are a screen away from it. */
const showBoard = (sum) => sum.parentElement.scrollIntoView({ block: "nearest" });

function sumLine(feature, { owners, rate, points }, game) {
  const names = listOf(owners.map((seat) => seatName(game, seat)));
  return h(
    "p.sum",
    owners.map((seat) => pawn(seat)),
    t("check.sum", { names, counted: counted(feature), rate, points }),
  );
}

function counted(feature) {
  const { kind, tiles, shields } = feature;
  if (kind === "FIELD") return t("carcassonne.cities", { count: completeCities(feature).length });
  const words = t("carcassonne.tiles", { count: tiles.length });
  return shields ? `(${words} + ${t("carcassonne.shields", { count: shields })})` : words;
}

/** Why the rate is what it is, what does not count, and who had too few figures. */
function notesOn({ kind, isComplete, inn, cathedral, cities, claims, payments }, game) {
  const mark = (inn && "inn") || (cathedral && "cathedral") || (kind === "CITY" && "city");
  const unfinished = cities.filter((city) => !city.isComplete).length;
  const strengths = claims.map(({ seat, strength }) => `${seatName(game, seat)} ${strength}`);
  return [
    mark && t(`check.${mark}.${isComplete ? "complete" : "unfinished"}`),
    payments.some(({ pig }) => pig) && t("check.pig"),
    unfinished > 0 && t("check.openCities", { count: unfinished }),
    claims.length > 1 && t("check.contested", { strengths: strengths.join(", ") }),
  ].filter(Boolean);
}
