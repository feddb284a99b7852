import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { phrase, t } from "../../ui/words.js";
import { ParadeBoard, turnKey } from "./board.js";
import { cardFace, chips, COLORS } from "./cards.js";

export const parade = {
  id: "PARADE",
  name: "parade",
  typename: "ParadeGame",
  mostSeats: () => 6,
  options: [],
  operations: {
    create: "CreateParade",
    queue: "QueueForParade",
    hint: "HintParade",
    review: "ReviewParade",
  },
  turnOpeners: ["CardPlayed", "CardsDiscarded"],
  isDealt: (game) => game.parade.length > 0,
  turnKey,
  turnNote: () => null,
  withoutSecrets: (game) => ({ ...game, myHand: null, legalPlays: [] }),
  Board: ParadeBoard,

  cover: () =>
    [3, 7, 0, 10, 5, 8].map((value, place) =>
      h(
        `.card.${COLORS[place]}`,
        { style: { "--place": place - 2.5 } },
        cardFace({ color: COLORS[place], value }),
      ),
    ),

  describeEvent(event, { name }) {
    switch (event.__typename) {
      case "CardPlayed": {
        const about = { name, card: chips([event.card]), taken: chips(event.taken) };
        return phrase(event.taken.length ? "parade.log.took" : "parade.log.played", about);
      }
      case "LastRoundStarted":
        return h("b", t(`parade.log.${event.cause}`, { name }));
      case "CardsDiscarded":
        return t("parade.log.discarded", { name });
      case "CardsKept":
        return phrase("parade.log.kept", { name, cards: chips(event.cards) });
    }
  },

  describeMove: ({ cards }) =>
    phrase(cards.length === 1 ? "parade.move.play" : "parade.move.discard", {
      cards: chips(cards),
    }),

  describePlayed: ({ cards }) => chips(cards),

  scoreLabel: ({ label: color }) => [
    h(`span.suit.${color}`, icon(color)),
    " ",
    t(`color.${color}`),
  ],

  sheetFooter({ seats }) {
    const counts = [t("parade.sheet.cards"), seats.map(({ collected }) => collected.length)];
    const discards = seats.map(({ discarded }) => chips(discarded ?? []));
    return discards.flat().length ? [counts, [t("parade.sheet.discarded"), discards]] : [counts];
  },

  scoreCell: ({ points, cardCount, hasMost }) => [
    hasMost && icon("crown"),
    points,
    cardCount > 0 &&
      h("small", { title: t("parade.cards", { count: cardCount }) }, icon("card"), cardCount),
  ],
};
