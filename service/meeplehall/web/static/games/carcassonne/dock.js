// Under the board: the tile in hand, and the buttons of a turn.

import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon, pawn } from "../../ui/icons.js";
import { t } from "../../ui/words.js";
import { claimName, tileName, tilePicture } from "./tiles.js";

export function dock(table, choice) {
  const { game } = table;
  if (game.status !== "PLAYING") return null;
  const { kind, rotation } = game.drawnTile
    ? { kind: game.drawnTile, rotation: choice.rotation }
    : game.board.at(-1);
  const isClaiming = table.isMyTurn && game.phase === "PLACE_MEEPLE";
  const controls = isClaiming ? figureControls : tileControls;
  return h(
    ".dock",
    { tabindex: -1, class: { claiming: isClaiming } },
    !isClaiming && h(".in-hand", tilePicture(kind.id, rotation, tileName(kind.id, rotation))),
    choice.figures.length > 1 && figurePicker(choice, game.mySeat),
    table.isMyTurn ? controls(table, choice) : h("p.quiet", t("carcassonne.theirTile")),
  );
}

function confirmButton(label, table, choice) {
  const disabled = !choice.isComplete || !table.canMove;
  return button(label, () => choice.confirm(), { primary: true, disabled });
}

function controls(prompt, ...buttons) {
  return [h("p", { "aria-live": "polite" }, prompt), h(".row", buttons)];
}

function tileControls(table, choice) {
  const fitsOneWay = choice.rotations.length < 2;
  const nextStep = fitsOneWay ? "carcassonne.oneWay" : "carcassonne.chosen";
  return controls(
    t(choice.square ? nextStep : "carcassonne.pickSquare"),
    button([icon("rotate"), t("carcassonne.rotate")], () => choice.rotate(), {
      disabled: fitsOneWay,
    }),
    confirmButton(t("carcassonne.lay"), table, choice),
  );
}

function figureControls(table, choice) {
  const options = { disabled: !table.canMove };
  return controls(
    choice.claim
      ? claimName(choice.claim)
      : t(choice.claims.length ? "carcassonne.pickSpot" : "carcassonne.noSpot"),
    table.game.canRecallAbbot &&
      button(t("carcassonne.recall"), () => table.move("RecallAbbot"), options),
    button(t("carcassonne.noFigure"), () => choice.skip(), options),
    confirmButton(t("carcassonne.claim"), table, choice),
  );
}

function figurePicker(choice, seat) {
  const option = (figure) =>
    button([pawn(seat, figure), t(`figure.${figure}`)], () => choice.chooseFigure(figure), {
      key: figure,
      "aria-pressed": choice.claim?.figure === figure,
    });
  const group = { role: "group", "aria-label": t("carcassonne.figure") };
  return h(".figure-picker", group, choice.figures.map(option));
}
