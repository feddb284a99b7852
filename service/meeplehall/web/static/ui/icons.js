import { h } from "./dom.js";

/** Filled shapes on a square of 24. */
const SHAPES = {
  MEEPLE:
    "M12 1.5c2.6 0 4 2 3.8 4.9 3 .9 6.7 2.3 6.7 4.3 0 1.6-2.5 2-5 2.2 1.3 2.9 3.9 5.7 3.9 8.2 " +
    "0 .9-.5 1.4-1.4 1.4h-4.6L12 18.5l-3.4 4H4c-.9 0-1.4-.5-1.4-1.4 0-2.5 2.6-5.3 3.9-8.2" +
    "-2.5-.2-5-.6-5-2.2 0-2 3.7-3.4 6.7-4.3C8 3.5 9.4 1.5 12 1.5z",
  ABBOT:
    "M12 .8c3 2.2 4.2 4.4 3.4 7.4l3.6 2.3-1.2 4 2.2 8H4l2.2-8-1.2-4 3.6-2.3C7.8 5.2 9 3 12 .8z",
  BIG_MEEPLE:
    "M12 2.5c2.4 0 3.7 1.8 3.5 4.5l2.5.3L19 2.5c2-1 4.5 0 4.3 2l-1 6.5c-.3 1.4-2 2.2-4 2.5 1.5 2.7 " +
    "3.7 5.2 3.7 7.6 0 .9-.5 1.4-1.4 1.4H15L12 19l-3 3.5H3.4c-.9 0-1.4-.5-1.4-1.4 0-2.4 2.2-4.9 " +
    "3.7-7.6-2-.3-3.7-1.1-4-2.5l-1-6.5C.5 2.5 3 1.5 5 2.5l1 4.8L8.5 7C8.3 4.3 9.6 2.5 12 2.5z",
  BUILDER:
    "M6.5 5.5a5.7 5.7 0 0 1 11 0H21V8h-5.5l-1 2.5c2.5.5 3.5 1.5 3.5 3.5v9H6v-9c0-2 1-3 3.5-3.5L8.5 8H3V5.5z",
  PIG:
    "M2.5 9.5.8 7l1.4-1L4 8c3-3 8-3 11.5-1.5L18.5 3l1 5.5 1.5 2.5h2.5v4.5h-3l-2.5 2V21h-4v-2.5H8.5V21h-4v-4" +
    "C2 15 1.5 12 2.5 9.5z",
  WINE: "M4 2h16c0 7.5-2 11.5-6.5 13v4l4.5 1.5V22H6v-1.5l4.5-1.5v-4C6 13.5 4 9.5 4 2z",
  GRAIN:
    "M12 0q4 4.5 0 8.5Q8 4.5 12 0zM12 14Q4.5 14 4.5 6.5 12 7 12 14q0-7 7.5-7.5Q19.5 14 12 14zM11 24v-3" +
    "q-6.5-.5-6.5-7.5Q12 14 12 20q0-6 7.5-6.5 0 7-6.5 7.5v3z",
  CLOTH: "M8 2.5q4 4 8 0l7.5 4L21 12l-3-1.3V22H6V10.7L3 12 .5 6.5z",
  RED: "M12 21.5C5 16 2 12.5 2 8.5a5.3 5.3 0 0 1 10-2.4 5.3 5.3 0 0 1 10 2.4c0 4-3 7.5-10 13z",
  BLUE: "M12 1.5c4 5.5 7.5 9.3 7.5 13.5a7.5 7.5 0 0 1-15 0C4.5 10.8 8 7 12 1.5z",
  PURPLE: "M14 2a10 10 0 1 0 8 14A9 9 0 0 1 14 2z",
  GREEN: "M12 1l6 8h-3l6 9h-7v5h-4v-5H3l6-9H6z",
  GREY: "M12 1l9 11-9 11-9-11z",
  ORANGE: "M12 1l3.2 7.2 7.8.8-5.8 5.3 1.6 7.7-6.8-4-6.8 4 1.6-7.7L1 9l7.8-.8z",
  card: "M7 2h10a2 2 0 0 1 2 2v16a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2z",
  crown: "M2 6l5.5 5L12 3l4.5 8L22 6l-2 14H4z",
  shield: "M12 2l9 3v7c0 5-4 8.5-9 10.5C7 20.5 3 17 3 12V5z",
  take: "M9 2h6v10h6l-9 10-9-10h6z",
};

/** Strokes on the same square. */
const LINES = {
  rotate: "M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 3v5.5h-5.5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  clock: "M12 7v5l3 2M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z",
  hint: "M9 21h6M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  undo: "M9 4L4 9l5 5M4 9h10a6 6 0 0 1 0 12h-3",
  flag: "M5 22V3h14l-3 5 3 5H5",
  link: "M9 15l6-6M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  eye: "M2 12q10-13 20 0-10 13-20 0zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  podium: "M9 20V5h6v15M9 11H3v9h18v-6h-6",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 21c1-7 15-7 16 0",
  people:
    "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM2 20c1-6 13-6 14 0M16 5c4 1 4 6 0 7M19 15.5q2.5 1.5 3 4.5",
  target: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM12 2v6M12 16v6M2 12h6M16 12h6",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3q-8 9 0 18 8-9 0-18",
};

export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true, class: { line: name in LINES } },
    h("path", { d: SHAPES[name] ?? LINES[name] }),
  );
}

/** Where a figure has room for a number, if not at 16. */
const BASELINES = { ABBOT: 19, BUILDER: 20.5 };

/** A seat's figure. It bears the seat's number, so its colour is never all that tells it apart. */
export function pawn(seat, figure = "MEEPLE") {
  return h(
    `svg.pawn.seat-${seat}`,
    { viewBox: "0 0 24 24", "aria-hidden": true, "data-figure": figure },
    h("path", { d: SHAPES[figure] }),
    h("text", { x: 12, y: BASELINES[figure] ?? 16 }, seat + 1),
  );
}
