// The kinds of tile: their pictures, and where figures stand on them.

import { query, sleep } from "../../api/client.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";

/** Every spot but the centre, clockwise. A quarter turn moves each on by three. */
const RIM = ["NNW", "N", "NNE", "ENE", "E", "ESE", "SSE", "S", "SSW", "WSW", "W", "WNW"];

const RELOAD_MS = 2000;

/** By id. Empty until `loadTileKinds` is done. */
export const tileKinds = new Map();

export async function loadTileKinds() {
  if (tileKinds.size) return;
  for (const kind of await query("TileKinds")) tileKinds.set(kind.id, kind);
}

export const squareId = ({ x, y }) => `${x},${y}`;

export function tilePicture(kindId, rotation = 0, alt = "") {
  const style = { rotate: `${rotation}deg` };
  return h("img.picture", {
    src: `tiles/${kindId}.svg`,
    alt,
    draggable: "false",
    style,
    onerror: reload,
  });
}

/** A picture that was on its way when the connection dropped would otherwise stay broken. */
async function reload({ target: image }) {
  await sleep(RELOAD_MS);
  if (image.isConnected) image.setAttribute("src", image.getAttribute("src"));
}

/** The point on the board for a figure on a tile. The spot is named as the tile lies. */
export function figurePoint({ kind, x, y, rotation }, spot) {
  const upright = spot === "C" ? spot : RIM.at(RIM.indexOf(spot) - rotation / 30);
  const { features } = tileKinds.get(kind.id);
  let point = features.find(({ spots }) => spots.includes(upright)).figurePoint;
  for (let turned = 0; turned < rotation; turned += 90) point = { x: 1 - point.y, y: point.x };
  return { x: x + point.x, y: y + point.y };
}

/** A tile in words, for those who cannot see its picture. */
export function tileName(kindId, rotation) {
  const { edges } = tileKinds.get(kindId);
  const [north, east, south, west] = edges.map((_, side) =>
    t(`feature.${edges.at(side - rotation / 90)}`),
  );
  return t("carcassonne.edges", { north, east, south, west });
}

export function claimName({ figure, feature }) {
  return t(`carcassonne.claim.${figure}`, { feature: t(`feature.${feature}`) });
}

/** Each kind that is still face down, with its count. */
export function unseenTiles({ rules, board, drawnTile, discardedTiles }) {
  const seen = [...board.map((tile) => tile.kind), ...discardedTiles, drawnTile].map(
    (kind) => kind?.id,
  );
  if (rules.river) seen.push("D"); // The source takes the place of the first tile.
  return Array.from(tileKinds.values())
    .filter(({ edges }) => rules.river || !edges.includes("RIVER"))
    .map(({ id, count }) => ({ id, count: count - seen.filter((other) => other === id).length }))
    .filter(({ count }) => count > 0);
}
