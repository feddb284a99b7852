import { h } from "../ui/dom.js";
import { pawn } from "../ui/icons.js";
import { playerLink } from "../ui/players.js";
import { nameOf, t } from "../ui/words.js";
import { bankTag } from "./clock.js";

/** The server numbers the seats that share a name. That number follows the translated name. */
function nameParts({ name, player }) {
  return [nameOf(player), name.startsWith(player.name) ? name.slice(player.name.length) : ""];
}

export const seatName = (game, index) => nameParts(game.seats[index]).join("");

/** Who made a move: a seat's player, or the bot that stood in. */
export function moverName(game, { seat, isByStandIn }) {
  const name = seatName(game, seat);
  return isByStandIn ? t("log.standIn", { name }) : name;
}

/** Where there is no room, the name is cut and the number stays. */
export function seatLink(seat) {
  const [name, number] = nameParts(seat);
  return playerLink(seat.player, [h("span.stem", { title: name }, name), number]);
}

/** A seat that has resigned still has turns, but a bot takes them. */
export const isMyTurn = ({ activeSeats, mySeat, seats }) =>
  activeSeats.includes(mySeat) && !seats[mySeat].resigned;

/** Whether several people share this device, each with a seat of the one account. */
export const isPassAndPlay = (game) => game.mySeats.length > 1;

/** How a seat left the game, if it has. Only the events tell a forfeit from a resignation. */
export function departureOf({ events }, seat) {
  if (!seat.resigned) return null;
  const event = events.find(
    (each) => each.__typename === "SeatResigned" && each.seat === seat.index,
  );
  return t(`seat.${event?.reason ?? "left"}`);
}

/** Who sits in a seat, and how they are. */
export function seatLabel(table, seat) {
  const { game, isLive } = table;
  const note = departureOf(table, seat) ?? whereabouts(table, seat);
  return h(
    ".seat-label",
    pawn(seat.index),
    h(
      ".who",
      h("span.name", seatLink(seat)),
      note && h("span.tag", note),
      isLive && game.status === "PLAYING" && bankTag(seat),
    ),
  );
}

function whereabouts({ game, connectedSeats }, { index, player }) {
  if (player.botLevel) return null;
  if (game.mySeats.includes(index)) return !isPassAndPlay(game) && t("seat.you");
  const isOn = ["WAITING", "PLAYING"].includes(game.status);
  return isOn && connectedSeats?.includes(index) === false && t("seat.away");
}

/** Props for the box around a seat. */
export function seatProps(game, seat) {
  const isActive = game.activeSeats.includes(seat.index);
  return { key: seat.index, class: { [`seat-${seat.index}`]: true }, "aria-current": isActive };
}
