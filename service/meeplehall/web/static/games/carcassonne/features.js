// Roads, cities, fields and monasteries as they stretch across the board, and what they are worth.
//
// The server does the scoring. This follows games/carcassonne/features.py and scoring.py, so that
// the page can show where a score comes from.

import { pieceIndex, piecesOf, RIM, squareId } from "./tiles.js";

/** North, east, south and west. */
const STEPS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

const STRENGTHS = { MEEPLE: 1, ABBOT: 1, BIG_MEEPLE: 2, BUILDER: 0, PIG: 0 };

/** A piece is one tile's part of a feature: a `tile`, and an `index` into its kind's features. */
export const pieceId = ({ tile, index }) => `${squareId(tile)} ${index}`;

const about = ({ tile, index }) => piecesOf(tile)[index];

const mapOf = (board) => new Map(board.map((tile) => [squareId(tile), tile]));

function pieceUnder(tiles, { meeple, ...square }) {
  const tile = tiles.get(squareId(square));
  return { tile, index: pieceIndex(tile, meeple) };
}

/** The piece that each of this one's edges touches, or null where no tile lies yet. */
function neighbours(tiles, piece) {
  const { tile } = piece;
  const across = (spot) => {
    const place = (RIM.indexOf(spot) + tile.rotation / 30) % RIM.length;
    const side = Math.floor(place / 3);
    const [east, south] = STEPS[side];
    const next = tiles.get(squareId({ x: tile.x + east, y: tile.y + south }));
    const at = RIM[((side + 2) % 4) * 3 + 2 - (place % 3)];
    return next
      ? { tile: next, index: pieceIndex(next, { at, feature: about(piece).kind }) }
      : null;
  };
  return about(piece)
    .spots.filter((spot) => spot !== "C")
    .map(across);
}

/** Whether the tiles around it count for it. */
export const hasNeighbours = ({ kind }) => kind === "MONASTERY" || kind === "GARDEN";

function featureOf(tiles, first) {
  const { kind } = about(first);
  if (hasNeighbours({ kind })) {
    const isNear = ({ x, y }) => Math.abs(x - first.tile.x) < 2 && Math.abs(y - first.tile.y) < 2;
    const block = [...tiles.values()].filter(isNear);
    return { kind, pieces: [first], tiles: block, isComplete: block.length === 9, cities: [] };
  }

  const found = new Map([[pieceId(first), first]]);
  let isComplete = kind !== "FIELD";
  // A Map's loop also visits what is added during it.
  for (const piece of found.values()) {
    for (const next of neighbours(tiles, piece)) {
      if (next) found.set(pieceId(next), next);
      else isComplete = false;
    }
  }
  const pieces = [...found.values()];
  const parts = pieces.map(about);
  const borders = pieces.flatMap(({ tile }, place) =>
    parts[place].borders.map((index) => ({ tile, index })),
  );
  return {
    kind,
    pieces,
    tiles: [...new Set(pieces.map(({ tile }) => tile))],
    isComplete,
    shields: parts.reduce((sum, { shields }) => sum + shields, 0),
    inn: parts.some(({ inn }) => inn),
    cathedral: parts.some(({ cathedral }) => cathedral),
    cities: featuresOf(tiles, borders),
  };
}

const includes = (feature, piece) => feature.pieces.some((own) => pieceId(own) === pieceId(piece));

/** The features that these pieces belong to, each once. */
function featuresOf(tiles, pieces) {
  const features = [];
  for (const piece of pieces) {
    if (!features.some((each) => includes(each, piece))) features.push(featureOf(tiles, piece));
  }
  return features;
}

export const completeCities = (field) => field.cities.filter((city) => city.isComplete);

function rateOf({ kind, isComplete, inn, cathedral }, hasPig) {
  if (kind === "FIELD") return hasPig ? 4 : 3;
  if (inn) return isComplete ? 2 : 0;
  if (cathedral) return isComplete ? 3 : 0;
  return kind === "CITY" && isComplete ? 2 : 1;
}

/** What the figures of each seat count for, and a payment for each rate that the strongest get. */
function claimsOn(feature, figures) {
  const bySeat = Map.groupBy(
    figures.map(({ meeple }) => meeple).sort((a, b) => a.seat - b.seat),
    ({ seat }) => seat,
  );
  const claims = Array.from(bySeat, ([seat, own]) => ({
    seat,
    strength: own.reduce((sum, { figure }) => sum + STRENGTHS[figure], 0),
    pig: own.some(({ figure }) => figure === "PIG"),
  }));
  const most = Math.max(...claims.map(({ strength }) => strength));
  const strongest = claims.filter(({ strength }) => strength === most);
  const count =
    feature.kind === "FIELD"
      ? completeCities(feature).length
      : feature.tiles.length + (feature.shields ?? 0);
  const payments = Array.from(
    Map.groupBy(strongest, ({ pig }) => pig),
    ([pig, owners]) => {
      const rate = rateOf(feature, pig);
      return { owners: owners.map(({ seat }) => seat), pig, rate, points: count * rate };
    },
  );
  return { claims, payments };
}

/** Each feature that these figures stand on, with its `figures`, `claims` and `payments`. */
export function claimedFeatures(board, figures = board.filter((tile) => tile.meeple)) {
  const tiles = mapOf(board);
  const pieces = figures.map((figure) => pieceUnder(tiles, figure));
  return featuresOf(tiles, pieces).map((feature) => {
    const own = figures.filter((_, place) => includes(feature, pieces[place]));
    return { ...feature, figures: own, ...claimsOn(feature, own) };
  });
}

/** The feature that a FeatureScored event paid for, as it was then. */
export function scoredFeature(event, { game, events }) {
  const squares = new Set(event.tiles.map(squareId));
  const isCounted = (tile) => squares.has(squareId(tile));
  if (!event.final) {
    const later = events.slice(events.indexOf(event) + 1);
    const end = later.findIndex((each) => each.__typename !== "MeepleReturned");
    const returned = end === -1 ? later : later.slice(0, end);
    return claimedFeatures(game.board.filter(isCounted), returned)[0];
  }

  // The fields on the two sides of a road can have the same tiles, owners and points.
  const isAlike = (kind, tiles, { owners, points }) =>
    kind === event.feature &&
    tiles.length === squares.size &&
    tiles.every(isCounted) &&
    points === event.points &&
    String(owners) === String(event.owners);
  const twins = events.filter((each) => each.final && isAlike(each.feature, each.tiles, each));
  return claimedFeatures(game.board).filter(({ kind, tiles, payments }) =>
    payments.some((payment) => isAlike(kind, tiles, payment)),
  )[twins.indexOf(event)];
}
