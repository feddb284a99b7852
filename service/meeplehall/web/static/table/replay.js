// A finished game at any of its turns. Boards draw it as they draw a LiveTable.

import { query, subscribe } from "../api/client.js";
import { session } from "../api/session.js";
import { kindOf } from "../games/kinds.js";
import { gamePage } from "../ui/addresses.js";
import { withUpdate } from "./events.js";

export class Replay {
  isLive = false;
  game = null;
  events = [];
  connectedSeats = null;
  isMissing = false;
  isMyTurn = false;
  canMove = false;

  /** One for each turn: the `first` and `last` of its versions, and all `events` up to then. */
  steps = [];
  /** The step that is asked for. `game` follows as soon as it has come. */
  place = 0;
  /** Each reviewed turn, by its first version. Null until the review has come. */
  verdicts = null;
  isReviewing = false;

  #kind;
  #shownStep = null;
  #games = new Map();
  #isFetching = false;

  constructor(id, signal) {
    this.id = id;
    this.#load(signal);
  }

  /** The review of the turn on show, if it has one. */
  get verdict() {
    return this.verdicts?.get(this.#shownStep.first);
  }

  /** What the review would have played instead. */
  get betterMove() {
    return this.verdict?.cost > 0 ? this.verdict.best : null;
  }

  /** Fetches one state at a time, so a slider that is dragged skips those in between. */
  async show(place) {
    this.place = place;
    if (this.#isFetching) return;
    this.#isFetching = true;
    try {
      while (this.#shownStep !== this.steps[this.place]) {
        const step = this.steps[this.place];
        this.game = await this.#gameAt(step.last);
        this.events = step.events;
        this.#shownStep = step;
      }
    } finally {
      this.#isFetching = false;
    }
  }

  async review() {
    this.isReviewing = true;
    try {
      const { turns } = await query(this.#kind.operations.review, { gameId: this.id });
      this.verdicts = new Map(turns.map((turn) => [turn.version, turn]));
    } finally {
      this.isReviewing = false;
    }
  }

  async #load(signal) {
    const game = await query("Game", { gameId: this.id });
    this.isMissing = !game;
    if (this.isMissing || signal.aborted) return;
    if (!game.result) return location.replace(gamePage(this.id));

    this.#kind = kindOf(game);
    await this.#readHistory(signal);
    if (signal.aborted) return;
    await this.show(0);
    if (session.token) await this.review();
  }

  #readHistory(signal) {
    const openers = ["GameStarted", ...this.#kind.turnOpeners, "TurnsTakenBack", "GameFinished"];
    let afterVersion = 0;
    let events = [];
    return subscribe("History", {
      signal,
      variables: () => ({ gameId: this.id, afterVersion }),
      onData: (update) => {
        afterVersion = update.version;
        events = withUpdate(events, update);
        const isNewStep = update.events.some((event) => openers.includes(event.__typename));
        if (isNewStep) this.steps.push({ first: update.version });
        if (this.steps.length) Object.assign(this.steps.at(-1), { last: update.version, events });
      },
    });
  }

  async #gameAt(version) {
    if (!this.#games.has(version)) {
      this.#games.set(version, await query("GameAt", { gameId: this.id, version }));
    }
    return this.#games.get(version);
  }
}
