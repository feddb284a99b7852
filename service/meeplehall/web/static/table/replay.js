// A finished game at any of its turns. Boards draw it as they draw a LiveTable.

import { mutate, query, subscribe } from "../api/client.js";
import { session } from "../api/session.js";
import { kindOf } from "../games/kinds.js";
import { gamePage, go, replayPage } from "../ui/addresses.js";
import { redraw } from "../ui/dom.js";
import { becomePlayer } from "../ui/newcomer.js";
import { standInMoves, withUpdate } from "./events.js";

/** Browsers limit how often the address may change, so it waits for a pause this long. */
const ADDRESS_MS = 300;

export class Replay {
  isLive = false;
  game = null;
  events = [];
  connectedSeats = null;
  isMissing = false;
  isMyTurn = false;
  canMove = false;

  /**
   * The start, each turn that was not taken back, and the final scoring. Each has the `first` and
   * `last` of its versions, and all `events` up to then. A turn has its `seat`, and whether it
   * `isByStandIn`.
   */
  steps = [];
  /** The step that is asked for. `game` follows as soon as it has come. */
  place = 0;
  /** Null, or which move of that turn is asked for, to compare them: "played" or "best". */
  side = null;
  /** Each reviewed turn, by its first version. Null until the review has come. */
  verdicts = null;
  isReviewing = false;

  #kind;
  #signal;
  #shown = {};
  #games = new Map();
  #isFetching = false;
  #addressTimer;

  constructor(id, place, signal) {
    this.id = id;
    this.#signal = signal;
    this.#load(place);
  }

  /** The review of the turn on show, if it has one. */
  get verdict() {
    return this.verdicts?.get(this.steps[this.#shown.place].first);
  }

  get isComparing() {
    return Boolean(this.#shown.side);
  }

  /** While this is set, `game` is the position before the turn, for a board to show it on. */
  get betterMove() {
    return this.#shown.side === "best" ? this.verdict.best : null;
  }

  /** Returns at once, so that no press has to wait for the one before. */
  show(place, side = null) {
    this.place = Math.min(Math.max(place, 0), this.steps.length - 1);
    this.side = side;
    if (!this.#isFetching) this.#catchUp();
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => this.#noteInAddress(), ADDRESS_MS);
  }

  step(step) {
    this.show(this.place + step);
  }

  /** Fetches one state at a time, so a slider that is dragged skips those in between. */
  async #catchUp() {
    this.#isFetching = true;
    try {
      while (this.#shown.place !== this.place || this.#shown.side !== this.side) {
        const { place, side } = this;
        const { first, last } = this.steps[place];
        this.game = await this.#gameAt(side === "best" ? first - 1 : last);
        this.events = this.steps[side === "best" ? place - 1 : place].events;
        this.#shown = { place, side };
        redraw();
      }
    } finally {
      this.#isFetching = false;
    }
  }

  /** The address changes a moment before the signal tells that the page has been left. */
  #noteInAddress() {
    const page = replayPage(this.id);
    if (this.#signal.aborted || !location.hash.startsWith(page)) return;
    history.replaceState(null, "", `${page}/${this.place}`);
  }

  /** Opens a table at the position before the turn on show, with the visitor in the mover's seat. */
  async playOn() {
    const turn = this.place + (this.game.table.fromTurn ?? 1) - 1;
    const variables = { gameId: this.id, turn, playAs: this.steps[this.place].seat };
    await becomePlayer();
    const { game } = await mutate("PlayOn", variables);
    go(gamePage(game.id));
  }

  async review() {
    this.isReviewing = true;
    try {
      await becomePlayer();
      const { turns } = await query(this.#kind.operations.review, { gameId: this.id });
      const stepOf = (turn) => this.steps.find(({ first }) => first === turn.version);
      this.verdicts = new Map(
        turns.map((turn) => [turn.version, { ...turn, isByStandIn: stepOf(turn).isByStandIn }]),
      );
    } finally {
      this.isReviewing = false;
    }
  }

  async #load(place) {
    const signal = this.#signal;
    const game = await query("Game", { gameId: this.id });
    this.isMissing = !game;
    if (this.isMissing || signal.aborted) return;
    if (!game.result) return location.replace(gamePage(this.id));

    this.#kind = kindOf(game);
    await this.#readHistory();
    if (signal.aborted) return;
    this.show(place);
    if (session.token) await this.review();
  }

  #readHistory() {
    let afterVersion = 0;
    let events = [];
    return subscribe("PastEvents", {
      signal: this.#signal,
      isQuiet: true,
      variables: () => ({ gameId: this.id, afterVersion }),
      onData: (update) => {
        afterVersion = update.version;
        events = withUpdate(events, update);
        this.#addToSteps(update.version, events);
      },
    });
  }

  #addToSteps(version, events) {
    const added = events.filter((event) => event.version === version);
    const find = (...types) => added.find((event) => types.includes(event.__typename));
    const [undone, opener] = [find("TurnsTakenBack"), find(...this.#kind.turnOpeners)];
    if (undone) this.steps = this.steps.filter(({ first }) => first <= undone.restoredVersion);
    else if (find("GameStarted", "GameFinished")) this.steps.push({ first: version });
    else if (opener) {
      const isByStandIn = standInMoves(events, this.#kind).has(opener);
      this.steps.push({ first: version, seat: opener.seat, isByStandIn });
    }
    if (this.steps.length) Object.assign(this.steps.at(-1), { last: version, events });
  }

  async #gameAt(version) {
    if (!this.#games.has(version)) {
      this.#games.set(version, await query("GameAt", { gameId: this.id, version }));
    }
    return this.#games.get(version);
  }
}
