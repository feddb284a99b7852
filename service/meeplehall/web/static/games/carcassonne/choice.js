// The move that the player is putting together, from those that the server lists.

import { squareId } from "./tiles.js";

export const turnKey = ({ phase, board, drawnTile }) => `${phase} ${board.length} ${drawnTile?.id}`;

const inReadingOrder = (a, b) => a.y - b.y || a.x - b.x;

export const spotId = ({ feature, at }) => `${feature} ${at}`;

/** The item `step` places on from `index`, going round. From -1, the first or the last. */
function stepFrom(items, index, step) {
  return items.at(index === -1 && step < 0 ? -1 : (index + step) % items.length);
}

export class Choice {
  /** The chosen square, if any. */
  square = null;
  rotation = 0;
  /** The chosen one of legalMeeples, if any. */
  claim = null;

  #table;
  #turn;
  #suggestion = null;

  constructor(table) {
    this.#table = table;
  }

  /** Starts again if the game has moved on. */
  refresh() {
    const turn = turnKey(this.#table.game);
    if (turn === this.#turn) return;
    this.#turn = turn;
    this.square = null;
    this.rotation = 0;
    this.claim = this.#suggestedClaim();
    this.#suggestion = null;
  }

  /** A hint is for a whole turn. If its tile was laid as it said, its figure comes next. */
  #suggestedClaim() {
    if (!this.#suggestion || !this.claims.length) return null;
    const { placement, meeple } = this.#suggestion;
    const laid = this.#table.game.board.at(-1);
    const wasFollowed =
      squareId(laid) === squareId(placement) && laid.rotation === placement.rotation;
    return wasFollowed ? meeple : null;
  }

  get squares() {
    const placements = this.#table.isMyTurn ? this.#table.game.legalPlacements : [];
    const squares = new Map(placements.map(({ x, y }) => [squareId({ x, y }), { x, y }]));
    return Array.from(squares.values()).sort(inReadingOrder);
  }

  get claims() {
    return this.#table.isMyTurn ? this.#table.game.legalMeeples : [];
  }

  /** One claim for each feature: with the chosen figure if it may go there, or else the first. */
  get spots() {
    const hasFigure = ({ figure }) => figure === this.claim?.figure;
    return Array.from(
      Map.groupBy(this.claims, spotId).values(),
      (claims) => claims.find(hasFigure) ?? claims[0],
    );
  }

  /** Each figure that may go somewhere on the tile. */
  get figures() {
    return [...new Set(this.claims.map(({ figure }) => figure))];
  }

  get #claimsOnSpot() {
    return this.claims.filter((claim) => this.claim && spotId(claim) === spotId(this.claim));
  }

  /** The rotations that fit the chosen square; all four while the tile is still in hand. */
  get rotations() {
    if (!this.square) return [0, 90, 180, 270];
    return this.#table.game.legalPlacements
      .filter((placement) => this.isOn(placement))
      .map(({ rotation }) => rotation)
      .sort((a, b) => a - b);
  }

  get isComplete() {
    return Boolean(this.square ?? this.claim);
  }

  isOn(square) {
    return this.square !== null && squareId(square) === squareId(this.square);
  }

  isHinted(square) {
    return this.#suggestion !== null && squareId(square) === squareId(this.#suggestion.placement);
  }

  isClaiming({ at, figure }) {
    return this.claim?.at === at && this.claim.figure === figure;
  }

  /** Choosing the same square again turns the tile. */
  chooseSquare(square) {
    const isAgain = this.isOn(square);
    this.square = square;
    if (!isAgain && this.isHinted(square)) this.rotation = this.#suggestion.placement.rotation;
    else if (isAgain || !this.rotations.includes(this.rotation)) this.rotate();
  }

  rotate() {
    this.rotation = this.rotations.find((other) => other > this.rotation) ?? this.rotations[0];
  }

  /** On the chosen spot if it may go there, and otherwise on the first where it may. */
  chooseFigure(figure) {
    this.claim = [...this.#claimsOnSpot, ...this.claims].find((claim) => claim.figure === figure);
  }

  /** Goes to the next figure that the chosen spot may take. */
  nextFigure() {
    const claims = this.claim ? this.#claimsOnSpot : this.claims;
    if (claims.length) this.#stepAmong(claims, 1);
  }

  #stepAmong(claims, step) {
    const place = claims.findIndex((claim) => this.isClaiming(claim));
    this.claim = stepFrom(claims, place, step);
  }

  /** Goes to the next square or spot, or with -1 to the one before. */
  step(step) {
    const { squares, spots } = this;
    if (spots.length) this.#stepAmong(spots, step);
    else if (squares.length) {
      const next = stepFrom(
        squares,
        squares.findIndex((square) => this.isOn(square)),
        step,
      );
      if (!this.isOn(next)) this.chooseSquare(next);
    }
  }

  adopt(suggestion) {
    const { x, y, rotation } = suggestion.placement;
    this.#suggestion = suggestion;
    if (this.#table.game.phase === "PLACE_MEEPLE") this.claim = suggestion.meeple;
    else Object.assign(this, { square: { x, y }, rotation });
  }

  async skip() {
    if (this.#table.canMove && this.#table.game.phase === "PLACE_MEEPLE")
      await this.#table.move("SkipMeeple");
  }

  async confirm() {
    if (!this.#table.canMove) return;
    const { square, rotation, claim } = this;
    if (square) await this.#table.move("PlaceTile", { ...square, rotation });
    else if (claim) await this.#table.move("PlaceMeeple", { at: claim.at, figure: claim.figure });
  }
}
