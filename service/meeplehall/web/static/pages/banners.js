// The notices under the masthead. They push the page down, and so cover nothing.

import { socket } from "../api/client.js";
import { maintenance } from "../api/maintenance.js";
import { button, iconButton } from "../ui/controls.js";
import { h, redraw, shareHeight } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { banBanner } from "./account/notices.js";
import { friendRequests } from "./friends/requests.js";

const READ_ANNOUNCEMENT = "meeplehall.readAnnouncement";
/** The banners are out of sight once this much of the first has scrolled away. */
const FIRST_LINE_PX = 24;

let areInSight = true;

export function banners(inbox) {
  return [
    h(
      ".banners",
      { "aria-live": "polite", created: observe },
      socket.isDown && h(".banner.warning", t("reconnecting")),
      maintenance.isPaused && h(".banner.warning", t("paused")),
      banBanner(),
      inbox.view(),
      friendRequests(),
      announcement(),
    ),
    !areInSight && reminder(socket.isDown ? t("reconnecting") : inbox.headline()),
  ];
}

function observe(element) {
  addEventListener("scroll", () => {
    const wereInSight = areInSight;
    areInSight = element.getBoundingClientRect().top > -FIRST_LINE_PX;
    if (areInSight !== wereInSight) redraw();
  });

  // A table fills what is left of the window.
  shareHeight(element, "--banners-height");
}

/** One line at the top of a scrolled page, for a banner that cannot wait. It leads back up. */
function reminder(text) {
  if (!text) return null;
  const label = [h("span", text), h("b", t("banners.show"))];
  return button(label, () => scrollTo(0, 0), { class: { reminder: true } });
}

function announcement() {
  if (!maintenance.announcement) return null;
  const { text, at } = maintenance.announcement;
  if (localStorage.getItem(READ_ANNOUNCEMENT) === at) return null;
  return h(
    ".banner.announcement",
    h("p", h("b", t("announcement.title")), " ", text),
    iconButton("close", t("announcement.hide"), () => localStorage.setItem(READ_ANNOUNCEMENT, at)),
  );
}
