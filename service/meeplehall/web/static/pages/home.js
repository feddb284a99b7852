// The first page: a way into each game, the player's own games, and the lobby.

import { subscribe } from "../api/client.js";
import { PagedList } from "../api/paged-list.js";
import { poll, subscribeAfresh } from "../api/refreshing.js";
import { session } from "../api/session.js";
import { KINDS } from "../games/kinds.js";
import { go, invitePage } from "../ui/addresses.js";
import { button, form } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { guestNameField } from "../ui/newcomer.js";
import { t } from "../ui/words.js";
import { gameBox } from "./game-box.js";
import { listOfPages, lobbyListing, myListing } from "./listings.js";

const UNFINISHED = ["WAITING", "PLAYING", "SCORING"];
const ENDED = ["FINISHED", "ABANDONED"];

export function homePage({ signal, inbox }) {
  let myGames;
  const lobby = followLobby(signal);
  function view() {
    myGames ??= session.token && followMyGames(signal);
    return h(
      ".home",
      h(
        "section.welcome",
        h("div", h("h1", t("home.title")), h("p", t("home.lead"))),
        guestNameField(),
        myGames && wayToMyGames(myGames.unfinished),
      ),
      h(
        ".columns",
        KINDS.map((kind) => gameBox(kind, inbox)),
      ),
      h(".columns.uneven", myGamesPanel(myGames), lobbyPanel(lobby)),
    );
  }
  return { view };
}

/** Two lists, since only that of the ended games needs the archive. */
function followMyGames(signal) {
  const unfinished = new PagedList("MyGames", { statuses: UNFINISHED, first: 10 });
  const ended = new PagedList("MyGames", { statuses: ENDED, first: 5 });
  subscribeAfresh("MyGameUpdates", {
    signal,
    onStart() {
      unfinished.reload();
      ended.reload();
    },
    onData({ status }) {
      unfinished.reload();
      if (ENDED.includes(status)) ended.reload();
    },
  });
  return { unfinished, ended };
}

/** The subscription tells only of the first page. */
function followLobby(signal) {
  const lobby = new PagedList("Lobby");
  subscribe("LobbyUpdates", { signal, onData: (page) => lobby.receiveFirstPage(page) });
  poll(10, signal, () => lobby.hasLaterPages && lobby.reload());
  return lobby;
}

/** They lie below the fold, so those that wait for a move are counted at the top. */
function wayToMyGames({ nodes, hasMore }) {
  const due = nodes?.filter((game) => game.mayMove).length;
  if (!due) return null;
  const count = hasMore && due === nodes.length ? `${due}+` : due;
  return button([t("home.due", { count }), icon("forward")], () => {
    const panel = document.querySelector(".my-games");
    panel.scrollIntoView();
    panel.focus();
  });
}

function myGamesPanel(myGames) {
  const { unfinished, ended } = myGames ?? {};
  const hasNone = !myGames || [unfinished, ended].every((list) => list.nodes?.length === 0);
  return h(
    "section.panel.my-games",
    { "aria-label": t("home.myGames"), tabindex: -1 },
    h("h2", t("home.myGames")),
    hasNone
      ? h("p.quiet", t("home.noGames"))
      : [
          listOfPages(unfinished, myListing),
          ended.nodes?.length > 0 && h("h3", t("home.endedGames")),
          unfinished.nodes && listOfPages(ended, myListing, null, t("home.noArchive")),
        ],
  );
}

/** People paste a whole link as often as its code. */
const invitedBy = (text) => text.match(/#\/(join|tournament)\/\S+/)?.[0] ?? invitePage(text.trim());

function lobbyPanel(lobby) {
  const label = t("home.inviteCode");
  return h(
    "section.panel",
    { "aria-label": t("home.lobby") },
    h("h2", t("home.lobby")),
    form(
      ".row.fill",
      ({ code }) => go(invitedBy(code)),
      h("input", { name: "code", required: true, placeholder: label, "aria-label": label }),
      h("button.button.snug", t("home.joinByCode")),
    ),
    listOfPages(lobby, lobbyListing, t("home.noTables")),
  );
}
