// Blocking and reporting a player.

import { mutate, query } from "../api/client.js";
import { button, checkbox, field, submitButton } from "./controls.js";
import { h } from "./dom.js";
import { confirmed, toast } from "./messages.js";
import { playerName } from "./players.js";
import { RefusableForm } from "./refusable-form.js";
import { t } from "./words.js";

async function block({ id, name }) {
  await query("BlockPlayer", { playerId: id });
  toast(t("block.done", { name }));
}

/** Whether the player is now blocked. */
export async function askToBlock(player) {
  const question = `${t("block.ask", { name: player.name })} ${t("block.effect")}`;
  const isMeant = await confirmed(question, t("block.do"));
  if (isMeant) await block(player);
  return isMeant;
}

export async function unblock({ id, name }) {
  await query("UnblockPlayer", { playerId: id });
  toast(t("block.undone", { name }));
}

/** A report does not block, so this offers both. */
export class ReportDialog {
  #onBlocked;
  #subject = null;
  #form;
  #element;

  constructor(onBlocked) {
    this.#onBlocked = onBlocked;
  }

  /** With a `gameId`, the report keeps that table's chat. `quote` is the line that it is about. */
  open(player, { gameId, quote, isBlocked = false } = {}) {
    this.#subject = { player, gameId, quote, isBlocked };
    this.#form = new RefusableForm((fields) => this.#report(fields), {
      INVALID_INPUT: "refusal.report",
    });
  }

  /** The block goes first, as it does no harm to repeat if the report is refused. */
  async #report({ reason, alsoBlock }) {
    const { player, gameId } = this.#subject;
    if (alsoBlock) await this.#block(player);
    await mutate("ReportPlayer", { playerId: player.id, reason, gameId });
    this.#element.close();
    toast(t(alsoBlock ? "report.doneAndBlocked" : "report.done", { name: player.name }));
  }

  async #block(player) {
    await block(player);
    this.#onBlocked();
  }

  view() {
    if (!this.#subject) return null;
    const { player, gameId, quote, isBlocked } = this.#subject;
    const onlyBlock = () => this.#block(player).then(() => this.#element.close());
    const title = t(quote ? "report.orBlock" : "report.do");
    const reason = { name: "reason", required: true, maxlength: 1000, rows: 3 };
    return h(
      "dialog.panel.report",
      {
        "aria-label": title,
        created: (element) => (this.#element = element).showModal(),
        onclose: () => (this.#subject = null),
      },
      this.#form.view(
        ".stack",
        h("h2", title),
        h("blockquote", h("b", playerName(player)), " ", quote),
        field(t("report.reason"), h("textarea", reason)),
        h("small", t("report.lead"), " ", gameId && t("report.withChat")),
        !isBlocked && checkbox("alsoBlock", t("report.alsoBlock")),
        h(
          ".row.end",
          button(t("cancel"), () => this.#element.close()),
          quote && button(t("report.onlyBlock"), onlyBlock),
          submitButton(t("report.send")),
        ),
      ),
    );
  }
}
