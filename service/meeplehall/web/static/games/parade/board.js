// The Parade table: the others' piles, the parade, and the player's own hand and piles.

import { isPassAndPlay, seatName } from "../../table/seats.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { holdEnter } from "../../ui/presses.js";
import { t } from "../../ui/words.js";
import { cardFace, cardId, cardName, includes, sorted } from "./cards.js";
import { collection } from "./collections.js";

/** With so many rivals each gets one line, and a phone shows their cards' values on request. */
const CROWD = 3;

/** Another seat's discard changes nothing here, so it leaves a half-made choice alone. */
export const turnKey = ({ phase, myHand, parade }) => JSON.stringify([phase, myHand, parade]);

export class ParadeBoard {
  #table;
  #turn;
  #picked = [];
  #showsValues = false;

  constructor(table) {
    this.#table = table;
  }

  suggest({ cards }) {
    this.#picked = cards;
  }

  view() {
    const table = this.#table;
    const { game } = table;
    if (!table.isLive) this.#picked = table.betterMove?.cards ?? [];
    else if (this.#turn !== turnKey(game)) this.#picked = [];
    this.#turn = turnKey(game);

    const mine = !isPassAndPlay(game) && game.seats[game.mySeat];
    const others = game.seats.filter((seat) => seat !== mine);
    const isCrowded = others.length >= CROWD;
    const hasHand = table.isConcealed ? game.status === "PLAYING" : game.myHand?.length > 0;
    return h(
      ".parade-table",
      { tabindex: -1, class: { crowded: isCrowded, "shows-values": this.#showsValues } },
      h(
        ".rivals",
        others.map((seat) => collection(table, seat)),
      ),
      h("section.street", this.#streetSign(isCrowded), this.#parade()),
      hasHand &&
        h(
          "section.hand",
          {
            "aria-label": t("parade.hand"),
            tabindex: -1,
            "data-keys": table.isLive,
            onkeydown: onKey,
          },
          table.isConcealed ? this.#handOver() : this.#hand(),
        ),
      mine && collection(table, mine),
    );
  }

  get #isDiscarding() {
    return this.#table.game.phase === "DISCARD_CARDS";
  }

  /** The picked card, and what it would take. */
  get #play() {
    const { game, betterMove } = this.#table;
    if (betterMove && game.phase === "PLAY_CARD") return playOf(betterMove.cards[0], game.parade);
    return game.legalPlays.find(({ card }) => includes(this.#picked, card));
  }

  get #isReady() {
    return this.#picked.length === (this.#isDiscarding ? 2 : 1);
  }

  /** No press on a card plays it. One by key goes on to the button that does. */
  #pick(card, { detail, currentTarget }) {
    const others = this.#picked.filter((other) => cardId(other) !== cardId(card));
    const wasPicked = others.length < this.#picked.length;
    if (this.#isDiscarding) this.#picked = wasPicked ? others : [...others, card].slice(-2);
    else this.#picked = [card];
    const isByKey = detail === 0;
    if (isByKey && this.#isReady) focusButton(currentTarget.closest(".hand"));
  }

  /** A discard has no expected version, as the others discard meanwhile. */
  #confirm() {
    return this.#isDiscarding
      ? this.#table.send("DiscardCards", { cards: this.#picked, seat: this.#table.game.mySeat })
      : this.#table.move("PlayCard", { card: this.#picked[0] });
  }

  #streetSign(isCrowded) {
    const { deckSize, playsLeft } = this.#table.game;
    return h(
      "header",
      h("h2", t("parade.parade")),
      playsLeft > 0 && h("span.tag.loud", t("parade.lastRound")),
      isCrowded &&
        h(
          "button.link.values",
          { onclick: () => (this.#showsValues = !this.#showsValues) },
          t(this.#showsValues ? "parade.hideValues" : "parade.showValues"),
        ),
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
          onclick: canMove ? (event) => this.#pick(card, event) : null,
        },
        cardFace(card),
      );
    return [h(".cards", sorted(game.myHand).map(held)), h(".prompt", isMyTurn && this.#prompt())];
  }

  /** Its button lies on the cards' backs, away from where the last player has just pressed. */
  #handOver() {
    const table = this.#table;
    const name = seatName(table.game, table.game.mySeat);
    const show = button(t("parade.showHand", { name }), () => table.takeOver(), { primary: true });
    const backs = Array.from({ length: 5 }, () => h(".card.back"));
    return [
      h(".cards.hand-over", backs, table.isMyTurn && show),
      h(".prompt", table.isMyTurn && h("p", { role: "status" }, t("parade.handOver", { name }))),
    ];
  }

  #prompt() {
    const options = { primary: true, disabled: !this.#isReady || !this.#table.canMove };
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

/** For a review, as the server lists the plays of the viewer's own seat alone. */
function playOf(card, parade) {
  const exposed = parade.slice(0, Math.max(0, parade.length - card.value));
  const takes = exposed.filter(({ color, value }) => color === card.color || value <= card.value);
  return { card, takes };
}

function focusButton(hand) {
  hand.querySelector(".button")?.focus();
  holdEnter();
}

function onKey(event) {
  const { key, target, currentTarget: hand, altKey, metaKey } = event;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step && !altKey && !metaKey) stepThroughCards(hand, target, step);
  else if (key === "Enter" && target === hand) focusButton(hand);
  else return;
  event.preventDefault();
}

/** From the card that has the focus, or else the one that is picked, or else from either end. */
function stepThroughCards(hand, target, step) {
  const cards = Array.from(hand.querySelectorAll("button.card"));
  const from = cards.includes(target) ? target : hand.querySelector("[aria-pressed=true]");
  const place = from ? cards.indexOf(from) + step : Math.min(step, 0);
  cards.at(place % cards.length)?.focus();
}
