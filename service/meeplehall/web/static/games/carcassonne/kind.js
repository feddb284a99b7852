import { seatName } from "../../table/seats.js";
import { h } from "../../ui/dom.js";
import { pawn } from "../../ui/icons.js";
import { listOf, t } from "../../ui/words.js";
import { CarcassonneBoard } from "./board.js";
import { turnKey } from "./choice.js";
import { claimName, tilePicture } from "./tiles.js";

/** Two rows of a landscape whose edges all match: a kind and a rotation for each tile. */
const COVER = "B 0, N 90, M 180, V 270, D 180, V 0, A 270, D 0, K 0, Ug 0, E 0, U 0";

export const carcassonne = {
  id: "CARCASSONNE",
  name: "carcassonne",
  typename: "CarcassonneGame",
  mostSeats: 5,
  options: ["farmers", "river", "abbots"],
  operations: {
    create: "CreateCarcassonne",
    queue: "QueueForCarcassonne",
    hint: "HintCarcassonne",
    review: "ReviewCarcassonne",
  },
  turnOpeners: ["TilePlaced"],
  isDealt: (game) => game.board.length > 0,
  turnKey,
  Board: CarcassonneBoard,

  cover: () => [COVER.split(", ").map((tile) => tilePicture(...tile.split(" "))), pawn(0), pawn(1)],

  describeEvent(event, { name, game, board }) {
    switch (event.__typename) {
      case "TilePlaced":
        return t("carcassonne.log.laid", { name, ...event.tile });
      case "TileDiscarded":
        return t("carcassonne.log.discarded");
      case "MeeplePlaced":
        return t("carcassonne.log.claimed", { name, claim: claimName(event.meeple) });
      case "MeepleReturned":
        return event.recalled && t("carcassonne.log.recalled", { name });
      case "FeatureScored":
        return scoreLine(event, game, board);
    }
  },

  describeMove({ placement, meeple, recallAbbot }) {
    const noFigure = t(recallAbbot ? "carcassonne.recall" : "carcassonne.noFigure");
    return t("carcassonne.move", { ...placement, claim: meeple ? claimName(meeple) : noFigure });
  },

  scoreLabel: (feature) => t(`feature.${feature}`),

  scoreCell: ({ points, atEnd }) => [
    points,
    atEnd > 0 && h("small", t("carcassonne.atEnd", { atEnd })),
  ],
};

/** Pressing it shows the feature on the board. */
function scoreLine(event, game, board) {
  const about = {
    names: listOf(event.owners.map((seat) => seatName(game, seat))),
    feature: t(`feature.${event.feature}`),
    points: event.points,
  };
  const words = t(event.final ? "carcassonne.log.final" : "carcassonne.log.scored", about);
  return h("button.link", { onclick: () => board.spotlight(event) }, words);
}
