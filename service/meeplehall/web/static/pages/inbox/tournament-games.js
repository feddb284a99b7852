// The player's games in tournaments. They start by themselves, with a clock that forfeits.

import { query } from "../../api/client.js";
import { subscribeAfresh } from "../../api/refreshing.js";
import { gamePage } from "../../ui/addresses.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";

export class TournamentGames {
  #games = new Map();
  #names = new Map();
  #opened = new Set();

  follow(signal) {
    subscribeAfresh("MyGameUpdates", {
      signal,
      onStart: () => this.#games.clear(),
      onData: (game) => game.tournamentId && this.#receive(game),
    });
  }

  async #receive(game) {
    const { id, status, seats, mySeat, tournamentId } = game;
    if (status !== "PLAYING" || seats[mySeat].resigned) return this.#games.delete(id);
    this.#games.set(id, game);
    if (this.#names.has(tournamentId)) return;
    this.#names.set(tournamentId, (await query("TournamentName", { tournamentId }))?.name);
  }

  /** A game that the player has been to comes back only when a move is due. */
  notices() {
    const isOnShow = ({ id }) => location.hash === gamePage(id);
    const games = Array.from(this.#games.values());
    for (const { id } of games.filter(isOnShow)) this.#opened.add(id);
    return games
      .filter((game) => !isOnShow(game) && (game.mayMove || !this.#opened.has(game.id)))
      .map(({ id, mayMove, tournamentId }) => ({
        key: id,
        headline: t(mayMove ? "tournament.yourTurnIn" : "tournament.begunIn", {
          name: this.#names.get(tournamentId) ?? t("tournament.title"),
        }),
        terms: t("terms.forfeit"),
        actions: h("a.button.primary", { href: gamePage(id) }, t("pairing.play")),
      }));
  }
}
