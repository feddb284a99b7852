// One game, from the waiting room to the score sheet, for a player or a spectator.

import { kindOf } from "../games/kinds.js";
import { actions, undoVote } from "../table/actions.js";
import { Chat } from "../table/chat.js";
import { LiveTable } from "../table/live-table.js";
import { log } from "../table/log.js";
import { closedPanel, resultPanel } from "../table/result.js";
import { headline, statusBar } from "../table/status.js";
import { rulesPanel } from "../table/terms.js";
import { waitingRoom } from "../table/waiting-room.js";
import { loading } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dropQuestion } from "../ui/messages.js";
import { t } from "../ui/words.js";
import { deadEnd } from "./dead-end.js";

export function tablePage({ signal, path: [gameId = ""] }) {
  const table = new LiveTable(gameId, signal);
  let board, chat, status;

  function view() {
    const { game } = table;
    if (table.isMissing) return deadEnd(t("missing.title"), t("missing.why"));
    if (!game) return loading();

    if (status === "PLAYING" && game.status !== status) dropQuestion(); // Too late to resign.
    status = game.status;

    const kind = kindOf(game);
    const hasStarted = kind.isDealt(game);
    board ??= new kind.Board(table);
    chat ??= game.table.chat && new Chat(gameId, signal);
    return h(
      ".table",
      { "data-version": game.version },
      h(
        ".stage",
        statusBar(table, chat),
        game.undoRequest && undoVote(table),
        game.status === "WAITING" && waitingRoom(table),
        game.status === "ABANDONED" && closedPanel(table),
        hasStarted && board.view(),
      ),
      h(
        "aside",
        { tabindex: -1 },
        game.result && resultPanel(table, board),
        game.status === "PLAYING" && actions(table, board),
        hasStarted && log(table, board),
        chat && chat.view(game),
        rulesPanel(game),
      ),
    );
  }
  return { view, title: () => table.game && headline(table.game) };
}
