// The tournaments that the player has a part in, and the public ones.

import { PagedList } from "../../api/paged-list.js";
import { poll } from "../../api/refreshing.js";
import { session } from "../../api/session.js";
import { NEW_TOURNAMENT, tournamentPage } from "../../ui/addresses.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { listOfPages, titledPart } from "../listings.js";
import { formatOf, progressOf } from "./terms.js";

export function tournamentsPage({ signal }) {
  const mine = session.token && new PagedList("MyTournaments");
  const lists = ["OPEN", "RUNNING", "FINISHED"].map((status) => [
    `tournaments.${status}`,
    new PagedList("Tournaments", { status }),
  ]);
  if (mine) poll(15, signal, () => mine.reload());
  for (const [, list] of lists) poll(15, signal, () => list.reload());

  const title = () => t("tournaments.title");
  const view = () =>
    h(
      "section.panel.narrow.wider",
      h(
        ".row.spread",
        h("h1", title()),
        h("a.button", { href: NEW_TOURNAMENT }, t("tournaments.organise")),
      ),
      mine?.nodes?.length > 0 && section("tournaments.mine", mine),
      lists.map(([words, list]) => section(words, list)),
    );
  return { view, title };
}

function section(words, list) {
  return titledPart(t(words), listOfPages(list, listing, t("tournaments.none")));
}

function listing(tournament) {
  const { id, name } = tournament;
  return h(
    "li",
    { key: id },
    h("div", h("b", name), h("small", formatOf(tournament)), h("small", progressOf(tournament))),
    h(
      "a.button",
      { href: tournamentPage(id), "aria-label": `${t("tournaments.view")}: ${name}` },
      t("tournaments.view"),
    ),
  );
}
