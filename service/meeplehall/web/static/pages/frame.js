// What surrounds every page.

import { h } from "../ui/dom.js";
import { messages } from "../ui/messages.js";
import { banners } from "./banners.js";
import { masthead } from "./masthead.js";

export function frame(page, inbox) {
  return [
    masthead(),
    banners(inbox),
    h("main", { tabindex: -1 }, h(".page", { key: page.number }, page.view())),
    messages(),
  ];
}
