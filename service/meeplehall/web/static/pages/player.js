// A player's profile: how it has done, its public games, and what the visitor can do about it.

import { allPages } from "../api/all-pages.js";
import { query } from "../api/client.js";
import { friendshipWith } from "../api/friends.js";
import { PagedList } from "../api/paged-list.js";
import { Reading } from "../api/reading.js";
import { session } from "../api/session.js";
import { KINDS } from "../games/kinds.js";
import { ACCOUNT, challengePage } from "../ui/addresses.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { playerName } from "../ui/players.js";
import { askToBlock, ReportDialog, unblock } from "../ui/safety.js";
import { nameOf, t } from "../ui/words.js";
import { panel } from "./account/parts.js";
import { deadEnd, onceRead } from "./dead-end.js";
import { friendButtons, friendNote } from "./friends/actions.js";
import { listOfPages, watchListing } from "./listings.js";
import { statisticsPanel } from "./player/statistics.js";

export function playerPage({ path: [playerId = ""] }) {
  const games = new PagedList("PlayerGames", { playerId });
  const reading = new Reading(() => readProfile(playerId));
  const reporting = new ReportDialog(() => (reading.value.isBlocked = true));
  reading.reload();
  games.reload();

  function show(profile) {
    const { player, statistics } = profile;
    if (!player) return deadEnd(t("profile.missing"), t("profile.missingWhy"));
    return h(
      ".home.profile",
      h(
        "section.panel",
        h("div", h("h1", playerName(player)), h("p.quiet", t(`profile.${sortOf(player)}`))),
        profile.isBlocked
          ? h("p.caution", t("block.isBlocked"))
          : friendNote(friendshipWith(player)),
        h(".row", actions(profile, reporting)),
      ),
      h(
        ".columns",
        KINDS.map((kind, index) => statisticsPanel(kind, statistics[index])),
      ),
      !player.botLevel &&
        panel(t("profile.games"), listOfPages(games, watchListing, t("profile.noGames"))),
      reporting.view(),
    );
  }
  const title = () => reading.value?.player && nameOf(reading.value.player);
  return { view: onceRead(reading, show), title };
}

async function readProfile(playerId) {
  const [player, blocks, ...statistics] = await Promise.all([
    query("Opponent", { playerId }),
    session.token ? allPages("MyBlocks") : [],
    ...KINDS.map((kind) => query("PlayerStatistics", { playerId, kind: kind.id })),
  ]);
  const isBlocked = blocks.some((block) => block.player.id === playerId);
  return { player: statistics.every(Boolean) ? player : null, statistics, isBlocked };
}

function sortOf({ botLevel, isBot, isGuest }) {
  if (isBot) return botLevel ? "builtIn" : "bot";
  return isGuest ? "guest" : "registered";
}

function actions(profile, reporting) {
  const { player, isBlocked } = profile;
  if (player.id === session.player?.id) return h("a.button", { href: ACCOUNT }, t("profile.edit"));
  const toggleBlock = async () => {
    if (isBlocked) await unblock(player);
    profile.isBlocked = !isBlocked && (await askToBlock(player));
  };
  return [
    !isBlocked && [
      h("a.button.primary", { href: challengePage(player.id) }, t("profile.challenge")),
      !player.isBot && friendButtons(friendshipWith(player)),
    ],
    session.token &&
      !player.botLevel &&
      h(
        ".row.apart",
        button(t(isBlocked ? "block.undo" : "block.do"), toggleBlock),
        button(t("report.do"), () => reporting.open(player, { isBlocked })),
      ),
  ];
}
