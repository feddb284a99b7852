// Parade for boardgame.io, written to cost it little: a card is one number, its colour times
// eleven plus its value. The benchmark checks each game's scores against Meeplehall's rules.
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");

const COLORS = [0, 1, 2, 3, 4, 5];
const colorOf = (card) => Math.floor(card / 11);
const valueOf = (card) => card % 11;

function setup({ ctx }, { deck }) {
  const cards = [...deck];
  const hands = ctx.playOrder.map(() => cards.splice(0, 5));
  const parade = cards.splice(0, 6);
  return { deck: cards, parade, hands, collected: hands.map(() => []), playsLeft: null };
}

function playCard({ G, ctx, playerID, events }, card) {
  const hand = G.hands[playerID];
  if (!hand.includes(card)) return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);

  const exposed = G.parade.slice(0, Math.max(0, G.parade.length - valueOf(card)));
  const taken = exposed.filter((c) => colorOf(c) === colorOf(card) || valueOf(c) <= valueOf(card));
  G.parade = [...G.parade.filter((c) => !taken.includes(c)), card];
  G.collected[playerID].push(...taken);

  if (G.playsLeft !== null) {
    G.playsLeft -= 1;
  } else {
    hand.push(G.deck.shift());
    const hasEveryColor = new Set(G.collected[playerID].map(colorOf)).size === COLORS.length;
    if (hasEveryColor || G.deck.length === 0) G.playsLeft = ctx.numPlayers;
  }
  if (G.playsLeft === 0) events.setPhase("discard");
  else events.endTurn();
}

function discardCards({ G, playerID, events }, cards) {
  const kept = G.hands[playerID].filter((card) => !cards.includes(card));
  if (kept.length !== 2) return INVALID_MOVE;
  G.hands[playerID] = kept;
  if (G.hands.every((hand) => hand.length === 2)) {
    events.endGame({ scores: scores(G.collected.map((pile, seat) => [...pile, ...G.hands[seat]])) });
  }
}

function scores(piles) {
  const lead = piles.length === 2 ? 2 : 0;
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const points = (seat, color) => {
    const suits = piles.map((pile) => pile.filter((card) => colorOf(card) === color));
    const [mine] = suits.splice(seat, 1);
    const hasMost = suits.every((theirs) => mine.length >= theirs.length + lead);
    return hasMost ? mine.length : sum(mine.map(valueOf));
  };
  return piles.map((_, seat) => sum(COLORS.map((color) => points(seat, color))));
}

module.exports = {
  name: "parade",
  disableUndo: true,
  setup,
  moves: { playCard: { move: playCard, client: false } },
  phases: {
    discard: {
      moves: { discardCards: { move: discardCards, client: false, redact: true } },
      turn: { activePlayers: ActivePlayers.ALL_ONCE },
    },
  },
  playerView: ({ G, playerID }) => ({
    parade: G.parade,
    collected: G.collected,
    playsLeft: G.playsLeft,
    deckSize: G.deck.length,
    hand: G.hands[playerID] ?? null,
  }),
};
