// Opens the page that the address names, and draws it inside the frame.
//
// A page is a function of `{ signal, path, inbox }`. It starts what it needs, which runs
// until the signal aborts, and returns `view` and `title` functions.

import { refreshPlayer } from "./api/account.js";
import { network, Refusal } from "./api/client.js";
import { followMaintenance } from "./api/maintenance.js";
import { compareClocks } from "./api/server.js";
import { session } from "./api/session.js";
import { accountPage } from "./pages/account.js";
import { frame } from "./pages/frame.js";
import { homePage } from "./pages/home.js";
import { Inbox } from "./pages/inbox.js";
import { invitationPage } from "./pages/invitation.js";
import { leaderboardPage } from "./pages/leaderboard.js";
import { challengePage, newTablePage, passAndPlayPage } from "./pages/new-table.js";
import { playerPage } from "./pages/player.js";
import { replayPage } from "./pages/replay.js";
import { tablePage } from "./pages/table.js";
import { tournamentsPage } from "./pages/tournaments/list.js";
import { newTournamentPage } from "./pages/tournaments/new.js";
import { tournamentPage } from "./pages/tournaments/tournament.js";
import { watchPage } from "./pages/watch.js";
import { gliding, keepingFocus } from "./ui/continuity.js";
import { mount, redraw } from "./ui/dom.js";
import { toast } from "./ui/messages.js";
import { explain, joined } from "./ui/words.js";

const PAGES = new Map([
  ["account", accountPage],
  ["challenge", challengePage],
  ["game", tablePage],
  ["join", invitationPage],
  ["leaders", leaderboardPage],
  ["new", newTablePage],
  ["new-tournament", newTournamentPage],
  ["pass", passAndPlayPage],
  ["player", playerPage],
  ["replay", replayPage],
  ["tournament", tournamentPage],
  ["tournaments", tournamentsPage],
  ["watch", watchPage],
]);

const inbox = new Inbox();
let visit = new AbortController();
let page;

function openPage() {
  visit.abort();
  visit = new AbortController();
  followMaintenance(visit.signal);
  const [, name, ...path] = location.hash.split("/").map(decoded);
  const open = PAGES.get(name) ?? homePage;
  page = { number: (page?.number ?? 0) + 1, ...open({ signal: visit.signal, path, inbox }) };
  redraw();
}

/** A link that was cut off may end in half an escape. */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function view() {
  document.title = joined([page.title?.(), "Meeplehall"]);
  return frame(page, inbox);
}

// A refusal that no page has a better use for is shown to the player.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(explain(event.reason));
});

addEventListener("hashchange", () => {
  openPage();
  scrollTo(0, 0);
  document.querySelector("main")?.focus({ preventScroll: true });
});
// A newcomer becomes a guest in the middle of an action, whose form and busy button must stay.
session.addEventListener("change", ({ detail }) => detail.isNewGuest || openPage());
network.addEventListener("activity", redraw);

openPage();
mount(document.getElementById("app"), view, (change) => keepingFocus(() => gliding(change)));
refreshPlayer();
compareClocks();
