// The form that makes a tournament.

import { mutate } from "../../api/client.js";
import { session } from "../../api/session.js";
import { rulesFrom } from "../../games/kinds.js";
import { ACCOUNT, go, tournamentPage } from "../../ui/addresses.js";
import { field, submitButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { durations, named, numbers, TermFields } from "../new-table/term-fields.js";

const OPERATIONS = { PARADE: "CreateParadeTournament", CARCASSONNE: "CreateCarcassonneTournament" };
const BREAK_SECONDS = [30, 60, 300, 900, 3600, 86_400];
const PLAYOFFS = [2, 4, 8, 16];
const MOST_SWISS_ROUNDS = 20;
const LONGEST_WAIT_MS = 90 * 86_400_000;

export function newTournamentPage() {
  const terms = new TermFields({ turnSeconds: 60, breakSeconds: 30 }, ["chat", "admitsGuests"]);
  const title = () => t("organise.title");
  const view = () =>
    !session.player || session.player.isGuest
      ? h(
          "section.panel.narrow",
          h("h1", title()),
          h("p.quiet", t("organise.needsAccount")),
          h("a.button.primary", { href: ACCOUNT }, t("organise.signIn")),
        )
      : terms.form(
          (fields) => create(terms.kind, fields),
          h("h1", title()),
          field(t("organise.name"), h("input", { name: "name", required: true, maxlength: 80 })),
          formatFields(terms),
          h("h2", t("organise.games")),
          gameFields(terms),
          h("h2", t("organise.entry")),
          entryFields(terms),
          submitButton(t("organise.submit")),
        );
  return { view, title };
}

function formatFields(terms) {
  const choice = (name, options) => terms.choice(name, options, t(`organise.${name}`));
  const playoffs = PLAYOFFS.map((count) => [count, t("organise.best", { count })]);
  return [
    h(
      ".fields",
      terms.game(),
      choice("format", named("format", ["SWISS", "ROUND_ROBIN", "KNOCKOUT"])),
      terms.values.format === "SWISS" &&
        choice("rounds", [["", t("organise.enoughRounds")], ...numbers(1, MOST_SWISS_ROUNDS)]),
      terms.values.format !== "KNOCKOUT" && choice("playoff", [["", t("new.none")], ...playoffs]),
      choice("breakSeconds", [[0, t("new.none")], ...durations(BREAK_SECONDS)]),
    ),
    h("p.note", t(`format.${terms.values.format}.about`)),
  ];
}

function gameFields(terms) {
  const mostSeats = terms.values.format === "ROUND_ROBIN" ? 2 : terms.mostSeats;
  return [
    h(
      ".fields",
      terms.clock({ isRequired: true }),
      terms.number("seats", 2, mostSeats, t("organise.seats")),
    ),
    terms.clockNote("FORFEIT"),
    terms.rules(),
    terms.box("rated", t("organise.rated")),
    terms.box("chat"),
  ];
}

function entryFields(terms) {
  const startsAt = {
    min: localTime(Date.now() + 60_000),
    max: localTime(Date.now() + LONGEST_WAIT_MS),
  };
  return [
    h(
      ".fields",
      terms.choice("openTo", named("openTo", ["PEOPLE", "BOTS", "ANYONE"]), t("organise.openTo")),
      field(t("organise.maxEntrants"), h("input", { name: "maxEntrants", type: "number", min: 2 })),
      field(
        t("organise.startsAt"),
        h("input", { name: "startsAt", type: "datetime-local", ...startsAt }),
      ),
    ),
    terms.box("admitsGuests", t("organise.admitsGuests")),
    terms.box("byInvitation", t("organise.byInvitation")),
  ];
}

/** As a datetime-local input has it: to the minute, in this device's zone. */
function localTime(ms) {
  const offset = new Date(ms).getTimezoneOffset() * 60_000;
  return new Date(ms - offset).toISOString().slice(0, 16);
}

async function create(kind, fields) {
  const optional = (name) => Number(fields[name]) || null;
  const terms = {
    name: fields.name,
    format: fields.format,
    rounds: optional("rounds"),
    playoff: optional("playoff"),
    breakSeconds: Number(fields.breakSeconds),
    seats: Number(fields.seats),
    turnSeconds: Number(fields.turnSeconds),
    bankSeconds: optional("bankSeconds"),
    rated: "rated" in fields,
    chat: "chat" in fields,
    openTo: fields.openTo,
    maxEntrants: optional("maxEntrants"),
    startsAt: fields.startsAt ? new Date(fields.startsAt).toISOString() : null,
    admitsGuests: "admitsGuests" in fields,
    byInvitation: "byInvitation" in fields,
  };
  const { tournament } = await mutate(OPERATIONS[kind.id], {
    terms,
    rules: rulesFrom(kind, fields),
  });
  go(tournamentPage(tournament.id));
}
