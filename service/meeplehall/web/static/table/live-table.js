// A game as it goes on: its state, what has happened, and the way to change it.

import { mutate, query, sleep, socket, subscribe } from "../api/client.js";
import { isWarmingUp } from "../api/server.js";
import { kindOf } from "../games/kinds.js";
import { wantsMotion } from "../ui/continuity.js";
import { redraw } from "../ui/dom.js";
import { holdEnter } from "../ui/presses.js";
import { withUpdate } from "./events.js";
import { isMyTurn, isPassAndPlay } from "./seats.js";

/** A bot answers faster than the eye can follow, so each move stays this long before the next. */
const PACE_MS = 700;
const MOST_HELD_BACK = 12;

const ANSWER_PATIENCE_MS = 700;
const WORKER_PATIENCE_MS = 2000;

export class LiveTable {
  isLive = true;
  /** What may be on show. In pass-and-play it has no secrets until `takeOver`. */
  game = null;
  /** Oldest first, each with its `version`. */
  events = [];
  /** Whether `events` go back to the start. They come a moment after the game. */
  hasHistory = false;
  /** Null until it is known. */
  connectedSeats = null;
  isMissing = false;
  isWarmingUp = false;
  /** Whether a change has been waiting for its answer long enough to say so. */
  isSending = false;
  /** The latest hint: its `number`, a `move`, and the `turn` that it was for. */
  hint = null;

  #signal;
  /** The server's view, which in pass-and-play is that of the seat that is due. */
  #view = null;
  /** In pass-and-play, the seat whose player has said that they hold the device. */
  #holder = null;
  /** The updates that were shown before the history came. */
  #shownEarly = [];
  #heldBack = [];
  #requests = 0;
  #onShown = [];

  constructor(id, signal) {
    this.id = id;
    this.#signal = signal;
    this.#follow();
    this.#watchWorkers();
  }

  get isMyTurn() {
    return isMyTurn(this.game);
  }

  get isConcealed() {
    return this.game !== this.#view;
  }

  /** Not from sending a change until its update is on show. */
  get canMove() {
    return this.isMyTurn && !this.isConcealed && this.#requests === 0;
  }

  /** The player of the seat that is due has the device, and may see that seat's secrets. */
  takeOver() {
    this.#holder = this.game.mySeat;
    this.#show(this.#view);
    holdEnter();
  }

  /**
   * Ends when the outcome is on show. The new state comes by the subscription like everyone
   * else's, so there is one way in.
   */
  async send(operation, variables) {
    this.#requests++;
    try {
      const { game } = await this.#answerTo(operation, { gameId: this.id, ...variables });
      while (this.game.version < game?.version) {
        const { isAfresh } = await new Promise((resolve) => this.#onShown.push(resolve));
        if (isAfresh) break;
      }
    } finally {
      this.#requests--;
      holdEnter();
    }
  }

  /** For the seat on show. Refused if the game has moved on from the state on show. */
  async move(operation, variables) {
    const { version: expectedVersion, mySeat: seat } = this.game;
    if (this.canMove) await this.send(operation, { ...variables, expectedVersion, seat });
  }

  async #answerTo(operation, variables) {
    const timer = setTimeout(() => {
      this.isSending = true;
      socket.probe();
      redraw();
    }, ANSWER_PATIENCE_MS);
    try {
      return await mutate(operation, variables);
    } finally {
      clearTimeout(timer);
      this.isSending = false;
    }
  }

