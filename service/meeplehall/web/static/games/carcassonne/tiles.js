// The kinds of tile: their pictures, and where figures stand on them.

import { query, sleep } from "../../api/client.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";

/** Every spot but the centre, clockwise. A quarter turn moves each on by three. */
export const RIM = ["NNW", "N", "NNE", "ENE", "E", "ESE", "SSE", "S", "SSW", "WSW", "W", "WNW"];

const RELOAD_MS = 2000;

/** The option of the rules that puts each expansion in force. */
const OPTIONS = {
  INNS_AND_CATHEDRALS: "innsAndCathedrals",
  TRADERS_AND_BUILDERS: "tradersAndBuilders",
};

/** By id. Empty until `loadTileKinds` is done. */
export const tileKinds = new Map();

export async function loadTileKinds() {
  if (tileKinds.size) return;
  for (const kind of await query("TileKinds")) tileKinds.set(kind.id, kind);
}

export const squareId = ({ x, y }) => `${x},${y}`;

function image(name, rotation, alt) {
  const style = { rotate: `${rotation}deg` };
  const src = `tiles/${name}.svg`;
  return h("img.picture", { src, alt, draggable: "false", style, onerror: reload });
}

export const tilePicture = (kindId, rotation = 0, alt = "") => image(kindId, rotation, alt);

/** One of a laid tile's features alone, with an outline. */
export const cutout = ({ kind, rotation }, index) => image(`${kind.id}/${index}`, rotation, "");

/** A picture that was on its way when the connection dropped would otherwise stay broken. */
async function reload({ target: image }) {
  await sleep(RELOAD_MS);
  if (image.isConnected) image.setAttribute("src", image.getAttribute("src"));
}

export const piecesOf = (tile) => tileKinds.get(tile.kind.id).features;

/**
 * Which of a tile's features a figure stands on. Its spot is named as the tile lies, and is not
 * enough alone: a garden and the field around it may both be at the centre.
 */
export function pieceIndex(tile, { at, feature }) {
  const upright = at === "C" ? at : RIM.at(RIM.indexOf(at) - tile.rotation / 30);
  return piecesOf(tile).findIndex(({ kind, spots }) => kind === feature && spots.includes(upright));
}

/** The point on the board for a figure on that one of a tile's features. */
export function piecePoint(tile, index) {
  let point = piecesOf(tile)[index].figurePoint;
  for (let turned = 0; turned < tile.rotation; turned += 90) point = { x: 1 - point.y, y: point.x };
  return { x: tile.x + point.x, y: tile.y + point.y };
}

export const figurePoint = (tile, meeple) => piecePoint(tile, pieceIndex(tile, meeple));

/** A tile in words, for those who cannot see its picture. */
export function tileName(kindId, rotation) {
  const { edges, features } = tileKinds.get(kindId);
  const [north, east, south, west] = edges.map((_, side) =>
    t(`feature.${edges.at(side - rotation / 90)}`),
  );
  const sides = t("carcassonne.edges", { north, east, south, west });
  const marks = features.flatMap(marksOf);
  return marks.length ? t("carcassonne.marked", { sides, marks: marks.join(", ") }) : sides;
}

/** In words, what raises the stakes of one of a tile's features, or of a scored one. */
export function marksOf({ shields, inn, cathedral, goods, pig }) {
  return [
    shields > 0 && t("carcassonne.shields", { count: shields }),
    inn && t("carcassonne.inn"),
    cathedral && t("carcassonne.cathedral"),
    goods && t(`goods.${goods}`),
    pig && t("figure.PIG"),
  ].filter(Boolean);
}

export function claimName({ figure, feature }) {
  const about = { feature: t(`feature.${feature}`), figure: t(`figure.${figure}`) };
  return t("carcassonne.claimName", about);
}

/** Each kind that is still face down, with its count. */
export function unseenTiles({ rules, board, drawnTile, discardedTiles }) {
  const seen = [...board.map((tile) => tile.kind), ...discardedTiles, drawnTile].map(
    (kind) => kind?.id,
  );
  if (rules.river) seen.push("D"); // The source takes the place of the first tile.
  return Array.from(tileKinds.values())
    .filter(({ edges }) => rules.river || !edges.includes("RIVER"))
    .filter(({ expansion }) => !expansion || rules[OPTIONS[expansion]])
    .map(({ id, count }) => ({ id, count: count - seen.filter((other) => other === id).length }))
    .filter(({ count }) => count > 0);
}
