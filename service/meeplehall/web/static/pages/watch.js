// Everybody's public games: those in play, and those that have just ended.

import { PagedList } from "../api/paged-list.js";
import { poll } from "../api/refreshing.js";
import { KINDS } from "../games/kinds.js";
import { watchPage as address } from "../ui/addresses.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { listOfPages, tabs, titledPart, watchListing } from "./listings.js";

export function watchPage({ signal, path: [name] }) {
  const kind = KINDS.find((each) => each.name === name);
  const lists = ["PLAYING", "FINISHED"].map((status) => {
    const list = new PagedList("PublicGames", { filter: { kind: kind?.id, statuses: [status] } });
    poll(15, signal, () => list.reload());
    return [`watch.${status}`, list];
  });

  const title = () => t("watch.title");
  const view = () => {
    const games = KINDS.map((each) => [address(each), t(`${each.name}.title`)]);
    return h(
      "section.panel.narrow.wider",
      h("h1", title()),
      h(".row", tabs([[address(), t("watch.all")], ...games], address(kind))),
      lists.map(([words, list]) =>
        titledPart(t(words), listOfPages(list, watchListing, t(`${words}.none`))),
      ),
    );
  };
  return { view, title };
}
