import { h } from "../../ui/dom.js";
import { icon, pawn } from "../../ui/icons.js";
import { t } from "../../ui/words.js";
import { CarcassonneBoard } from "./board.js";
import { turnKey } from "./choice.js";
import { describeEvent } from "./log.js";
import { claimName, squareId, tilePicture } from "./tiles.js";

/** Two rows of a landscape whose edges all match: a kind and a rotation for each tile. */
const COVER = "B 0, N 90, M 180, V 270, D 180, V 0, A 270, D 0, K 0, Ug 0, E 0, U 0";

export const carcassonne = {
  id: "CARCASSONNE",
  name: "carcassonne",
  typename: "CarcassonneGame",
  mostSeats: (rules) => (rules.innsAndCathedrals ? 6 : 5),
  options: ["farmers", "river", "abbots", "innsAndCathedrals", "tradersAndBuilders"],
  operations: {
    create: "CreateCarcassonne",
    queue: "QueueForCarcassonne",
    hint: "HintCarcassonne",
    review: "ReviewCarcassonne",
  },
  turnOpeners: ["TilePlaced"],
  turnClosers: ["MeeplePlaced", "MeepleSkipped", "MeepleReturned"],
  isDealt: (game) => game.board.length > 0,
  turnKey,
  turnNote: (game) => game.isSecondTurn && t("carcassonne.secondTurn"),
  Board: CarcassonneBoard,

  cover: () => [COVER.split(", ").map((tile) => tilePicture(...tile.split(" "))), pawn(0), pawn(1)],

  describeEvent,

  describeMove({ placement, meeple, recallAbbot }, played) {
    const noFigure = t(recallAbbot ? "carcassonne.recall" : "carcassonne.noFigure");
    const isSame = played && squareId(played.placement) === squareId(placement);
    const key = played ? (isSame ? "sameSquare" : "otherSquare") : "asShown";
    return t(`carcassonne.move.${key}`, { claim: meeple ? claimName(meeple) : noFigure });
  },

  scoreLabel: ({ label, goodsKind }) =>
    goodsKind ? [icon(goodsKind), " ", t(`goods.${goodsKind}`)] : t(`feature.${label}`),

  scoreCell({ label, goodsKind, points, atEnd, count }, { seat, board }) {
    const isMeant = ({ feature, owners }) => feature === label && owners.includes(seat);
    const props = { title: t("check.title"), onclick: () => board.showScorings(isMeant) };
    return [
      points > 0 && !goodsKind ? h("button.link", props, points) : points,
      atEnd > 0 && !goodsKind && h("small", `(${atEnd})`),
      count > 0 && h("small", `×${count}`),
    ];
  },
};
