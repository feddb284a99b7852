// A tournament's standings, rounds and bracket. Only the one on show is read as it changes.

import { PagedList } from "../../api/paged-list.js";
import { select } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { pagesOf } from "../listings.js";
import { bracket, pairingGrid } from "./pairings.js";
import { standingsTable } from "./standings.js";

const TABS = {
  standings: { operation: "TournamentStandings", show: standingsTable },
  pairings: { operation: "TournamentPairings", show: pairingGrid },
  bracket: { operation: "TournamentBracket", show: bracket },
};

/** For a tournament that has been deleted since it was shown. */
const NO_PAGE = { nodes: [], pageInfo: { hasNextPage: false } };

/** Beyond this, a bracket's present round lies pages down. */
const LARGEST_HANDY_BRACKET = 32;

function firstTab({ format, status, round, entrantCount }) {
  if (format !== "KNOCKOUT" || !round) return "standings";
  if (entrantCount <= LARGEST_HANDY_BRACKET) return "bracket";
  return status === "RUNNING" ? "pairings" : "standings";
}

export class Results {
  #tournamentId;
  #tournament;
  #list;
  #tab;
  /** Null follows the present round. */
  #round = null;

  constructor(tournamentId) {
    this.#tournamentId = tournamentId;
  }

  update(tournament) {
    this.#tournament = tournament;
    if (this.#list) this.#list.reload();
    else this.#open(firstTab(tournament));
  }

  #open(tab, round = null) {
    [this.#tab, this.#round] = [tab, round];
    const variables = { tournamentId: this.#tournamentId, round };
    this.#list = new PagedList(TABS[tab].operation, variables, (found) => found?.[tab] ?? NO_PAGE);
    this.#list.reload();
  }

  view() {
    const tournament = this.#tournament;
    const { show } = TABS[this.#tab];
    return h(
      "section.panel",
      { "aria-label": t("results.title") },
      tournament.round
        ? h(".row.spread", this.#tabs(), this.#tab === "pairings" && this.#roundSelect())
        : h("h2", t("results.entrants")),
      pagesOf(
        this.#list,
        (nodes) => show(tournament, nodes, this.#list.hasMore),
        t(`results.${this.#tab}.none`),
      ),
    );
  }

  #tabs() {
    const { format, playoff } = this.#tournament;
    const names = [
      "standings",
      "pairings",
      ...(format === "KNOCKOUT" || playoff ? ["bracket"] : []),
    ];
    const tab = (name) =>
      h(
        "button",
        { "aria-current": name === this.#tab, onclick: () => this.#open(name) },
        t(`results.${name}`),
      );
    return h(".tabs", names.map(tab));
  }

  #roundSelect() {
    const present = this.#tournament.round;
    const rounds = Array.from({ length: present }, (_, index) => present - index);
    const onchange = ({ target }) =>
      this.#open("pairings", Number(target.value) === present ? null : Number(target.value));
    return select(
      { key: present, "aria-label": t("results.round"), onchange },
      rounds.map((round) => [round, t("round.number", { round })]),
      this.#round ?? present,
    );
  }
}
