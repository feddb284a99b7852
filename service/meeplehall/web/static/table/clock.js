// The time for this turn, and each seat's bank.

import { maintenance } from "../api/maintenance.js";
import { serverNow } from "../api/server.js";
import { h, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/words.js";

const URGENT_SECONDS = 10;

let tick;

const runs = (seat) => seat?.deadline && !maintenance.isPaused;
const secondsUntil = (deadline) => Math.max(0, Date.parse(deadline) - serverNow()) / 1000;

/** The player's own if it runs, or else the one that ends first. */
export function clock({ seats, mySeat, deadline, table }) {
  const seat = [seats[mySeat], seats.find((each) => each.deadline === deadline)].find(runs);
  if (!seat) return null;
  const bank = seat.bankSecondsLeft ?? 0;
  const left = Math.min(secondsUntil(seat.deadline), table.turnSeconds + bank);
  const isOnBank = table.turnSeconds && bank > 0 && left <= bank;
  const shown = left > bank ? left - bank : left;
  clearTimeout(tick);
  tick = setTimeout(redraw, (shown % 1 || 1) * 1000);
  return h(
    "span.clock",
    { role: "timer", class: { urgent: left <= URGENT_SECONDS } },
    h("b", icon("clock"), digitsOf(shown)),
    bank > 0 && left > bank && h("small", t("clock.plusBank", { time: digitsOf(bank) })),
    isOnBank && h("small", t("clock.onBank")),
  );
}

/** Built-in bots and seats that have left spend no time. */
export function bankTag(seat) {
  if (seat.bankSecondsLeft === null || seat.player.botLevel || seat.resigned) return null;
  const left = Math.min(seat.bankSecondsLeft, runs(seat) ? secondsUntil(seat.deadline) : Infinity);
  const label = t("terms.bank", { time: digitsOf(left) });
  return h("span.bank", { role: "img", "aria-label": label, title: label }, digitsOf(left));
}

function digitsOf(time) {
  const seconds = Math.ceil(time);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}
