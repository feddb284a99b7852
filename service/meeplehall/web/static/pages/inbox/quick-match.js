// The player's ticket in the queue, which leads to its table from any page.

import { mutate, query, subscribe } from "../../api/client.js";
import { gamePage, go } from "../../ui/addresses.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/messages.js";
import { duration, t } from "../../ui/words.js";

const WISH = { seats: 2, turnSeconds: 60, onTimeout: "FORFEIT", rated: true, botsAfterSeconds: 30 };

export const quickMatchClock = () => t("queue.clock", { time: duration(WISH.turnSeconds) });

export class QuickMatch {
  #waitingTicket = null;
  #latestTicket = null;

  follow(signal) {
    subscribe("Ticket", { signal, onData: (ticket) => ticket && this.#receive(ticket) });
  }

  async start(kind, rules) {
    const queue = (wish) => mutate(kind.operations.queue, { wish, rules });
    const { ticket } = await queue(WISH).catch(async (error) => {
      if (error.code !== "FORBIDDEN") throw error;
      const casual = await queue({ ...WISH, rated: false }); // This service rates no guest.
      toast(t("queue.unrated"));
      return casual;
    });
    this.#waitingTicket = ticket.id;
    // The subscription may have told of a match before this answer came.
    this.#receive(this.#latestTicket?.id === ticket.id ? this.#latestTicket : ticket);
    scrollTo(0, 0);
  }

  /** A ticket is kept for a day, so one that was never seen waiting is old news. */
  #receive(ticket) {
    const { id, status, gameId } = ticket;
    this.#latestTicket = ticket;
    if (status === "WAITING") this.#waitingTicket = id;
    else if (id === this.#waitingTicket) {
      this.#waitingTicket = null;
      if (status === "MATCHED") go(gamePage(gameId));
      if (status === "EXPIRED") toast(t("queue.expired"));
    }
  }

  notices() {
    if (!this.#waitingTicket) return [];
    const notice = {
      key: this.#waitingTicket,
      text: h("span.loading", t("queue.waiting", { seconds: WISH.botsAfterSeconds })),
      terms: quickMatchClock(),
      actions: button(t("cancel"), () => query("LeaveQueue")),
    };
    return [notice];
  }
}
