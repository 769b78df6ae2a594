// Words and numbers in the player's language.

import english from "./en.js";

export const LANGUAGES = { en: "English", es: "Español", zh: "简体中文" };

/** @type {Language} */
let phrases = english;
let plurals = new Intl.PluralRules("en");
export let language = "en";

/** The folders of phrases that screens have asked for, beyond those that every page has. */
const packs = new Set([""]);
let [wantedLanguage, latestLoad] = ["en", Promise.resolve()];

/** @param {string | null} chosen Null follows the browser. */
export async function loadLanguage(chosen) {
  const wanted = [chosen ?? "", ...navigator.languages].map((tag) => tag.split("-")[0]);
  wantedLanguage = wanted.find((each) => each in LANGUAGES) ?? "en";
  await load();
  document.documentElement.lang = language === "zh" ? "zh-Hans" : language;
}

/** Phrases that the first screen does not need are fetched with their own. @param {string} pack */
export function loadPhrases(pack) {
  if (packs.has(`${pack}/`)) return latestLoad;
  packs.add(`${pack}/`);
  return load();
}

function load() {
  const code = wantedLanguage;
  const parts = Promise.all([...packs].map((pack) => import(`./${pack}${code}.js`)));
  // A slow download must not replace a language that was chosen since.
  /** @type {Promise<void>} */
  const loading = parts.then(
    (modules) => (loading === latestLoad ? speak(code, modules) : latestLoad),
    (failure) => {
      wantedLanguage = language;
      throw failure;
    },
  );
  latestLoad = loading;
  return loading;
}

/** @param {string} code @param {{default: Language}[]} modules */
function speak(code, modules) {
  phrases = Object.assign({}, ...modules.map((module) => module.default));
  plurals = new Intl.PluralRules(code);
  language = code;
}

/**
 * A phrase with its `{placeholders}` filled in. The value `n` picks among plural forms.
 * @param {Phrase} key @param {Record<string, unknown>} [values]
 */
export function t(key, values = {}) {
  const entry = phrases[key];
  const text =
    typeof entry === "string" ? entry : (entry[plurals.select(Number(values.n))] ?? entry.other);
  return (text ?? key).replace(/\{(\w+)\}(\.?)/g, (_, name, stop) => {
    const value = name === "name" ? inSentence(values[name]) : String(values[name]);
    // The stop after an initial also ends the sentence.
    return value.endsWith(".") ? value : value + stop;
  });
}

/** The server begins a computer player's name with a robot, and lets no person's begin so.
 * @param {unknown} name @returns {string | null} The rest of the name. Null for a person. */
export const botName = (name) => /^🤖\s*(.*)/u.exec(String(name))?.[1] ?? null;

/** Says in words that a name is a computer's: many phones cannot draw the robot.
 * @param {unknown} name @returns {string} */
export function inSentence(name) {
  const who = botName(name);
  return who === null ? String(name) : t("bot.named", { who });
}

/** The server's limits, which some refusals quote. @type {Record<string, number> | null} */
let quotedLimits = null;
/** @type {Limits["settings"]} */
let ranges = {};

/** @param {Limits} limits */
export function quoteLimits({ name_length, file_bytes, worksheet_hands, settings }) {
  const { rounds, cards, teams } = settings;
  ranges = { ...settings, count: [1, worksheet_hands] };
  const [fewestCards, mostCards] = cards;
  quotedLimits = {
    nameLength: name_length,
    fileMB: file_bytes / 2 ** 20,
    mostHands: rounds[1],
    mostTeams: teams[1],
    fewestCards,
    mostCards,
  };
}

/** @param {Phrase} key @returns {string | null} Null if it quotes a limit that is not known yet. */
function withLimits(key) {
  if (quotedLimits) return t(key, quotedLimits);
  return String(phrases[key]).includes("{") ? null : t(key);
}

/** @param {string} key @returns {key is Phrase} */
export const isPhrase = (key) => key in phrases;

/**
 * A refusal in the player's words. The server's own are for programmers, and name settings as the
 * protocol does.
 * @param {Refusal} refusal @param {number} [target] That of the rules which were refused.
 */
export function explain(refusal, target) {
  const key = `error.${refusal.code}`;
  if (!isPhrase(key)) return t("error.server_error");
  const cause = causeOf(refusal, target);
  const about = refusal.name && t("list.about", { name: refusal.name });
  return [about, withLimits(key) ?? t("error.bad_message"), cause].filter(Boolean).join(" ");
}

/** @param {Refusal} refusal @param {number} [target] */
export function causeOf({ code, message, setting }, target) {
  const fault = setting ?? code;
  // Only the server knows which card or hand it was, and it says so in plain English.
  if (language === "en" && message && ["bad_cards", "hands"].includes(fault)) {
    return message.replace(
      /^(?:hands: )?(.)(.*?)\.?$/,
      (_, first, rest) => `${first.toUpperCase()}${rest}.`,
    );
  }
  if (fault === "difficulty" && target) return t("noHandMakes", { target });
  const [advice, label] = [`cause.${fault}`, `set.${fault === "count" ? "rounds" : fault}`];
  if (isPhrase(advice)) return withLimits(advice);
  if (!isPhrase(label)) return null;
  const [min, max] = ranges[fault] ?? [];
  return t(max ? "cause.between" : "cause.range", { setting: t(label), min, max });
}

/** @param {number} ms @param {number} [digits] */
export function seconds(ms, digits = 1) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return t("seconds", { n: (ms / 1000).toLocaleString(language, options) });
}

/** @param {unknown[]} items */
export const listed = (items) => items.map(inSentence).join(t("comma"));

/** A number as a screen reader should say it. @param {Fraction} value @returns {string} */
export function spoken({ n, d }) {
  if (n < 0n) return t("say.negative", { value: spoken({ n: -n, d }) });
  return d === 1n ? String(n) : t("say.fraction", { top: n, bottom: d });
}

/** @param {Step} step */
export function spokenStep({ first, op, second, value }) {
  const values = { first: spoken(first), second: spoken(second), value: spoken(value) };
  return t("say.step", { ...values, op: t(`op.${op}`) });
}
