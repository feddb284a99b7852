// A tournament in words.

import { kindWithId } from "../../games/kinds.js";
import { clockTerms, optionTerms } from "../../table/terms.js";
import { duration, joined, moment, t } from "../../ui/words.js";

const LAST_ROUNDS = ["round.final", "round.semiFinals", "round.quarterFinals"];

export function formatOf({ kind, format, playoff }) {
  return joined([
    t(`${kindWithId(kind).name}.title`),
    t(`format.${format}`),
    playoff && t("tournament.playoff", { count: playoff }),
  ]);
}

export function progressOf(tournament) {
  const { status, startsAt, round, plannedRounds, entrantCount } = tournament;
  return joined([
    status === "RUNNING"
      ? t("tournament.round", { round, rounds: plannedRounds })
      : t(`tournament.${status}`),
    t("tournament.entrants", { count: entrantCount }),
    status === "OPEN" && startsAt && t("tournament.startsAt", { time: moment(startsAt) }),
  ]);
}

export function gameTermsOf({ kind, table, carcassonneRules, presetOrder, breakSeconds }) {
  return joined([
    t("tournament.seats", { count: table.seats }),
    t(table.rated ? "terms.rated" : "terms.casual"),
    ...clockTerms(table),
    ...optionTerms(kindWithId(kind), carcassonneRules),
    presetOrder && t("terms.preset"),
    breakSeconds && t("tournament.break", { time: duration(breakSeconds) }),
  ]);
}

/** Only tables of two halve the field, as the names of the last rounds suppose. */
export function knockoutRoundName({ plannedRounds, table }, round) {
  const words = LAST_ROUNDS.slice(0, table.seats === 2 ? undefined : 1)[plannedRounds - round];
  return words ? t(words) : t("round.number", { round });
}
