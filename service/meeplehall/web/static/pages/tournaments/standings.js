// The entrants of a tournament, best first.

import { session } from "../../api/session.js";
import { h } from "../../ui/dom.js";
import { playerLink } from "../../ui/players.js";
import { language, signed, t } from "../../ui/words.js";
import { canManage, removeButton } from "./organiser.js";

const decimal = (number) => number.toLocaleString(language, { maximumFractionDigits: 2 });

const COLUMNS = { points: decimal, buchholz: decimal, scoreDifference: signed };

/** The player's own line follows if it is on no page that is shown. */
export function standingsTable(tournament, standings) {
  const { round, format, myStanding } = tournament;
  const isMine = ({ player }) => player.id === session.player?.id;
  const hasTieBreaks = round > 0 && format !== "KNOCKOUT";
  const columns = hasTieBreaks ? Object.keys(COLUMNS) : round ? ["points"] : [];
  const isManaged = canManage(tournament);

  const row = (standing) => {
    const { rank, player, exit } = standing;
    return h(
      "tr",
      { class: { mine: isMine(standing) } },
      round > 0 && h("td", rank),
      h("th", { scope: "row" }, playerLink(player), exit && h("small", t(`exit.${exit}`))),
      columns.map((name) => h(`td.${name}`, COLUMNS[name](standing[name]))),
      isManaged && h("td", exit !== "REMOVED" && removeButton(tournament, player)),
    );
  };
  const headings = ["leaders.rank", "leaders.player", ...columns.map((name) => `standings.${name}`)];
  return [
    h(
      "table.sheet.ranking",
      round > 0 &&
        h(
          "thead",
          h(
            "tr",
            headings.map((words) => h("th", t(words))),
            isManaged && h("td"),
          ),
        ),
      h("tbody", standings.map(row), myStanding && !standings.some(isMine) && row(myStanding)),
    ),
    hasTieBreaks && h("small", t("standings.about")),
  ];
}
