// What may reach a player on any page: a quick match, a game on the clock, or a challenge.

import { session } from "../api/session.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { Challenges } from "./inbox/challenges.js";
import { QuickMatch } from "./inbox/quick-match.js";
import { TimedGames } from "./inbox/timed-games.js";

/** More would push a phone's whole page out of sight. */
const SHOWN_AT_FIRST = 2;

export class Inbox {
  quickMatch;
  #sources;
  #showsAll = false;
  #listening = new AbortController();

  constructor() {
    this.#listen();
    session.addEventListener("change", () => this.#listen());
  }

  #listen() {
    this.#listening.abort();
    this.#listening = new AbortController();
    this.quickMatch = new QuickMatch();
    this.#sources = [new TimedGames(), new Challenges()];
    if (!session.token) return;
    for (const each of [this.quickMatch, ...this.#sources]) each.follow(this.#listening.signal);
  }

  /** Each has a `key`, a `headline`, its `terms` and its `actions`. */
  #notices() {
    return this.#sources.flatMap((source) => source.notices());
  }

  headline() {
    return this.#notices()[0]?.headline;
  }

  view() {
    const notices = this.#notices();
    if (notices.length <= SHOWN_AT_FIRST) this.#showsAll = false;
    const shown = this.#showsAll ? notices : notices.slice(0, SHOWN_AT_FIRST);
    const count = notices.length - shown.length;
    return [
      [...this.quickMatch.notices(), ...shown].map(banner),
      count > 0 && button(t("banners.more", { count }), () => (this.#showsAll = true)),
    ];
  }
}

function banner({ key, headline, text = headline, terms, actions }) {
  return h(".banner.notice", { key }, h("p", text, h("small", terms)), h(".row", actions));
}
