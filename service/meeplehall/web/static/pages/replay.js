// A finished game, a turn at a time, with what a strong bot makes of each turn.

import { kindOf } from "../games/kinds.js";
import { log } from "../table/log.js";
import { Replay } from "../table/replay.js";
import { reviewPanel, verdictBar } from "../table/review.js";
import { gamePage } from "../ui/addresses.js";
import { button, iconButton, loading } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { deadEnd } from "./dead-end.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

export function replayPage({ signal, path: [gameId = "", place = "0"] }) {
  const replay = new Replay(gameId, Number.parseInt(place) || 0, signal);
  addEventListener("keydown", (event) => stepWithArrows(event, replay), { signal });
  let board;

  function view() {
    if (replay.isMissing) return deadEnd(t("missing.title"), t("missing.why"));
    if (!replay.game) return loading();

    board ??= new (kindOf(replay.game).Board)(replay);
    return h(
      ".table.replay",
      { "data-version": replay.game.version },
      h(".stage", slider(replay), verdictBar(replay), board.view()),
      h(
        "aside",
        reviewPanel(replay),
        log(replay, board),
        button(t("replay.playOn"), () => replay.playOn(), {
          disabled: replay.steps[replay.place].seat === undefined,
        }),
        h("a.button", { href: gamePage(gameId) }, t("replay.back")),
      ),
    );
  }
  return { view, title: () => t("replay.title") };
}

/** Anywhere on the page but on the slider, which has them already. */
function stepWithArrows(event, replay) {
  const { key, target, altKey, ctrlKey, metaKey, shiftKey, defaultPrevented } = event;
  const isTaken = altKey || ctrlKey || metaKey || shiftKey || defaultPrevented;
  if (!(key in ARROWS) || isTaken || !replay.game || target.matches("input, select")) return;
  event.preventDefault();
  replay.step(ARROWS[key]);
}

function slider(replay) {
  const { place } = replay;
  const last = replay.steps.length - 1;
  const turn = t("replay.turn", { turn: place, turns: last - 1 });
  const name = place === 0 ? t("replay.start") : place === last ? t("replay.end") : turn;
  return h(
    ".status.slider",
    iconButton("back", t("replay.previous"), () => replay.step(-1), {
      disabled: place === 0,
    }),
    h("input", {
      type: "range",
      max: last,
      ".value": place,
      "aria-label": t("replay.slider"),
      "aria-valuetext": name,
      oninput: (event) => replay.show(event.target.valueAsNumber),
    }),
    iconButton("forward", t("replay.next"), () => replay.step(1), {
      disabled: place === last,
    }),
    h("output", name),
  );
}
