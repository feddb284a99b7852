// The layers of the board. Each thing is put at its `--x` and `--y`, counted in tiles.

import { h } from "../../ui/dom.js";
import { icon, pawn } from "../../ui/icons.js";
import { t } from "../../ui/words.js";
import { spotId } from "./choice.js";
import { completeCities, hasNeighbours, pieceId } from "./features.js";
import {
  claimName,
  cutout,
  figurePoint,
  piecePoint,
  squareId,
  tileName,
  tilePicture,
} from "./tiles.js";

/** The id by which a screen reader follows the arrow keys. */
export const CHOSEN_SQUARE = "chosen-square";

const at = ({ x, y }) => ({ "--x": x, "--y": y });

export function tiles(board) {
  return board.map((tile) => {
    const name = `(${tile.x}, ${tile.y}) ${tileName(tile.kind.id, tile.rotation)}`;
    return h(
      ".square.tile",
      { key: squareId(tile), style: at(tile) },
      tilePicture(tile.kind.id, tile.rotation, name),
    );
  });
}

function figure(tile, meeple, props) {
  const isFarmer = meeple.feature === "FIELD" && meeple.figure !== "PIG";
  return h(
    props.onclick ? "button.point.figure" : ".point.figure",
    { ...props, class: { farmer: isFarmer, ...props.class }, style: at(figurePoint(tile, meeple)) },
    pawn(meeple.seat, meeple.figure),
  );
}

/** Each can be pressed. A `checked` feature has those that it had when it was scored. */
export function figures({ board }, checked, onPress) {
  const tileAt = (square) => board.find((tile) => squareId(tile) === squareId(square));
  const standing = (tile) =>
    figure(tile, tile.meeple, {
      key: squareId(tile),
      class: { faded: checked && !checked.figures.includes(tile) },
      tabindex: -1,
      title: claimName(tile.meeple),
      onclick: () => onPress(tile),
    });
  const returned = checked?.figures.filter((each) => !board.includes(each)) ?? [];
  return [
    board.filter((tile) => tile.meeple).map(standing),
    returned.map((each) => figure(tileAt(each), each.meeple, { key: squareId(each) })),
  ];
}

/** A frame around each tile that these events laid, with its seat's number. */
export function lastMoves(placings) {
  return placings.map(({ id, seat, tile }) =>
    h(`.square.last-move.seat-${seat}`, { key: id, style: at(tile) }, h("b", seat + 1)),
  );
}

/** A feature's own shape, tile by tile. */
export function outline({ pieces }, key) {
  const part = ({ tile, index }) =>
    h(".square.cutout", { key: pieceId({ tile, index }), style: at(tile) }, cutout(tile, index));
  return h("div", { key }, pieces.map(part));
}

/** All the squares that count for a feature. */
export const squaresOf = (feature) =>
  [feature, ...completeCities(feature)].flatMap(({ tiles }) => tiles);

/** A feature and whatever else counts for it, over a board that is dimmed. */
export function checkedFeature(feature) {
  const whole = (tile) =>
    h(
      ".square.cutout",
      { key: squareId(tile), style: at(tile) },
      tilePicture(tile.kind.id, tile.rotation),
    );
  return h(
    ".checked",
    hasNeighbours(feature) && feature.tiles.map(whole),
    completeCities(feature).map((city) => outline(city)),
    outline(feature),
  );
}

/** A number on each thing that a feature's sum counts: a field's cities, or else its tiles. */
export function counts(feature) {
  const onPiece = ({ tile, index }) => piecePoint(tile, index);
  const onTile = (tile) => {
    const piece = feature.pieces.find((each) => each.tile === tile);
    return piece ? onPiece(piece) : { x: tile.x + 0.5, y: tile.y + 0.5 };
  };
  const points =
    feature.kind === "FIELD"
      ? completeCities(feature).map(({ pieces }) => onPiece(pieces[0]))
      : feature.tiles.map(onTile);
  const taken = feature.figures.map(({ meeple, ...square }) =>
    squareId(
      figurePoint(
        feature.tiles.find((tile) => squareId(tile) === squareId(square)),
        meeple,
      ),
    ),
  );
  const count = (point, place) =>
    h(
      ".point.count",
      { style: at(point), class: { aside: taken.includes(squareId(point)) } },
      place + 1,
    );
  return h("div", { "aria-hidden": true }, points.map(count));
}

/** They are out of the tab order, since the board's arrow keys go through them. */
export function legalSquares(choice, drawnTile) {
  return choice.squares.map((square) => {
    const isChosen = choice.isOn(square);
    return h(
      "button.square.legal",
      {
        key: squareId(square),
        id: isChosen && CHOSEN_SQUARE,
        style: at(square),
        tabindex: -1,
        "aria-label": t("carcassonne.square", square),
        "aria-description": isChosen ? tileName(drawnTile.id, choice.rotation) : null,
        "aria-pressed": isChosen,
        onclick: () => choice.chooseSquare(square),
      },
      isChosen
        ? tilePicture(drawnTile.id, choice.rotation)
        : choice.isHinted(square) && icon("hint"),
      isChosen && choice.rotations.length > 1 && h("span.turnable", icon("rotate")),
    );
  });
}

/** One for each feature. A press only chooses it; the dock has the figures, and confirms. */
export function claimSpots(choice, { board, mySeat }) {
  return choice.spots.map((claim) => {
    const isChosen = choice.isClaiming(claim);
    return h(
      "button.point.spot",
      {
        key: spotId(claim),
        style: at(figurePoint(board.at(-1), claim)),
        tabindex: -1,
        title: claimName(claim),
        "aria-label": claimName(claim),
        "aria-pressed": isChosen,
        onclick: () => (choice.claim = claim),
      },
      isChosen ? pawn(mySeat, claim.figure) : icon(claim.figure),
    );
  });
}

/**
 * In a review, the board has either the move that was played or the better one, never both.
 * The other one's square is only marked.
 */
export function comparison({ game, verdict, betterMove }) {
  if (!(verdict?.cost > 0)) return null;
  const { played, best, seat } = verdict;
  const isElsewhere = squareId(played.placement) !== squareId(best.placement);
  if (!betterMove) {
    return isElsewhere && h(".square.other-move", { style: at(best.placement) }, icon("hint"));
  }
  const tile = { kind: game.drawnTile, ...best.placement };
  return [
    isElsewhere && h(".square.other-move", { style: at(played.placement) }, icon("close")),
    h(
      ".square.better",
      { style: at(tile) },
      tilePicture(tile.kind.id, tile.rotation, tileName(tile.kind.id, tile.rotation)),
      h("b", icon("hint")),
    ),
    best.meeple && figure(tile, { ...best.meeple, seat }, {}),
  ];
}
