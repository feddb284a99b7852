// Which part of the landscape is in sight. It keeps everything in view until the player moves it.

import { redraw } from "../../ui/dom.js";

/** A tile's side, in pixels. */
const SMALLEST = 20;
const LARGEST = 260;
const LARGEST_UNASKED = 130;

/** A press that travels further than this, in pixels, is a drag. */
const SLOP = 8;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  /** The point of the landscape that is in the middle, in tiles. */
  x = 0.5;
  y = 0.5;
  size = LARGEST_UNASKED;
  isAutomatic = true;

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
    return { "--left": this.x, "--top": this.y, "--zoom": this.size / 100 };
  }

  /** Takes in all these squares, if the camera is left to itself. */
  frame(squares, margin = 0.3) {
    if (!this.isAutomatic || !this.#width) return;
    const [xs, ys] = [squares.map(({ x }) => x), squares.map(({ y }) => y)];
    const [west, east] = [Math.min(...xs) - margin, Math.max(...xs) + 1 + margin];
    const [north, south] = [Math.min(...ys) - margin, Math.max(...ys) + 1 + margin];
    const size = Math.min(this.#width / (east - west), this.#height / (south - north));
    this.size = Math.min(size, LARGEST_UNASKED);
    this.x = (west + east) / 2;
    this.y = (north + south) / 2;
  }

  /** Moves just far enough to have a square in sight. */
  reveal({ x, y }) {
    const reach = (side) => Math.max(0, side / 2 / this.size - 0.7);
    this.x = clamp(this.x, x + 0.5 - reach(this.#width), x + 0.5 + reach(this.#width));
    this.y = clamp(this.y, y + 0.5 - reach(this.#height), y + 0.5 + reach(this.#height));
  }

  pan(right, down) {
    this.isAutomatic = false;
    this.x -= right / this.size;
    this.y -= down / this.size;
  }

  /** What is at `fixed`, in pixels from the middle, stays there. */
  zoom(factor, fixed = { x: 0, y: 0 }) {
    this.pan(-fixed.x, -fixed.y);
    this.size = clamp(this.size * factor, SMALLEST, LARGEST);
    this.pan(fixed.x, fixed.y);
  }

  reset() {
    this.isAutomatic = true;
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
