// The games that the player could forfeit while on another page: those of tournaments, which start
// by themselves, and any other with a short clock.

import { query } from "../../api/client.js";
import { subscribeAfresh } from "../../api/refreshing.js";
import { kindOf } from "../../games/kinds.js";
import { gamePage } from "../../ui/addresses.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";

const DAY_SECONDS = 86_400;

function isUrgent({ status, seats, mySeat, mayMove, tournamentId, table }) {
  if (status !== "PLAYING" || mySeat === null || seats[mySeat].resigned) return false;
  if (tournamentId) return true;
  const seconds = table.turnSeconds + table.bankSeconds;
  return mayMove && table.onTimeout === "FORFEIT" && seconds > 0 && seconds < DAY_SECONDS;
}

export class TimedGames {
  #games = new Map();
  #tournamentNames = new Map();
  #opened = new Set();

  follow(signal) {
    subscribeAfresh("MyGameUpdates", {
      signal,
      onStart: () => this.#games.clear(),
      onData: (game) => (isUrgent(game) ? this.#add(game) : this.#games.delete(game.id)),
    });
  }

  async #add(game) {
    const { id, tournamentId } = game;
    this.#games.set(id, game);
    if (!tournamentId || this.#tournamentNames.has(tournamentId)) return;
    const tournament = await query("TournamentName", { tournamentId });
    this.#tournamentNames.set(tournamentId, tournament?.name);
  }

  /** A game that the player has been to comes back only when a move is due. */
  notices() {
    const isOnShow = ({ id }) => location.hash === gamePage(id);
    const games = Array.from(this.#games.values());
    for (const { id } of games.filter(isOnShow)) this.#opened.add(id);
    return games
      .filter((game) => !isOnShow(game) && (game.mayMove || !this.#opened.has(game.id)))
      .map((game) => ({
        key: game.id,
        headline: t(game.mayMove ? "banners.yourTurn" : "banners.begun", {
          name: this.#tournamentNames.get(game.tournamentId) ?? t(`${kindOf(game).name}.title`),
        }),
        terms: t("terms.forfeit"),
        actions: h("a.button.primary", { href: gamePage(game.id) }, t("pairing.play")),
      }));
  }
}
