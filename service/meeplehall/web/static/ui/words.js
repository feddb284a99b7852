// The text of the interface, from ../words/.

export const LANGUAGES = { en: "English", ko: "한국어" };

const PARTS = "common hall accounts tournaments table replay parade carcassonne".split(" ");
const KEY = "meeplehall.language";

export let language;
let words;

async function load(code) {
  const read = async (part) => {
    const response = await fetch(new URL(`../words/${code}/${part}.json`, import.meta.url));
    return response.json();
  };
  words = Object.assign({}, ...(await Promise.all(PARTS.map(read))));
  language = document.documentElement.lang = code;
}

const wishes = [localStorage.getItem(KEY), ...navigator.languages.map((tag) => tag.split("-")[0])];
await load(wishes.find((code) => code in LANGUAGES) ?? "en");

export function chooseLanguage(code) {
  localStorage.setItem(KEY, code);
  return load(code);
}

/** The text as a list of parts, so that a value may be an element. `count` picks the plural. */
export function phrase(key, values = {}) {
  const entry = words[key];
  if (entry === undefined) throw new Error(`There are no words for ${key}.`);
  const text =
    typeof entry === "string"
      ? entry
      : (entry[new Intl.PluralRules(language).select(values.count)] ?? entry.other);
  return text.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? values[part] : part));
}

export const t = (key, values) => phrase(key, values).join("");

export const listOf = (items) => new Intl.ListFormat(language).format(items);

export const signed = (number) =>
  number.toLocaleString(language, { signDisplay: "exceptZero", maximumFractionDigits: 1 });

/** In the largest unit that divides it: "90 seconds", "2 minutes". */
export function duration(seconds) {
  const units = Object.entries({ day: 86_400, hour: 3600, minute: 60, second: 1 });
  const [unit, size] = units.find(([, size]) => seconds % size === 0);
  return (seconds / size).toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });
}

/** Rounded up, as nobody counts 3,541 seconds. */
export const askToWait = (seconds) =>
  t("refusal.wait", { time: duration(seconds > 60 ? Math.ceil(seconds / 60) * 60 : seconds) });

/** Short facts on one line, less those that do not apply. */
export const joined = (parts) => parts.filter(Boolean).join(" · ");

export const moment = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** The server's messages name the cause, but only in English. */
export function explain({ code, message, reason, until, retryAfterSeconds }) {
  if (until) return t(`reason.${reason}.until`, { until: moment(until) });
  const isForProgrammers = code === "UNAUTHENTICATED" || code === "STALE_VERSION";
  const isReadable = language === "en" && !isForProgrammers;
  if (retryAfterSeconds && !isReadable) return askToWait(retryAfterSeconds);
  const key = [`reason.${reason}`, `error.${code}`].find((each) => each in words);
  return isReadable || !key ? message : t(key);
}

export function nameOf(player) {
  if (player.botSkill) return t("bot.skilled", { skill: player.botSkill });
  return player.botLevel ? t("bot.name", { level: t(`bot.${player.botLevel}`) }) : player.name;
}
