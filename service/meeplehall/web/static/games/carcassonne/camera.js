// Which part of the landscape is in sight. It keeps everything in view until the player moves it.
// A close-up takes over for a while, and the view from before it then comes back.

import { redraw } from "../../ui/dom.js";

/** A tile's side, in pixels. */
const SMALLEST = 20;
const LARGEST = 260;
const LARGEST_UNASKED = 130;

/** A view with tiles of this share of a close-up's size can serve as that close-up. */
const CLOSE_ENOUGH = 0.75;

/** A press that travels further than this, in pixels, is a drag. */
const SLOP = 8;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  /** The point of the landscape that is in the middle, in tiles, and a tile's `size`. */
  #view = { x: 0.5, y: 0.5, size: LARGEST_UNASKED };
  /** Each has the view that the player has `chosen` in it, if any. */
  #overview = { chosen: null };
  #closeUp = null;

  #element = null;
  #width = 0;
  #height = 0;
  #pointers = new Map();
  #travel = 0;

  /** Props for the element that the landscape is seen through. */
  get props() {
    return {
      created: (element) => this.#attach(element),
      onpointerdown: (event) => this.#press(event),
      onwheel: (event) => {
        event.preventDefault();
        this.zoom(Math.exp(-clamp(event.deltaY, -100, 100) / 400), this.#pointOf(event));
      },
    };
  }

  get style() {
    const { x, y, size } = this.#view;
    return { "--left": x, "--top": y, "--zoom": size / 100 };
  }

  get #mode() {
    return this.#closeUp && !this.#closeUp.isPaused ? this.#closeUp : this.#overview;
  }

  get isAutomatic() {
    return !this.#mode.chosen;
  }

  get showsEverything() {
    return this.#mode === this.#overview && this.isAutomatic;
  }

  get hasCloseUp() {
    return Boolean(this.#closeUp);
  }

  /**
   * Each is some `squares`, a `margin` around them in tiles, and perhaps the largest `size`.
   * A close-up begins whenever its `key` changes, whatever the player has done before.
   */
  aim(everything, closeUp) {
    if (closeUp?.key !== this.#closeUp?.key) this.#closeUp = closeUp && { key: closeUp.key };
    if (!this.#width) return;
    const usual = this.#overview.chosen ?? this.#around(everything);
    this.#view = usual;
    if (this.#mode === this.#overview) return;
    const close = this.#around(closeUp);
    const isEnough =
      usual.size >= close.size * CLOSE_ENOUGH &&
      closeUp.squares.every((square) => this.#isInSight(square));
    this.#view = this.#closeUp.chosen ?? (isEnough ? usual : close);
  }

  #around({ squares, margin, size = LARGEST_UNASKED }) {
    const [xs, ys] = [squares.map(({ x }) => x), squares.map(({ y }) => y)];
    const [west, east] = [Math.min(...xs) - margin, Math.max(...xs) + 1 + margin];
    const [north, south] = [Math.min(...ys) - margin, Math.max(...ys) + 1 + margin];
    return {
      x: (west + east) / 2,
      y: (north + south) / 2,
      size: Math.min(size, this.#width / (east - west), this.#height / (south - north)),
    };
  }

  /** The nearest view that has the whole of this square. */
  #including(square) {
    const { x, y, size } = this.#view;
    const nearest = (middle, start, pixels) => {
      const reach = Math.max(0, pixels / 2 / size - 0.55);
      return clamp(middle, start + 0.5 - reach, start + 0.5 + reach);
    };
    return { x: nearest(x, square.x, this.#width), y: nearest(y, square.y, this.#height), size };
  }

  #isInSight(square) {
    const { x, y } = this.#including(square);
    return x === this.#view.x && y === this.#view.y;
  }

  #choose(view) {
    this.#view = this.#mode.chosen = view;
  }

  /** Moves just far enough to have a square in sight, if the player has moved it out. */
  reveal(square) {
    const { chosen } = this.#overview;
    if (!chosen) return;
    this.#view = chosen;
    this.#overview.chosen = this.#including(square);
  }

  pan(right, down) {
    const { x, y, size } = this.#view;
    this.#choose({ x: x - right / size, y: y - down / size, size });
  }

  /** What is at `fixed`, in pixels from the middle, stays there. */
  zoom(factor, fixed = { x: 0, y: 0 }) {
    const { size } = this.#view;
    this.pan(-fixed.x, -fixed.y);
    this.#choose({ ...this.#view, size: clamp(size * factor, Math.min(size, SMALLEST), LARGEST) });
    this.pan(fixed.x, fixed.y);
  }

  /** Shows everything or, if it does so already, the close-up again. */
  reset() {
    if (this.#closeUp) this.#closeUp = { key: this.#closeUp.key, isPaused: !this.showsEverything };
    this.#overview.chosen = null;
  }

  #attach(element) {
    this.#element = element;
    new ResizeObserver(([{ contentRect }]) => {
      this.#width = contentRect.width;
      this.#height = contentRect.height;
      redraw();
    }).observe(element);
    element.addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      element.addEventListener(type, ({ pointerId }) => this.#pointers.delete(pointerId));
    }
  }

  #pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.#element.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  }

  #press(event) {
    if (event.button !== 0) return;
    if (!this.#pointers.size) this.#travel = 0;
    this.#pointers.set(event.pointerId, this.#pointOf(event));
  }

  #drag(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = this.#pointOf(event);
    const other = Array.from(this.#pointers.values()).find((point) => point !== from);
    const between = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    this.#pointers.set(event.pointerId, to);
    this.#travel += between(from, to);
    if (this.#travel < SLOP) return;

    this.#element.setPointerCapture(event.pointerId); // So the drag ends in no click on a square.
    const share = other ? 0.5 : 1;
    this.pan((to.x - from.x) * share, (to.y - from.y) * share);
    if (other) {
      const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      this.zoom(between(to, other) / (between(from, other) || 1), middle);
    }
    redraw();
  }
}
