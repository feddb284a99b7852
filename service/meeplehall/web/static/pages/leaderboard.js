// The best people, or bots, at one game. Any of them can be challenged from here.

import { PagedList } from "../api/paged-list.js";
import { session } from "../api/session.js";
import { kindNamed, KINDS } from "../games/kinds.js";
import { challengePage, leadersPage } from "../ui/addresses.js";
import { h } from "../ui/dom.js";
import { playerLink } from "../ui/players.js";
import { t } from "../ui/words.js";
import { pagesOf, rankHeading, tabs, titledPart } from "./listings.js";

export function leaderboardPage({ path: [name, who] }) {
  const kind = kindNamed(name);
  const [established, everyone] = [true, false].map((established) => {
    const list = new PagedList("Leaderboard", { kind: kind.id, bots: who === "bots", established });
    list.reload();
    return list;
  });

  const section = (list, words, about = "about") =>
    titledPart(
      t(words),
      h("p.quiet", t(`${words}.${about}`)),
      pagesOf(list, (standings) => ranking(kind, standings), t(`${words}.none`)),
    );
  const title = () => t("leaders.title");
  const view = () => {
    const games = KINDS.map((each) => [leadersPage(each, who), t(`${each.name}.title`)]);
    const groups = ["people", "bots"].map((each) => [
      leadersPage(kind, each),
      t(`leaders.${each}`),
    ]);
    return h(
      "section.panel.narrow.wider",
      h("h1", title()),
      h(".row.spread", tabs(games, leadersPage(kind, who)), tabs(groups, leadersPage(kind, who))),
      section(established, "leaders.established", who === "bots" ? "aboutBots" : "about"),
      section(everyone, "leaders.everyone"),
    );
  };
  return { view, title };
}

function ranking(kind, standings) {
  const headings = [rankHeading(), h("th", t("leaders.player")), h("th", t("leaders.rating"))];
  const row = ({ rank, player, rating }) => {
    const isMine = player.id === session.player?.id;
    const notes = [
      t("leaders.gameCount", { count: rating.games }),
      rating.isProvisional && ` · ${t("leaders.provisional")}`,
    ];
    return h(
      "tr",
      { key: player.id, class: { mine: isMine } },
      h("td", rank),
      h("th", { scope: "row" }, playerLink(player), h("small", notes)),
      h(
        "td",
        h(
          ".rating",
          !isMine && h("a.button", { href: challengePage(player.id, kind) }, t("challenge.send")),
          h("b", rating.ordinal.toFixed(1)),
        ),
      ),
    );
  };
  return h("table.sheet.ranking", h("thead", h("tr", headings)), h("tbody", standings.map(row)));
}
