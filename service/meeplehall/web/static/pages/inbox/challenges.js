// The open challenges to the player, rematches among them.

import { mutate } from "../../api/client.js";
import { subscribeAfresh } from "../../api/refreshing.js";
import { kindOf } from "../../games/kinds.js";
import { termsOf } from "../../table/terms.js";
import { gamePage, go } from "../../ui/addresses.js";
import { button } from "../../ui/controls.js";
import { playerLink } from "../../ui/players.js";
import { nameOf, phrase, t } from "../../ui/words.js";

export class Challenges {
  #games = new Map();

  follow(signal) {
    subscribeAfresh("MyChallenges", {
      signal,
      onStart: () => this.#games.clear(),
      onData: ({ gameId, game, ending }) =>
        ending ? this.#games.delete(gameId) : this.#games.set(gameId, game),
    });
  }

  notices() {
    return Array.from(this.#games.values(), (game) => {
      const host = game.seats[0].player;
      const words = game.rematchOf ? "challenge.rematch" : "challenge.received";
      const title = t(`${kindOf(game).name}.title`);
      return {
        key: game.id,
        headline: t(words, { name: nameOf(host), game: title }),
        text: phrase(words, { name: playerLink(host), game: title }),
        terms: termsOf(game),
        actions: [
          button(t("challenge.accept"), () => this.#answer(game.id, true), { primary: true }),
          button(t("challenge.decline"), () => this.#answer(game.id, false)),
        ],
      };
    });
  }

  async #answer(gameId, accept) {
    await mutate("AnswerChallenge", { gameId, accept });
    this.#games.delete(gameId);
    if (accept) go(gamePage(gameId));
  }
}
