import { mutate, subscribe } from "../api/client.js";
import { session } from "../api/session.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { isDeleted, playerLink, playerName } from "../ui/players.js";
import { RefusableForm } from "../ui/refusable-form.js";
import { ReportDialog } from "../ui/safety.js";
import { t } from "../ui/words.js";

/** A table's chat. Spectators read it, and players write. */
export class Chat {
  #gameId;
  #signal;
  #reading = null;
  #messages = [];
  #removed = [];
  #form = new RefusableForm((_, { elements }) => this.#say(elements.text));
  /** Only the server knows which lines a block hides, as it covers a player's bots too. */
  #reporting = new ReportDialog(() => this.#readFromTheStart());

  constructor(gameId, signal) {
    this.#gameId = gameId;
    this.#signal = signal;
    this.#readFromTheStart();
    subscribe("ChatRemovals", {
      signal,
      variables: () => ({ gameId }),
      onData: ({ numbers }) => (this.#removed = numbers),
    });
  }

  #readFromTheStart() {
    this.#reading?.abort();
    this.#reading = new AbortController();
    this.#messages = [];
    subscribe("Chat", {
      signal: AbortSignal.any([this.#signal, this.#reading.signal]),
      variables: () => ({ gameId: this.#gameId, afterNumber: this.#messages.at(-1)?.number ?? 0 }),
      onData: (message) => this.#messages.push(message),
    });
  }

  async #say(input) {
    const text = input.value;
    input.value = "";
    if (!text.trim()) return;
    try {
      await mutate("Say", { gameId: this.#gameId, text });
    } catch (error) {
      input.value ||= text;
      throw error;
    }
  }

  /** A line that a block hides leaves no trace. */
  get #shown() {
    return this.#messages.filter((message) => !message.isHidden);
  }

  view(game) {
    const label = t("chat.message");
    const input = { name: "text", required: true, maxlength: 280, autocomplete: "off" };
    return h(
      "section.panel.chat",
      { "aria-label": t("chat.title") },
      h("h2", t("chat.title")),
      h(
        ".scroller",
        { role: "log", tabindex: 0 },
        h(
          "ol",
          this.#shown.map((message) => this.#row(message)),
        ),
      ),
      game.mySeat !== null &&
        this.#form.view(
          ".stack",
          h(
            ".row.fill",
            h("input", { ...input, placeholder: label, "aria-label": label }),
            h("button.button.snug", t("chat.send")),
          ),
        ),
      this.#reporting.view(),
    );
  }

  /** The latest line, for a screen so small that the chat is out of sight. */
  teaser() {
    const latest = this.#shown.at(-1);
    if (!latest) return null;
    const props = { key: `said ${latest.number}`, "aria-hidden": true };
    return h("span.teaser", props, this.#line(latest, playerName));
  }

  #textOf({ number, text }) {
    return this.#removed.includes(number) ? null : text;
  }

  #line(message, show) {
    const text = this.#textOf(message) ?? h("i.quiet", t("chat.deleted"));
    return [h("b", show(message.player)), " ", text];
  }

  #row(message) {
    const { number, player } = message;
    const quote = this.#textOf(message);
    const mayReport =
      quote && session.token && player.id !== session.player.id && !isDeleted(player);
    const label = t("chat.report", { name: player.name });
    const report = () => this.#reporting.open(player, { gameId: this.#gameId, quote });
    return h(
      "li",
      { key: number },
      h("span", this.#line(message, playerLink)),
      mayReport &&
        button(null, report, { class: { flag: true }, "aria-label": label, title: label }),
    );
  }
}