  #show(view, { isAfresh = false } = {}) {
    if (view.mySeat !== this.#holder || !isMyTurn(view)) this.#holder = null;
    const { withoutSecrets } = kindOf(view);
    const conceals = withoutSecrets && isPassAndPlay(view) && this.#holder === null;
    this.#view = view;
    this.game = conceals ? withoutSecrets(view) : view;
    for (const resolve of this.#onShown.splice(0)) resolve({ isAfresh });
  }

  /** Starts afresh if the server's history is no longer the one that this page has seen. */
  async #follow() {
    while (!this.#signal.aborted) {
      const attempt = new AbortController();
      try {
        return await this.#followFromNow(AbortSignal.any([this.#signal, attempt.signal]));
      } catch (error) {
        attempt.abort();
        this.isMissing = error.code === "NOT_FOUND";
        if (this.isMissing) return;
        if (error.code !== "RESYNC" && error.code !== "UNAVAILABLE") throw error;
      }
    }
  }

  async #followFromNow(signal) {
    const gameId = this.id;
    const game = await query("Game", { gameId });
    this.isMissing = !game;
    if (this.isMissing || signal.aborted) return;
    this.events = [];
    this.hasHistory = false;
    this.#shownEarly = [];
    this.#heldBack = [];
    this.#show(game, { isAfresh: true });

    // The present version comes once more, for its revision.
    let cursor = { afterVersion: game.version - 1 };
    const updates = subscribe("GameUpdates", {
      signal,
      variables: () => ({ gameId, ...cursor }),
      onData: (update) => {
        cursor = { afterVersion: update.version, afterRevision: update.revision };
        this.#receive(update);
      },
    });
    const hasEnded = new AbortController();
    const presence = subscribe("Presence", {
      signal: AbortSignal.any([signal, hasEnded.signal]),
      variables: () => ({ gameId }),
      onData: ({ connectedSeats }) => (this.connectedSeats = connectedSeats),
    });
    const history = this.#readHistory(game.version - 1, signal);
    await Promise.all([updates.then(() => hasEnded.abort()), presence, history]);
  }

  /** The events alone, as a state for each version would be many times their size. */
  async #readHistory(lastVersion, signal) {
    const past = [];
    const isRead = new AbortController();
    if (lastVersion === 0) isRead.abort();
    await subscribe("PastEvents", {
      signal: AbortSignal.any([signal, isRead.signal]),
      variables: () => ({ gameId: this.id, afterVersion: past.length }),
      onData: (update) => past.push(update) === lastVersion && isRead.abort(),
    });
    if (signal.aborted) return;
    this.events = [...past, ...this.#shownEarly.splice(0)].reduce(withUpdate, []);
    this.hasHistory = true;
    redraw();
  }

  /** Shows updates in order. Whichever call finds the queue empty works through it. */
  async #receive(update) {
    if (this.#heldBack.push(update) > 1) return;
    while (this.#heldBack.length) {
      const [next] = this.#heldBack;
      const isNews = next.version > this.game.version;
      this.events = withUpdate(this.events, next);
      if (!this.hasHistory) this.#shownEarly.push(next);
      if (isNews) this.#show(next.game);
      redraw();
      if (isNews && this.#shouldLinger()) await sleep(PACE_MS);
      if (this.#heldBack[0] !== next) return; // The game was loaded afresh meanwhile.
      this.#heldBack.shift();
    }
  }

  #shouldLinger() {
    const isWatched = wantsMotion() && !document.hidden;
    return isWatched && this.#awaitsWorker() && this.#heldBack.length < MOST_HELD_BACK;
  }

  #awaitsWorker() {
    const { status, seats, activeSeats } = this.game;
    const isBot = (seat) => seats[seat].player.botLevel || seats[seat].resigned;
    return status === "SCORING" || activeSeats.some(isBot);
  }

  /** Finds out why a bot has not moved. */
  async #watchWorkers() {
    while (!this.#signal.aborted) {
      const before = this.game;
      await sleep(WORKER_PATIENCE_MS);
      const isStuck = before && before === this.game && this.#awaitsWorker();
      const wasWarmingUp = this.isWarmingUp;
      this.isWarmingUp = Boolean(isStuck) && (await isWarmingUp());
      if (this.isWarmingUp !== wasWarmingUp) redraw();
    }
  }
}
