// The entrants of a tournament, best first.

import { session } from "../../api/session.js";
import { h } from "../../ui/dom.js";
import { playerLink } from "../../ui/players.js";
import { language, signed, t } from "../../ui/words.js";
import { rankHeading } from "../listings.js";
import { canManage, removeButton } from "./organiser.js";

const decimal = (number) => number.toLocaleString(language, { maximumFractionDigits: 2 });

/** The player's own line follows if it is on no page that is shown. */
export function standingsTable(tournament, standings) {
  const { round, format, myStanding } = tournament;
  const isMine = ({ player }) => player.id === session.player?.id;
  const hasStarted = round > 0;
  const hasTieBreaks = hasStarted && format !== "KNOCKOUT";
  const isManaged = canManage(tournament);

  const row = (standing) => {
    const { rank, player, points, exit } = standing;
    return h(
      "tr",
      { class: { mine: isMine(standing) } },
      hasStarted && h("td", rank),
      h(
        "th",
        { scope: "row" },
        playerLink(player),
        hasTieBreaks && h("small", tieBreaksOf(standing)),
        exit && h("small", t(`exit.${exit}`)),
      ),
      hasStarted && h("td", h("b", decimal(points))),
      isManaged && h("td", exit !== "REMOVED" && removeButton(tournament, player)),
    );
  };
  const headings = [rankHeading(), h("th", t("leaders.player")), h("th", t("standings.points"))];
  return [
    h(
      "table.sheet.ranking",
      hasStarted && h("thead", h("tr", headings, isManaged && h("td"))),
      h("tbody", standings.map(row), myStanding && !standings.some(isMine) && row(myStanding)),
    ),
    hasTieBreaks && h("small", t("standings.about")),
  ];
}

function tieBreaksOf({ buchholz, scoreDifference }) {
  return t("standings.tieBreaks", { buchholz: decimal(buchholz), lead: signed(scoreDifference) });
}
