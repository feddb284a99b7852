// The Parade table: the others' piles, the parade, and the player's own hand and piles.

import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { t } from "../../ui/words.js";
import { cardFace, cardId, cardName, includes, sorted } from "./cards.js";
import { collection } from "./collections.js";

/** Another seat's discard changes nothing here, so it leaves a half-made choice alone. */
export const turnKey = ({ phase, myHand, parade }) => JSON.stringify([phase, myHand, parade]);

export class ParadeBoard {
  #table;
  #turn;
  #picked = [];

  constructor(table) {
    this.#table = table;
  }

  suggest({ cards }) {
    this.#picked = cards;
  }

  view() {
    const table = this.#table;
    const { game } = table;
    if (this.#turn !== turnKey(game)) this.#picked = [];
    this.#turn = turnKey(game);

    const mine = game.seats[game.mySeat];
    const others = game.seats.filter((seat) => seat !== mine);
    return h(
      ".parade-table",
      { tabindex: -1 },
      h(
        ".rivals",
        others.map((seat) => collection(table, seat)),
      ),
      h("section.street", this.#streetSign(), this.#parade()),
      game.myHand?.length > 0 && this.#hand(),
      mine && collection(table, mine),
    );
  }

  get #isDiscarding() {
    return this.#table.game.phase === "DISCARD_CARDS";
  }

  /** The picked card, and what the server says that it would take. */
  get #play() {
    return this.#table.game.legalPlays.find(({ card }) => includes(this.#picked, card));
  }

  #pick(card) {
    const others = this.#picked.filter((other) => cardId(other) !== cardId(card));
    const wasPicked = others.length < this.#picked.length;
    if (this.#isDiscarding) this.#picked = wasPicked ? others : [...others, card].slice(-2);
    else if (wasPicked) return this.#confirm();
    else this.#picked = [card];
  }

  #confirm() {
    return this.#isDiscarding
      ? this.#table.send("DiscardCards", { cards: this.#picked })
      : this.#table.move("PlayCard", { card: this.#picked[0] });
  }

  #streetSign() {
    const { deckSize, playsLeft } = this.#table.game;
    return h(
      "header",
      h("h2", t("parade.parade")),
      playsLeft > 0 && h("span.tag.loud", t("parade.lastRound")),
      h("span.deck", t("parade.deck", { count: deckSize })),
    );
  }

  #parade() {
    const { parade, phase } = this.#table.game;
    const play = this.#play;
    const marcher = (card, place) => {
      const isSafe = play && parade.length - place <= play.card.value;
      const fate = isSafe ? "safe" : play && includes(play.takes, card) && "taken";
      return h(
        `li.card.${card.color}`,
        {
          key: cardId(card),
          class: { safe: fate === "safe", taken: fate === "taken" },
          "data-glide": cardId(card),
          "aria-label": fate ? t(`parade.${fate}`, { card: cardName(card) }) : cardName(card),
        },
        cardFace(card),
        fate && h("span.fate", icon(isSafe ? "shield" : "take")),
      );
    };
    const end = play
      ? h(`li.card.joining.${play.card.color}`, { "aria-hidden": true }, cardFace(play.card))
      : phase === "PLAY_CARD" && h("li.card.gap", { "aria-hidden": true }, icon("plus"));
    return h("ol.marchers", { "aria-label": t("parade.parade") }, parade.map(marcher), end);
  }

  #hand() {
    const { game, canMove, isMyTurn } = this.#table;
    const held = (card) =>
      h(
        `button.card.${card.color}`,
        {
          key: cardId(card),
          "data-glide": cardId(card),
          "aria-label": cardName(card),
          "aria-pressed": includes(this.#picked, card),
          "aria-disabled": !canMove,
          onclick: canMove ? () => this.#pick(card) : null,
        },
        cardFace(card),
      );
    return h(
      "section.hand",
      { "aria-label": t("parade.hand"), tabindex: -1, onkeydown: stepWithArrows },
      h(".cards", sorted(game.myHand).map(held)),
      h(".prompt", isMyTurn && this.#prompt()),
    );
  }

  #prompt() {
    const isReady = this.#isDiscarding ? this.#picked.length === 2 : Boolean(this.#play);
    const options = { primary: true, disabled: !isReady || !this.#table.canMove };
    const label = t(this.#isDiscarding ? "parade.discard" : "parade.play");
    return [
      h("p", { "aria-live": "polite" }, this.#advice()),
      button(label, () => this.#confirm(), options),
    ];
  }

  #advice() {
    if (this.#isDiscarding) return t("parade.pickTwo");
    if (!this.#play) return t("parade.pickOne");
    const count = this.#play.takes.length;
    return count
      ? [icon("take"), t("parade.takes", { count })]
      : [icon("shield"), t("parade.takesNothing")];
  }
}

function stepWithArrows(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const cards = Array.from(event.currentTarget.querySelectorAll(".card"));
  cards.at((cards.indexOf(event.target) + step) % cards.length).focus();
}
