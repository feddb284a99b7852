// A finished game, a turn at a time, with what a strong bot makes of each turn.

import { kindOf } from "../games/kinds.js";
import { log } from "../table/log.js";
import { missingGame } from "../table/missing.js";
import { Replay } from "../table/replay.js";
import { reviewPanel } from "../table/review.js";
import { gamePage } from "../ui/addresses.js";
import { iconButton, loading } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/words.js";

export function replayPage({ signal, path: [gameId = ""] }) {
  const replay = new Replay(gameId, signal);
  let board;

  function view() {
    if (replay.isMissing) return missingGame();
    if (!replay.game) return loading();

    board ??= new (kindOf(replay.game).Board)(replay);
    return h(
      ".table",
      { "data-version": replay.game.version },
      h(".stage", slider(replay), board.view()),
      h(
        "aside",
        reviewPanel(replay),
        log(replay, board),
        h("a.button", { href: gamePage(gameId) }, t("replay.back")),
      ),
    );
  }
  return { view, title: () => t("replay.title") };
}

function slider(replay) {
  const { place } = replay;
  const last = replay.steps.length - 1;
  return h(
    ".status.slider",
    iconButton("back", t("replay.previous"), () => replay.show(place - 1), {
      disabled: place === 0,
    }),
    h("input", {
      type: "range",
      max: last,
      ".value": place,
      "aria-label": t("replay.slider"),
      oninput: (event) => replay.show(event.target.valueAsNumber),
    }),
    iconButton("forward", t("replay.next"), () => replay.show(place + 1), {
      disabled: place === last,
    }),
    h("output", `${place} / ${last}`),
  );
}
