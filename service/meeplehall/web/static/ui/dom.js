// Views describe elements with `h`, and `mount` keeps the page like that description.
//
// Elements are changed in place, so focus, typed text and scrolling outlast a redraw.
// A string only ever becomes a text node.

import { watchingControls } from "./presses.js";

const SVG_TAGS = new Set(["svg", "path", "text"]);

/**
 * `h("button.primary", { onclick }, "Play")`. The props are optional. They are attributes, but for
 *   key       tells an element from its siblings when their order changes
 *   class     an object of class names and whether each applies
 *   style     an object of CSS properties
 *   .name     a DOM property, such as ".value"
 *   on<event> a handler, after which the page is redrawn
 *   created   a function that is given the element once it is made
 * Children may be nested in arrays. Null, undefined and booleans show nothing.
 */
export function h(selector, ...children) {
  const hasProps = children[0]?.constructor === Object;
  return new Description(selector, hasProps ? children.shift() : {}, children);
}

class Description {
  constructor(selector, props, children) {
    const [tag, ...classes] = selector.split(".");
    const more = Object.keys(props.class ?? {}).filter((name) => props.class[name]);
    this.selector = selector;
    this.tag = tag || "div";
    this.props = { ...props, class: [...classes, ...more].join(" ") || null };
    this.children = children;
  }
}

/** For `created`: keeps the element's height in a custom property, which any style may use. */
export function shareHeight(element, property) {
  const { style } = document.documentElement;
  const note = () => style.setProperty(property, `${element.offsetHeight}px`);
  new ResizeObserver(note).observe(element);
}

let draw = null;
let isDrawDue = false;

/** `around` is given the function that changes the page, to do something before and after it. */
export function mount(root, view, around) {
  draw = () => around(() => watchingControls(() => patchChildren(root, [view()])));
  redraw();
}

export function redraw() {
  if (isDrawDue || !draw) return;
  isDrawDue = true;
  setTimeout(() => {
    isDrawDue = false;
    draw();
  });
}

/** Each element's props and keyed children, as last drawn. */
const drawn = new WeakMap();

function stateOf(element) {
  if (!drawn.has(element)) drawn.set(element, { props: {}, children: new Map() });
  return drawn.get(element);
}

/** A child without a key goes by its place, which one that comes and goes does not shift. */
function* keyed(children, path = "") {
  for (const [index, child] of children.entries()) {
    if (Array.isArray(child)) yield* keyed(child, `${path}${index}.`);
    else if (child instanceof Description) {
      yield [`${path}${child.props.key ?? index} ${child.selector}`, child];
    } else if (child != null && typeof child !== "boolean") yield [path + index, String(child)];
  }
}

function patchChildren(parent, children) {
  const nodes = stateOf(parent).children;
  const wanted = new Map(keyed(children));
  for (const [key, node] of nodes) {
    if (wanted.has(key)) continue;
    node.remove();
    nodes.delete(key);
  }
  let place = parent.firstChild;
  for (const [key, child] of wanted) {
    const isNew = !nodes.has(key);
    if (isNew) nodes.set(key, create(child));
    const node = nodes.get(key);
    patch(node, child);
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
    if (isNew) child.props?.created?.(node);
  }
}

function create(child) {
  if (typeof child === "string") return document.createTextNode(child);
  return SVG_TAGS.has(child.tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", child.tag)
    : document.createElement(child.tag);
}

function patch(node, child) {
  if (typeof child === "string") {
    if (node.data !== child) node.data = child;
    return;
  }
  const state = stateOf(node);
  for (const name of Object.keys({ ...state.props, ...child.props })) {
    const [before, value] = [state.props[name], child.props[name]];
    if (value !== before) setProp(node, name, value, before);
  }
  state.props = child.props;
  patchChildren(node, child.children);
}

function setProp(element, name, value, before) {
  if (name === "key" || name === "created") return;
  if (name === "style") setStyle(element, value ?? {}, before ?? {});
  else if (name.startsWith(".")) element[name.slice(1)] = value;
  else if (name.startsWith("on")) element[name] = value ? redrawing(value) : null;
  else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else element.setAttribute(name, value);
}

/** One property at a time, since the Content-Security-Policy forbids a style attribute. */
function setStyle(element, style, before) {
  for (const name of Object.keys({ ...before, ...style })) {
    if (style[name] !== before[name]) element.style.setProperty(name, style[name] ?? "");
  }
}

function redrawing(handler) {
  return async (event) => {
    redraw();
    try {
      await handler(event);
    } finally {
      redraw();
    }
  };
}
