// The Carcassonne table: scores above, the landscape in the middle, the tile in hand below.

import { iconButton, loading } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { Camera } from "./camera.js";
import { Choice } from "./choice.js";
import { dock, tilesLeft } from "./dock.js";
import * as layers from "./landscape.js";
import { scoreboard } from "./scores.js";
import { loadTileKinds, tileKinds } from "./tiles.js";

const ZOOM_STEP = 1.3;
const PAN_PIXELS = 60;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The smallest tile, in pixels, whose spots can be pressed one at a time. */
const roomToClaim = () => (matchMedia("(pointer: coarse)").matches ? 110 : 64);

export class CarcassonneBoard {
  #table;
  #choice;
  #camera = new Camera();
  #spotlit = null;

  constructor(table) {
    this.#table = table;
    this.#choice = new Choice(table);
    loadTileKinds();
  }

  suggest(move) {
    this.#choice.adopt(move);
    this.#camera.reveal(move.placement);
  }

  /** Shows one scored feature in place of the latest ones, until the game moves on. */
  spotlight(event) {
    this.#spotlit = { event, version: this.#table.game.version };
    this.#camera.reveal(event.tiles[0]);
    document.querySelector(".viewport").scrollIntoView({ block: "nearest" });
  }

  view() {
    if (!tileKinds.size) return loading();
    const table = this.#table;
    this.#choice.refresh();
    this.#aimCamera();
    return h(
      ".carcassonne-table",
      { onkeydown: (event) => this.#onKey(event) },
      scoreboard(table),
      h(".land", this.#viewport(), tilesLeft(table.game), this.#zoomButtons()),
      table.isLive && dock(table, this.#choice),
    );
  }

  #aimCamera() {
    const { game, isLive, betterMove } = this.#table;
    const better = betterMove ? [betterMove.placement] : [];
    // A margin of one tile has room for every legal square, so the view holds still between turns.
    this.#camera.frame([...game.board, ...better], isLive && game.status === "PLAYING" ? 1.1 : 0.4);
    if (this.#choice.claims.length && this.#camera.size < roomToClaim()) {
      this.#camera.frame([game.board.at(-1)], 0.8);
    }
  }

  #viewport() {
    const { game, betterMove } = this.#table;
    const { placings, scorings } = this.#lastRound();
    const camera = this.#camera;
    return h(
      ".viewport",
      {
        ...camera.props,
        tabindex: 0,
        "data-keys": true,
        role: "application",
        "aria-label": t("carcassonne.board"),
      },
      h(
        ".landscape",
        { style: camera.style, class: { automatic: camera.isAutomatic } },
        layers.tiles(game.board),
        layers.lastMoves(placings),
        scorings.map(layers.scoredFeature),
        layers.figures(game.board),
        betterMove && layers.betterMove(betterMove, game.board.at(-1)),
        layers.legalSquares(this.#choice, game.drawnTile),
        layers.claimSpots(this.#choice, game),
      ),
    );
  }

  /** Each seat's latest tile, or two after a second turn, and what has been scored since. */
  #lastRound() {
    const { game, events } = this.#table;
    const ofType = (type) => events.filter((event) => event.__typename === type);
    const laid = ofType("TilePlaced");
    const firstTurns = laid.filter(({ seat }, place) => seat !== laid[place - 1]?.seat);
    const placings = laid.slice(laid.indexOf(firstTurns.at(-game.seats.length) ?? laid[0]));
    const isRecent = (event) => !event.final && event.version >= placings[0]?.version;
    const isSpotlit = this.#spotlit?.version === game.version;
    return {
      placings,
      scorings: isSpotlit ? [this.#spotlit.event] : ofType("FeatureScored").filter(isRecent),
    };
  }

  #zoomButtons() {
    const camera = this.#camera;
    return h(
      ".zoom",
      iconButton("plus", t("carcassonne.zoomIn"), () => camera.zoom(ZOOM_STEP)),
      iconButton("minus", t("carcassonne.zoomOut"), () => camera.zoom(1 / ZOOM_STEP)),
      iconButton("fit", t("carcassonne.fit"), () => camera.reset(), {
        disabled: camera.isAutomatic,
      }),
    );
  }

  #onKey(event) {
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    const action = !hasModifier && !event.target.closest(".tiles-left") && this.#actionFor(event);
    if (!action) return;
    event.preventDefault();
    return action();
  }

  #actionFor({ key, code, shiftKey, target }) {
    const [choice, camera] = [this.#choice, this.#camera];
    if (key in ARROWS) {
      const [east, south] = ARROWS[key];
      if (shiftKey) return () => camera.pan(-east * PAN_PIXELS, -south * PAN_PIXELS);
      return () => this.#step(east + south);
    }
    if (key === "Enter" && !target.matches(".button")) return () => choice.confirm();
    // Letters go by their place on the keyboard, so they work while it types Korean.
    if (code === "KeyR") return () => choice.rotate();
    if (code === "KeyF") return () => choice.nextFigure();
    if (code === "KeyN") return () => choice.skip();
    if (key === "+" || key === "=") return () => camera.zoom(ZOOM_STEP);
    if (key === "-") return () => camera.zoom(1 / ZOOM_STEP);
    if (key === "0") return () => camera.reset();
  }

  #step(step) {
    this.#choice.step(step);
    this.#camera.reveal(this.#choice.square ?? this.#table.game.board.at(-1));
  }
}
