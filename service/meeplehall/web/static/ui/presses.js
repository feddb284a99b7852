// Drops the presses that nobody meant: on a control that has only just come under the finger, and
// from a key that is held down. A double tap can then do nothing that a single one does not.

/** Longer than the gap in a double tap, and shorter than it takes to read a button and aim at it. */
const SETTLING_MS = 400;

/** The two taps of a double tap are at most this many pixels apart. */
const SAME_PLACE = 24;

const CONTROLS = ".button, a[href]";
const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio])";

/** Each control's latest change: `at` what time and, if it only moved, `from` which box. */
const changes = new WeakMap();
let enterHeldAt = -Infinity;
let lastTap = null;

/** Whether a press came before the player could have seen what happened at `time`. */
export const isTooSoon = (event, time) => event.timeStamp < time + SETTLING_MS;

/** For when Enter has just been given a new meaning, with no new control to show for it. */
export function holdEnter() {
  enterHeldAt = performance.now();
}

/** Notes the controls that a redraw adds, labels anew or moves. */
export function watchingControls(change) {
  const before = measureControls();
  change();
  const at = performance.now();
  for (const [control, { label, box }] of measureControls()) {
    const old = before.get(control);
    if (old?.label !== label) changes.set(control, { at });
    else if (old.box.x !== box.x || old.box.y !== box.y) {
      const last = changes.get(control);
      changes.set(control, { at, from: at < last?.at + SETTLING_MS ? last.from : old.box });
    }
  }
}

function measureControls() {
  const measure = (control) => [
    control,
    { label: control.ariaLabel ?? control.textContent, box: control.getBoundingClientRect() },
  ];
  return new Map(Array.from(document.querySelectorAll(CONTROLS), measure));
}

function isStrayClick(event) {
  const control = event.target.closest(CONTROLS);
  const isByKey = event.detail === 0;
  if (!isByKey && isSecondTap(event, control)) return true;
  const change = changes.get(control);
  if (!change || !isTooSoon(event, change.at)) return false;
  return !change.from || !(isByKey || isWithin(change.from, event));
}

/** The first tap may have closed a dialog or scrolled the page, and so uncovered this control. */
function isSecondTap(event, control) {
  const { clientX: x, clientY: y } = event;
  const last = lastTap;
  const isSecond =
    last && isTooSoon(event, last.at) && Math.hypot(x - last.x, y - last.y) <= SAME_PLACE;
  if (isSecond && control && control !== last.control) return true;
  lastTap = { control, x, y, at: performance.now() };
  return false;
}

const isWithin = ({ left, right, top, bottom }, { clientX: x, clientY: y }) =>
  left <= x && x <= right && top <= y && y <= bottom;

function isStrayKey(event) {
  if (event.key !== "Enter" || event.target.matches(TEXT_FIELDS)) return false;
  return event.repeat || isTooSoon(event, enterHeldAt);
}

function drop(type, isStray) {
  const listener = (event) => {
    if (!isStray(event)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener(type, listener, { capture: true });
}

drop("click", isStrayClick);
drop("keydown", isStrayKey);
