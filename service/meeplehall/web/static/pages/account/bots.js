// Accounts for the player's own programs, and the games of each.

import { query } from "../../api/client.js";
import { queryAs } from "../../api/http.js";
import { PagedList } from "../../api/paged-list.js";
import { session } from "../../api/session.js";
import { accountSection } from "../../ui/addresses.js";
import { button, field, submitButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { confirmed } from "../../ui/messages.js";
import { playerLink } from "../../ui/players.js";
import { RefusableForm } from "../../ui/refusable-form.js";
import { t } from "../../ui/words.js";
import { listOfPages, watchListing } from "../listings.js";
import { panel, shownOnce } from "./parts.js";

export const botsSection = ({ path: [botId] }) => (botId ? gamesOf(botId) : allBots());

function allBots() {
  const bots = new PagedList("MyBots");
  /** By bot, so that making a second does not hide the first one's. */
  const newTokens = new Map();
  bots.reload();

  async function change(operation, variables) {
    const { token, player } = await queryAs(session.token, operation, variables);
    if (token) newTokens.set(player.id, token);
    else newTokens.delete(variables.botId);
    await bots.reload();
  }

  const create = async ({ name }, element) => {
    await change("CreateBot", { name });
    element.reset();
  };
  const form = new RefusableForm(create, {
    INVALID_INPUT: "refusal.name",
    RATE_LIMITED: "refusal.bots",
  });

  const view = () => [
    panel(
      t("bots.title"),
      listOfPages(bots, (bot) => botRow(bot, change, newTokens), t("bots.none")),
    ),
    form.view(
      ".panel",
      h("h2", t("bots.new")),
      h("p.quiet", t("bots.lead")),
      field(t("bots.name"), h("input", { name: "name", required: true, autocomplete: "off" })),
      h(".row", submitButton(t("bots.create"))),
    ),
  ];
  return { view };
}

function botRow({ player, hasToken }, change, newTokens) {
  const { id: botId, name } = player;
  const action = (word, operation, isHarmless) =>
    button(t(`bots.${word}`), async () => {
      if (isHarmless || (await confirmed(t(`bots.${word}.ask`, { name }), t(`bots.${word}`))))
        await change(operation, { botId });
    });
  const advice = t("bots.keep", { url: new URL("graphql", location).href });
  const hide = () => newTokens.delete(botId);
  return h(
    "li.wrapping",
    { key: botId },
    h("div", h("b", playerLink(player)), !hasToken && h("small", t("bots.noToken"))),
    h(
      "span.row",
      h("a.button", { href: accountSection("bots", botId) }, t("bots.games")),
      action("renew", "RenewBotToken", !hasToken),
      hasToken && action("revoke", "RevokeBotToken"),
      action("delete", "DeleteBot"),
    ),
    newTokens.has(botId) &&
      shownOnce(t("bots.token", { name }), newTokens.get(botId), advice, hide),
  );
}

function gamesOf(botId) {
  const games = new PagedList("BotGames", { botId });
  let bot = null;
  games.reload();
  query("Opponent", { playerId: botId }).then((player) => (bot = player));
  const view = () =>
    panel(
      bot ? t("bots.gamesOf", { name: bot.name }) : t("bots.games"),
      listOfPages(games, watchListing, t("bots.noGames")),
      h(".row", h("a.button", { href: accountSection("bots") }, t("bots.back"))),
    );
  return { view };
}
