// The best people, or bots, at one game. Any of them can be challenged from here.

import { mutate } from "../api/client.js";
import { PagedList } from "../api/paged-list.js";
import { session } from "../api/session.js";
import { kindNamed, KINDS } from "../games/kinds.js";
import { gamePage, go, leadersPage } from "../ui/addresses.js";
import { button, loading, moreButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { nameOf, t } from "../ui/words.js";
import { becomePlayer } from "../ui/newcomer.js";

export function leaderboardPage({ path: [name, who] }) {
  const kind = kindNamed(name);
  const standings = new PagedList("Leaderboard", { kind: kind.id, bots: who === "bots" });
  standings.reload();

  const title = () => t("leaders.title");
  const view = () =>
    h(
      "section.panel.narrow.wider",
      h("h1", title()),
      h(
        ".row.spread",
        tabs(KINDS.map((each) => [leadersPage(each, who), t(`${each.name}.title`)])),
        tabs(["people", "bots"].map((each) => [leadersPage(kind, each), t(`leaders.${each}`)])),
      ),
      standings.nodes ? ranking(kind, standings.nodes) : loading(),
      moreButton(standings),
    );
  return { view, title };
}

function tabs(links) {
  const tab = ([href, label]) => h("a", { href, "aria-current": href === location.hash }, label);
  return h("nav.tabs", links.map(tab));
}

function ranking(kind, standings) {
  if (!standings.length) return h("p.quiet", t("leaders.none"));
  const headings = ["rank", "player", "rating", "games"].map((key) => h("th", t(`leaders.${key}`)));
  const row = ({ rank, player, rating }) =>
    h(
      "tr",
      h("td", rank),
      h("th", { scope: "row" }, nameOf(player)),
      h("td", rating.ordinal.toFixed(1)),
      h("td", rating.games),
      h(
        "td",
        player.id !== session.player?.id &&
          button(t("challenge.send"), () => challenge(kind, player)),
      ),
    );
  return h("table.sheet", h("thead", h("tr", headings, h("td"))), h("tbody", standings.map(row)));
}

async function challenge(kind, player) {
  await becomePlayer();
  const { game } = await mutate(kind.operations.create, { table: { visibility: "UNLISTED" } });
  if (player.botLevel) await mutate("AddBot", { gameId: game.id, level: player.botLevel });
  else await mutate("Challenge", { gameId: game.id, playerId: player.id });
  go(gamePage(game.id));
}
