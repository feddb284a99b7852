// The fields that the forms for a table and for a tournament have in common.

import { kindNamed, KINDS, rulesFrom } from "../../games/kinds.js";
import { checkbox, field, fieldsOf, form, select } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { duration, t } from "../../ui/words.js";

const TURN_SECONDS = [15, 30, 60, 180, 600, 86_400];
const BANK_SECONDS = [60, 180, 300, 600, 900, 1800, 3600, 259_200];

export const numbers = (least, most) =>
  Array.from({ length: most - least + 1 }, (_, index) => [least + index, least + index]);

export const named = (prefix, values) => values.map((value) => [value, t(`${prefix}.${value}`)]);

export const durations = (seconds) => seconds.map((each) => [each, duration(each)]);

/** A form in which what is chosen decides what else is on offer. */
export class TermFields {
  /** `ticked` names the boxes that start so. */
  constructor(values, ticked) {
    this.values = { ...values, ...Object.fromEntries(ticked.map((name) => [name, "on"])) };
  }

  get kind() {
    return kindNamed(this.values.kind);
  }

  get mostSeats() {
    return this.kind.mostSeats(rulesFrom(this.kind, this.values));
  }

  form(submit, ...children) {
    const onchange = ({ target }) => {
      this.values = { kind: this.values.kind, ...fieldsOf(target.form) };
    };
    return h(".term-fields", { onchange }, form(".panel.narrow.wider", submit, ...children));
  }

  /** A value that is no longer on offer gives way to the first that is. */
  choice(name, options, label = t(`new.${name}`)) {
    const [value] = options.find(([each]) => `${each}` === `${this.values[name]}`) ?? options[0];
    this.values[name] = value;
    return field(label, select({ key: options.length, name }, options, value));
  }

  number(name, least, most, label) {
    this.values[name] = Math.min(this.values[name] ?? least, most);
    return this.choice(name, numbers(least, most), label);
  }

  box(name, label = t(`new.${name}`)) {
    return checkbox(name, label, { checked: name in this.values });
  }

  game() {
    const titles = KINDS.map(({ name }) => [name, t(`${name}.title`)]);
    return this.choice("kind", titles);
  }

  rules() {
    return this.kind.options.map((option) => this.box(option, t(`option.${option}.about`)));
  }

  clock({ isRequired = false } = {}) {
    const turn = this.choice("turnSeconds", [
      ["", t("new.noTurnTime")],
      ...durations(TURN_SECONDS),
    ]);
    const none = isRequired && !this.values.turnSeconds ? [] : [["", t("new.none")]];
    return [turn, this.choice("bankSeconds", [...none, ...durations(BANK_SECONDS)])];
  }

  get hasClock() {
    return Boolean(this.values.turnSeconds || this.values.bankSeconds);
  }

  /** The chosen clock in whole sentences. */
  clockNote(onTimeout = this.values.onTimeout) {
    if (!this.hasClock) return h("p.note", t("clock.none"));
    const { turnSeconds, bankSeconds } = this.values;
    const words = !bankSeconds ? "clock.turn" : turnSeconds ? "clock.both" : "clock.bank";
    const times = { turn: duration(Number(turnSeconds)), bank: duration(Number(bankSeconds)) };
    const standIn = turnSeconds ? "clock.botMoves" : "clock.botFinishes";
    return h(
      "p.note",
      t(words, times),
      " ",
      t(onTimeout === "FORFEIT" ? "clock.forfeits" : standIn),
    );
  }
}
