// Above the board, so that it covers no square: the tiles left, the latest scores, and the zoom.

import { iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { pawn } from "../../ui/icons.js";
import { t } from "../../ui/words.js";
import { scoringName } from "./log.js";
import { tileName, tilePicture, unseenTiles } from "./tiles.js";

export const ZOOM_STEP = 1.3;

export function toolbar(game, camera, scorings, board) {
  const award = (event) =>
    h(
      "button.award",
      {
        key: event.id,
        title: scoringName(event, game),
        onclick: () => board.showScorings((each) => each === event),
      },
      event.owners.map((seat) => pawn(seat)),
      `+${event.points}`,
    );
  return h(
    ".board-tools",
    tilesLeft(game),
    h(".awards", scorings.map(award).reverse()),
    zoomButtons(camera),
  );
}

function zoomButtons(camera) {
  const leadsBack = camera.showsEverything && camera.hasCloseUp;
  const [name, key] = leadsBack ? ["target", "carcassonne.closeUp"] : ["fit", "carcassonne.fit"];
  return h(
    ".zoom",
    iconButton("plus", t("carcassonne.zoomIn"), () => camera.zoom(ZOOM_STEP)),
    iconButton("minus", t("carcassonne.zoomOut"), () => camera.zoom(1 / ZOOM_STEP)),
    iconButton(name, t(key), () => camera.reset(), {
      disabled: camera.showsEverything && !leadsBack,
    }),
  );
}

/** A preset pile need not match the box, so only its size is known. */
function tilesLeft(game) {
  const count = t("carcassonne.tilesLeft", { count: game.tilesLeft });
  if (game.presetOrder || game.tilesLeft === 0) return h(".tiles-left", h("p", count));
  const entry = ({ id, count }) =>
    h("li", { key: id }, tilePicture(id, 0, tileName(id, 0)), `×${count}`);
  return h(
    "details.tiles-left",
    h("summary", count),
    h("ul", { tabindex: 0 }, unseenTiles(game).map(entry)),
  );
}
