// What carries the eye and the keyboard across a redraw.

const GLIDE = { duration: 450, easing: "ease-in-out" };

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** If the focused element goes, the nearest thing around it that can take the focus does. */
export function keepingFocus(change) {
  const ancestors = [];
  for (let at = document.activeElement; at; at = at.parentElement) ancestors.push(at);
  change();
  if (ancestors[0]?.isConnected) return;
  ancestors
    .find((at) => at.isConnected && at.matches("[tabindex]"))
    ?.focus({ preventScroll: true });
}

/** An element with `data-glide` slides over from where the one with that value was. */
export function gliding(change) {
  if (!wantsMotion()) return change();
  const gliders = () => Array.from(document.querySelectorAll("[data-glide]"));
  const before = new Map(gliders().map((element) => [element.dataset.glide, boxOf(element)]));
  change();
  for (const element of gliders()) {
    const [from, to] = [before.get(element.dataset.glide), boxOf(element)];
    if (!from || Math.hypot(from.x - to.x, from.y - to.y) < 2) continue;
    const translate = `${from.x - to.x}px ${from.y - to.y}px`;
    element.animate({ translate: [translate, "0 0"], scale: [from.width / to.width, 1] }, GLIDE);
  }
}

/** Its middle as laid out, whatever animation is under way. */
function boxOf(element) {
  const box = { x: element.offsetWidth / 2, y: element.offsetHeight / 2 };
  for (let at = element; at; at = at.offsetParent) {
    box.x += at.offsetLeft;
    box.y += at.offsetTop;
  }
  return { ...box, width: element.offsetWidth };
}
