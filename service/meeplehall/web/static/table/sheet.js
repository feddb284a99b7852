// Who came where, and where the points came from.

import { kindOf } from "../games/kinds.js";
import { h } from "../ui/dom.js";
import { icon, pawn } from "../ui/icons.js";
import { signed, t } from "../ui/words.js";
import { departureOf, seatLink, seatName } from "./seats.js";

export function ranking(table) {
  const { game } = table;
  const { ranks, scoreSheet, ratingChanges } = game.result;
  const place = (seat) => {
    const { index } = seat;
    const departure = departureOf(table, seat);
    return h(
      "li",
      h("b.rank", ranks[index]),
      pawn(index),
      h(
        ".who",
        h("span.name", seatLink(seat)),
        departure && h("span.tag", departure),
        ratingChanges && !game.isVoided && ratingLine(ratingChanges[index]),
      ),
      ranks[index] === 1 && icon("crown"),
      h("b", t("points", { count: scoreSheet[index].total })),
    );
  };
  return h("ol.ranking", game.seats.toSorted((a, b) => ranks[a.index] - ranks[b.index]).map(place));
}

function ratingLine({ before, after }) {
  const change = signed(after.ordinal - before.ordinal);
  return h("small", t("result.rating", { rating: after.ordinal.toFixed(1), change }));
}

/** Whether two seats that played to the end have one total and two ranks. */
export function hasTieBreak({ seats, result: { ranks, scoreSheet } }) {
  const stayed = seats.filter((seat) => !seat.resigned).map((seat) => seat.index);
  const areParted = (a, b) => scoreSheet[a].total === scoreSheet[b].total && ranks[a] !== ranks[b];
  return stayed.some((a) => stayed.some((b) => areParted(a, b)));
}

/** Its columns are headed by the figures alone, as six names do not fit. The ranking has both. */
export function scoreSheet(game, board) {
  const columns = game.result.scoreSheet;
  const kind = kindOf(game);
  const heading = ({ index }) => {
    const name = seatName(game, index);
    return h("th", { scope: "col", "aria-label": name, title: name }, pawn(index));
  };
  const line = (first, place) => {
    const cells = columns.map(({ lines }) => lines[place]);
    const countsAnything = cells.flatMap(Object.values).some((value) => value > 0);
    const shown = cells.map((cell, seat) => kind.scoreCell(cell, { seat, board }));
    return countsAnything && row("tr", kind.scoreLabel(first), shown);
  };
  const totals = columns.map(({ total }) => total);
  return h(
    "table.sheet",
    h("caption", h("small", t(`${kind.name}.sheet.note`))),
    h("thead", h("tr", h("td"), game.seats.map(heading))),
    h("tbody", columns[0].lines.map(line)),
    h(
      "tfoot",
      row("tr.total", t("result.total"), totals),
      kind.sheetFooter?.(game).map(([label, cells]) => row("tr", label, cells)),
    ),
  );
}

function row(selector, label, bySeat) {
  const cells = bySeat.map((cell) => h("td", cell));
  return h(selector, h("th", { scope: "row" }, label), cells);
}
