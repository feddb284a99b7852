// Buttons and forms.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { isTooSoon } from "./presses.js";
import { t } from "./words.js";

const SKILLS = Array.from({ length: 10 }, (_, index) => index + 1);
const NAMED_SKILLS = [1, 5, 10];
const USUAL_SKILL = 3;

/** When each element's latest action ended. */
const endings = new WeakMap();

/**
 * If `action` returns a promise, its element is busy until that settles, and takes no press until
 * the outcome has been seen. A control that is meant for quick presses returns none.
 */
function oneAtATime(action) {
  return async (event) => {
    const element = event.currentTarget;
    event.preventDefault();
    if (element.ariaBusy || isTooSoon(event, endings.get(element) ?? -Infinity)) return;
    const outcome = action(element);
    if (!(outcome instanceof Promise)) return;
    element.ariaBusy = true;
    try {
      await outcome;
    } finally {
      element.ariaBusy = null;
      endings.set(element, performance.now());
    }
  };
}

/** It is disabled with aria-disabled, as the real attribute would throw the focus away. */
export function button(label, action, { primary = false, disabled = false, ...props } = {}) {
  const onclick = disabled ? null : oneAtATime(() => action());
  return h(
    "button.button",
    { type: "button", class: { primary }, "aria-disabled": disabled, onclick, ...props },
    label,
  );
}

export function iconButton(name, label, action, options) {
  const props = { class: { round: true }, "aria-label": label, title: label, ...options };
  return button(icon(name), action, props);
}

export const fieldsOf = (form) => Object.fromEntries(new FormData(form));

/** `action` is given the fields by name, and the form. */
export function form(selector, action, ...children) {
  const submit = (element) => action(fieldsOf(element), element);
  return h(`form${selector}`, { onsubmit: oneAtATime(submit) }, ...children);
}

export const submitButton = (label) => h("button.button.primary", label);

export const field = (label, control) => h("label.field", h("span", label), control);

export function checkbox(name, label, props) {
  return h("label.check", h("input", { type: "checkbox", name, ...props }), label);
}

/** `options` are pairs of a value and its label. */
export function select(props, options, chosen) {
  return h(
    "select",
    props,
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

/** Its field is `skill`, for `Number`. */
export function skillSelect(chosen = USUAL_SKILL) {
  const label = (skill) => t(NAMED_SKILLS.includes(skill) ? `skill.${skill}` : "skill", { skill });
  const skills = SKILLS.map((skill) => [skill, label(skill)]);
  return select({ name: "skill", "aria-label": t("bot.skill") }, skills, Number(chosen));
}

export const moreButton = (list) => list.hasMore && button(t("more"), () => list.loadMore());

export const loading = () => h("p.loading", { role: "status" }, t("loading"));
