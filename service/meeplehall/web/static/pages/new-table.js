// The forms that open a table: for friends, for one opponent, or for people who share a device.

import { mutate, query } from "../api/client.js";
import { Reading } from "../api/reading.js";
import { field, skillSelect, submitButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { guestNameField } from "../ui/newcomer.js";
import { playerLink } from "../ui/players.js";
import { nameOf, phrase, t } from "../ui/words.js";
import { deadEnd, onceRead } from "./dead-end.js";
import { openTable, seatBot } from "./new-table/opening.js";
import { named, TermFields } from "./new-table/term-fields.js";

export function newTablePage({ path: [kind, ...options] }) {
  const terms = new TermFields({ kind }, ["chat", ...options]);
  const title = () => t("new.title", { game: t(`${terms.kind.name}.title`) });
  const view = () =>
    terms.form(
      (fields) => openTable(terms.kind, tableFrom(fields), fields),
      h("h1", title()),
      guestNameField(),
      tableFields(terms, terms.number("seats", 2, terms.mostSeats)),
      submitButton(t("new.open")),
    );
  return { view, title };
}

export function challengePage({ path: [playerId = "", kind] }) {
  const terms = new TermFields({ kind }, ["chat"]);
  const reading = new Reading(() => query("Opponent", { playerId }));
  reading.reload();

  function invite(gameId) {
    const { botSkill, botLevel } = reading.value;
    if (botSkill) return seatBot(gameId, botSkill);
    if (botLevel) return mutate("AddBotOfLevel", { gameId, level: botLevel });
    return mutate("Challenge", { gameId, playerId });
  }

  function show(opponent) {
    if (opponent === null) return deadEnd(t("profile.missing"), t("profile.missingWhy"));
    return terms.form(
      (fields) => openTable(terms.kind, tableFrom(fields), fields, invite),
      h("h1", phrase("challenge.title", { name: playerLink(opponent) })),
      guestNameField(),
      tableFields(terms, terms.game()),
      submitButton(t("challenge.submit")),
    );
  }
  const title = () => reading.value && t("challenge.title", { name: nameOf(reading.value) });
  return { view: onceRead(reading, show), title };
}

export function passAndPlayPage({ path: [kind, ...options] }) {
  const terms = new TermFields({ kind }, options);

  function start(fields) {
    const [people, bots] = [Number(fields.people), Number(fields.bots)];
    const table = { seats: people + bots, visibility: "PRIVATE", chat: false };
    return openTable(terms.kind, table, fields, async (gameId) => {
      for (let seat = 1; seat < people; seat++) await mutate("TakeAnotherSeat", { gameId });
      for (let bot = 0; bot < bots; bot++) await seatBot(gameId, Number(fields.skill));
    });
  }

  const title = () => `${t(`${terms.kind.name}.title`)}: ${t("pass.title")}`;
  const view = () =>
    terms.form(
      start,
      h("h1", title()),
      h("p.quiet", t("pass.lead")),
      guestNameField(),
      h(
        ".fields",
        terms.number("people", 2, terms.mostSeats),
        terms.number("bots", 0, terms.mostSeats - terms.values.people),
        terms.values.bots > 0 && field(t("pass.skill"), skillSelect()),
      ),
      terms.rules(),
      submitButton(t("pass.start")),
    );
  return { view, title };
}

function tableFields(terms, first) {
  return [
    h(
      ".fields",
      first,
      terms.choice("visibility", named("visibility", ["UNLISTED", "PUBLIC", "PRIVATE"])),
      terms.clock(),
      terms.hasClock && terms.choice("onTimeout", named("timeout", ["BOT_MOVES", "FORFEIT"])),
    ),
    terms.clockNote(),
    terms.rules(),
    terms.box("rated"),
    terms.box("chat"),
  ];
}

function tableFrom(fields) {
  return {
    seats: Number(fields.seats ?? 2),
    visibility: fields.visibility,
    turnSeconds: Number(fields.turnSeconds) || null,
    bankSeconds: Number(fields.bankSeconds) || null,
    onTimeout: fields.onTimeout,
    rated: "rated" in fields,
    chat: "chat" in fields,
  };
}
