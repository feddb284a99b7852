// A game as it goes on: its state, what has happened lately, and the way to change it.

import { mutate, query, sleep, subscribe } from "../api/client.js";
import { isWarmingUp } from "../api/server.js";
import { wantsMotion } from "../ui/continuity.js";
import { redraw } from "../ui/dom.js";
import { withUpdate } from "./events.js";
import { isMyTurn } from "./seats.js";

/** How far back a page that has just opened asks, to show the last moves. */
const RECENT_VERSIONS = 12;

/** A bot answers faster than the eye can follow, so each move stays this long before the next. */
const PACE_MS = 700;
const MOST_HELD_BACK = 12;

const WORKER_PATIENCE_MS = 2000;

export class LiveTable {
  isLive = true;
  game = null;
  /** Oldest first, each with its `version`. */
  events = [];
  /** Null until it is known. */
  connectedSeats = null;
  isMissing = false;
  isWarmingUp = false;
  /** The latest hint: a `move`, and the `turn` that it was for. */
  hint = null;

  #signal;
  #heldBack = [];
  #requests = 0;
  #awaitedVersion = 0;

  constructor(id, signal) {
    this.id = id;
    this.#signal = signal;
    this.#follow();
    this.#watchWorkers();
  }

  /** From sending a change until its update is on show. */
  get isBusy() {
    return this.#requests > 0 || this.game.version < this.#awaitedVersion;
  }

  get isMyTurn() {
    return isMyTurn(this.game);
  }

  get canMove() {
    return this.isMyTurn && !this.isBusy;
  }

  /** The new state comes by the subscription like everyone else's, so there is one way in. */
  async send(operation, variables) {
    this.#requests++;
    try {
      const { game } = await mutate(operation, { gameId: this.id, ...variables });
      this.#awaitedVersion = game?.version ?? 0;
    } finally {
      this.#requests--;
    }
  }

  /** Refused if the game has moved on from the state that the player was looking at. */
  move(operation, variables) {
    return this.send(operation, { ...variables, expectedVersion: this.game.version });
  }

  /** Starts afresh if the server's history is no longer the one that this page has seen. */
  async #follow() {
    while (!this.#signal.aborted) {
      try {
        return await this.#followFromNow();
      } catch (error) {
        this.isMissing = error.code === "NOT_FOUND";
        if (this.isMissing) return;
        if (error.code !== "RESYNC" && error.code !== "UNAVAILABLE") throw error;
      }
    }
  }

  async #followFromNow() {
    const gameId = this.id;
    this.game = await query("Game", { gameId });
    this.events = [];
    this.#heldBack = [];
    this.#awaitedVersion = 0;
    this.isMissing = !this.game;
    if (this.isMissing) return;

    let cursor = { afterVersion: Math.max(0, this.game.version - RECENT_VERSIONS) };
    const attempt = new AbortController();
    const signal = AbortSignal.any([this.#signal, attempt.signal]);
    const updates = subscribe("GameUpdates", {
      signal,
      variables: () => ({ gameId, ...cursor }),
      onData: (update) => {
        cursor = { afterVersion: update.version, afterRevision: update.revision };
        this.#receive(update);
      },
    });
    const presence = subscribe("Presence", {
      signal,
      variables: () => ({ gameId }),
      onData: ({ connectedSeats }) => (this.connectedSeats = connectedSeats),
    });
    // Ends with the last update, or with the failure of either.
    await Promise.race([updates, presence.then(() => updates)]).finally(() => attempt.abort());
  }

  /** Shows updates in order. Whichever call finds the queue empty works through it. */
  async #receive(update) {
    if (this.#heldBack.push(update) > 1) return;
    while (this.#heldBack.length) {
      const [next] = this.#heldBack;
      const isNews = next.version > this.game.version;
      this.events = withUpdate(this.events, next);
      if (isNews) this.game = next.game;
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
