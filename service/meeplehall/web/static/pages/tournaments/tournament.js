// One tournament, live: its terms, the player's part in it, and its results.

import { subscribe } from "../../api/client.js";
import { session } from "../../api/session.js";
import { loading } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { playerLink } from "../../ui/players.js";
import { moment, phrase, t } from "../../ui/words.js";
import { deadEnd } from "../dead-end.js";
import { entryPart } from "./entry.js";
import { organiserPart } from "./organiser.js";
import { Results } from "./results.js";
import { formatOf, gameTermsOf, progressOf } from "./terms.js";

export function tournamentPage({ signal, path: [tournamentId = "", inviteCode] }) {
  const results = new Results(tournamentId);
  let tournament;

  subscribe("TournamentUpdates", {
    signal,
    variables: () => ({ tournamentId, playerId: session.player?.id ?? "" }),
    onData(latest) {
      tournament = latest;
      results.update(latest);
    },
  }).catch((error) => {
    if (error.code !== "NOT_FOUND") throw error;
    tournament = null;
  });

  function view() {
    if (tournament === undefined) return loading();
    if (tournament === null) return deadEnd(t("tournament.missing"), t("tournament.missingWhy"));
    return h(
      ".tournament",
      h(
        "section.panel",
        { "aria-label": t("tournament.title") },
        h("h1", tournament.name),
        h("p", h("b", progressOf(tournament)), h("small", pace(tournament))),
        champions(tournament),
        entryPart(tournament, inviteCode),
        description(tournament),
        organiserPart(tournament),
      ),
      results.view(),
    );
  }
  return { view, title: () => tournament?.name };
}

function pace({ status, startsAt, nextRoundAt, gamesInPlay }) {
  if (status === "OPEN") return !startsAt && t("tournament.startsByHand");
  if (gamesInPlay) return t("tournament.gamesInPlay", { count: gamesInPlay });
  return nextRoundAt && t("tournament.nextRoundAt", { time: moment(nextRoundAt) });
}

function champions({ status, leaders }) {
  const winners = leaders.nodes.filter(({ rank }) => rank === 1);
  if (status !== "FINISHED" || !winners.length) return null;
  const names = winners.map(({ player }, index) => [index > 0 && ", ", playerLink(player)]);
  return h("p.note.loud", phrase("tournament.winners", { names, count: winners.length }));
}

function description(tournament) {
  const { organiser, format } = tournament;
  return h(
    ".description",
    h("p", formatOf(tournament), h("small", t(`format.${format}.about`))),
    h("p", gameTermsOf(tournament)),
    organiser && h("p.quiet", phrase("tournament.organiser", { name: playerLink(organiser) })),
  );
}
