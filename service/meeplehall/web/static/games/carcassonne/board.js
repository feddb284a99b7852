// The Carcassonne table: scores above, the landscape in the middle, the tile in hand below.

import { loading } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { Camera } from "./camera.js";
import { Choice, turnKey } from "./choice.js";
import { dock } from "./dock.js";
import { scoredFeature } from "./features.js";
import * as layers from "./landscape.js";
import { ScoreCheck } from "./score-check.js";
import { scoreboard } from "./scores.js";
import { loadTileKinds, tileKinds } from "./tiles.js";
import { toolbar, ZOOM_STEP } from "./toolbar.js";

const PAN_PIXELS = 60;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** From this many seats on, their boxes are made smaller. */
const CROWD = 4;

/** A tile's size, in pixels, at which its spots are easy to press one at a time. */
const roomToClaim = () => (matchMedia("(pointer: coarse)").matches ? 190 : 130);

export class CarcassonneBoard {
  #table;
  #choice;
  #check;
  #camera = new Camera();
  #lastChoice;

  constructor(table) {
    this.#table = table;
    this.#choice = new Choice(table);
    this.#check = new ScoreCheck(table);
    loadTileKinds();
  }

  suggest(move) {
    this.#check.close();
    this.#choice.adopt(move);
    this.#camera.reveal(move.placement);
  }

  /** Shows the features of those scorings that `isMeant` picks, the largest first. */
  showScorings(isMeant) {
    const scorings = this.#eventsOf("FeatureScored").filter(isMeant);
    this.#check.showScorings(scorings.sort((a, b) => b.points - a.points));
  }

  view() {
    if (!tileKinds.size) return loading();
    const table = this.#table;
    this.#refresh();
    const round = this.#lastRound();
    return h(
      ".carcassonne-table",
      { class: { crowded: table.game.seats.length >= CROWD } },
      scoreboard(table),
      h(
        ".land",
        toolbar(table.game, this.#camera, round.scorings, this),
        this.#viewport(round),
        this.#check.view(),
      ),
      table.isLive && dock(table, this.#choice),
    );
  }

  #refresh() {
    const { game, isLive, verdict } = this.#table;
    const choice = this.#choice;
    choice.refresh();
    // Going on with a move, or to another turn of a replay, puts the score check away.
    const now = JSON.stringify([
      choice.square,
      choice.claim,
      choice.claims,
      isLive || game.version,
    ]);
    if (now !== this.#lastChoice) this.#check.close();
    this.#lastChoice = now;
    this.#check.refresh();

    // A margin of one tile has room for every legal square, so the view holds still between turns.
    const margin = isLive && game.status === "PLAYING" ? 1.1 : 0.3;
    const squares = [...game.board, ...comparedSquares(verdict)];
    this.#camera.aim({ squares, margin }, this.#closeUp());
  }

  #closeUp() {
    const { game, verdict, isComparing } = this.#table;
    const { feature, key } = this.#check;
    if (feature) return { key, squares: layers.squaresOf(feature), margin: 0.2 };
    if (this.#choice.claims.length) {
      return {
        key: turnKey(game),
        squares: [game.board.at(-1)],
        margin: 0.15,
        size: roomToClaim(),
      };
    }
    const squares = comparedSquares(verdict);
    return isComparing && squares.length ? { key: verdict, squares, margin: 1.2 } : null;
  }

  #viewport({ placings, scorings }) {
    const table = this.#table;
    const { game } = table;
    const [camera, choice, { feature }] = [this.#camera, this.#choice, this.#check];
    const props = {
      ...camera.props,
      tabindex: 0,
      role: "application",
      "data-keys": true,
      "aria-label": t("carcassonne.board"),
      "aria-activedescendant": choice.square && layers.CHOSEN_SQUARE,
      onkeydown: (event) => this.#onKey(event),
    };
    return h(
      ".viewport",
      props,
      h(
        ".landscape",
        { style: camera.style, class: { automatic: camera.isAutomatic, dimmed: feature } },
        layers.tiles(game.board),
        feature
          ? layers.checkedFeature(feature)
          : [
              scorings.map((event) => layers.outline(scoredFeature(event, table), event.id)),
              layers.lastMoves(choice.claims.length ? placings.slice(-1) : placings),
            ],
        layers.figures(game, feature, (tile) => this.#check.showFigure(tile)),
        feature && layers.counts(feature),
        layers.comparison(table),
        layers.legalSquares(choice, game.drawnTile),
        !feature && layers.claimSpots(choice, game),
      ),
    );
  }

  #eventsOf(type) {
    return this.#table.events.filter((event) => event.__typename === type);
  }

  /**
   * Each seat's latest tile, or two after a second turn, and what has been scored since.
   * A replay marks only the turn on show.
   */
  #lastRound() {
    const { game, isLive, betterMove } = this.#table;
    const laid = betterMove ? [] : this.#eventsOf("TilePlaced");
    const firstTurns = laid.filter(({ seat }, place) => seat !== laid[place - 1]?.seat);
    const first = isLive ? (firstTurns.at(-game.seats.length) ?? laid[0]) : laid.at(-1);
    const placings = laid.slice(laid.indexOf(first));
    const since = first ? this.#table.events.slice(this.#table.events.indexOf(first)) : [];
    const scorings = since.filter((event) => event.__typename === "FeatureScored" && !event.final);
    return { placings, scorings };
  }

  #onKey(event) {
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    const action = !hasModifier && this.#actionFor(event);
    if (!action) return;
    event.preventDefault();
    return action();
  }

  #actionFor({ key, code, shiftKey, repeat }) {
    const [choice, camera, check] = [this.#choice, this.#camera, this.#check];
    if (key in ARROWS) {
      const [east, south] = ARROWS[key];
      if (shiftKey) return () => camera.pan(-east * PAN_PIXELS, -south * PAN_PIXELS);
      return this.#table.isMyTurn && (() => this.#step(east + south));
    }
    if (check.key && (key === "Escape" || key === "Enter")) return () => check.close();
    if (key === "Enter") return () => choice.confirm();
    // Letters go by their place on the keyboard, so they work while it types Korean.
    if (code === "KeyR") return () => choice.rotate();
    if (code === "KeyF") return () => choice.nextFigure();
    if (code === "KeyN" && !repeat) return () => choice.skip();
    if (code === "KeyS") return () => check.step(shiftKey ? -1 : 1);
    if (key === "+" || key === "=") return () => camera.zoom(ZOOM_STEP);
    if (key === "-") return () => camera.zoom(1 / ZOOM_STEP);
    if (key === "0") return () => camera.reset();
  }

  #step(step) {
    this.#choice.step(step);
    if (this.#choice.square) this.#camera.reveal(this.#choice.square);
  }
}

/** Where a reviewed turn's tile went, and where it should have gone. */
const comparedSquares = (verdict) =>
  verdict?.cost > 0 ? [verdict.played.placement, verdict.best.placement] : [];
