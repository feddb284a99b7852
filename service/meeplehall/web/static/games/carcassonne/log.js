// Carcassonne's events, in words.

import { seatName } from "../../table/seats.js";
import { h } from "../../ui/dom.js";
import { listOf, t } from "../../ui/words.js";
import { claimName, marksOf, tilePicture } from "./tiles.js";

export function describeEvent(event, { name, game, board }) {
  switch (event.__typename) {
    case "TilePlaced":
      return [
        h("span.thumbnail", tilePicture(event.tile.kind.id, event.tile.rotation)),
        t("carcassonne.log.laid", { name }),
      ];
    case "TileDiscarded":
      return t("carcassonne.log.discarded");
    case "MeeplePlaced":
      return t("carcassonne.log.claimed", { name, claim: claimName(event.meeple) });
    case "MeepleReturned":
      return event.recalled && t("carcassonne.log.recalled", { name });
    case "SecondTurnEarned":
      return t("carcassonne.log.secondTurn", { name });
    case "GoodsTaken":
      return t("carcassonne.log.goodsTaken", { name, goods: tally(event.goods) });
    case "FeatureScored":
      return scoreLine(event, game, board);
    case "GoodsScored":
      return t("carcassonne.log.goodsScored", {
        ...event,
        goods: t(`goods.${event.goodsKind}`),
        names: namesOf(event, game),
      });
  }
}

const namesOf = ({ owners }, game) => listOf(owners.map((seat) => seatName(game, seat)));

function tally(tokens) {
  const held = ([kind, { length }]) =>
    t("carcassonne.held", { goods: t(`goods.${kind}`), count: length });
  return listOf(Array.from(Map.groupBy(tokens, String), held));
}

export function scoringName(event, game) {
  const about = {
    names: namesOf(event, game),
    feature: t(`feature.${event.feature}`),
    points: event.points,
  };
  return t(event.final ? "carcassonne.log.final" : "carcassonne.log.scored", about);
}

/** Pressing it shows the feature on the board. */
function scoreLine(event, game, board) {
  const onclick = () => board.showScorings((each) => each === event);
  return [
    h("button.link", { onclick }, scoringName(event, game)),
    event.details && [" ", h("small", `(${reasonsFor(event).join(", ")})`)],
  ];
}

function reasonsFor({ feature, tiles, details, completed }) {
  const counted =
    feature === "FIELD"
      ? t("carcassonne.cities", { count: details.cities.length })
      : t("carcassonne.tiles", { count: tiles.length });
  const isForfeit = !completed && (details.inn || details.cathedral);
  return [counted, ...marksOf(details), ...(isForfeit ? [t("carcassonne.unfinished")] : [])];
}
