// The players whom this one has blocked.

import { PagedList } from "../../api/paged-list.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { playerLink } from "../../ui/players.js";
import { unblock } from "../../ui/safety.js";
import { moment, t } from "../../ui/words.js";
import { listOfPages } from "../listings.js";
import { panel } from "./parts.js";

export function blocksSection() {
  const blocks = new PagedList("MyBlocks");
  blocks.reload();
  const row = ({ player, since }) =>
    h(
      "li",
      { key: player.id },
      h("div", h("b", playerLink(player)), h("small", moment(since))),
      button(t("block.undo"), () => unblock(player).then(() => blocks.reload())),
    );
  const view = () =>
    panel(
      t("block.list"),
      h("p.quiet", t("block.effect")),
      listOfPages(blocks, row, t("block.none")),
    );
  return { view };
}
