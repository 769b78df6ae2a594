// Words and numbers in the player's language.

import { signal } from "@preact/signals";
import { reader } from "./decimal-mark.ts";
import { LANGUAGES, type LanguageCode } from "./languages.ts";
import type { Language, Phrase, Values, ValuesFor } from "./phrases.ts";

const FILES = import.meta.glob<Language>(["./??.ts", "./???.ts"], { import: "default" });

/** The same, of which the build keeps only the phrases that the first load's code names. */
const FIRST_FILES = import.meta.glob<Language>(["./??.ts", "./???.ts"], {
  import: "default",
  query: "?first",
});

/** The page is drawn only once a language has come, and again when it changes. */
const current = signal({
  code: "en" as LanguageCode,
  phrases: {} as Language,
  plurals: undefined as Intl.PluralRules | undefined,
});

export const language = () => current.value.code;

/** The page's language with the browser's region, which orders a date and marks a decimal. */
export function locale(code: string = language()) {
  const tags = navigator.languages.filter((tag) => /-[A-Z]{2}$/.test(tag));
  const tag = tags.find((each) => each.startsWith(`${code}-`)) ?? tags[0];
  return tag ? `${code}-${tag.slice(-2)}` : code;
}

let wanted: LanguageCode = "en";
let files = FIRST_FILES;
let latestLoad = Promise.resolve();

/** @param chosen Null follows the browser. */
export function loadLanguage(chosen: string | null) {
  const preferred = [chosen ?? "", ...navigator.languages].map((tag) => tag.split("-")[0]);
  wanted = preferred.find((each): each is LanguageCode => each in LANGUAGES) ?? "en";
  return load();
}

/** For the parts of the page that are fetched later. */
export function loadAllPhrases() {
  files = FILES;
  return load();
}

function load() {
  const code = wanted;
  const loading: Promise<void> = files[`./${code}.ts`]().then(
    (phrases) => {
      // A slow download must not replace one that was asked for since.
      if (loading !== latestLoad) return latestLoad;
      reader.decimalMark = (0.5).toLocaleString(`${locale(code)}-u-nu-latn`)[1];
      current.value = { code, phrases, plurals: undefined };
      document.documentElement.lang = LANGUAGES[code].tag;
    },
    (failure) => {
      // The later parts must not wait for a language that does not come.
      if (loading === latestLoad) wanted = language();
      throw failure;
    },
  );
  latestLoad = loading;
  return loading;
}

/** A phrase with its `{placeholders}` filled in. The value `n` picks among plural forms. */
export function t<Key extends Phrase>(key: Key, ...given: ValuesFor<Key>): string {
  const values: Values = given[0] ?? {};
  // A later part's code may hear of a message just before its phrases have come.
  const entry: Language[Phrase] = current.value.phrases[key] ?? "";
  const text = typeof entry === "string" ? entry : (entry[pluralForm(values.n)] ?? entry.other);
  return text.replace(/\{(\w+)\}(\.?)/g, (_, name, stop) => {
    const value = name === "name" ? inSentence(values[name]) : String(values[name]);
    // The stop after an initial also ends the sentence.
    return value.endsWith(".") ? value : value + stop;
  });
}

/** The rules are slow to load, and a first screen seldom needs them. */
function pluralForm(n: unknown) {
  const spoken = current.value;
  spoken.plurals ??= new Intl.PluralRules(spoken.code);
  return spoken.plurals.select(Number(n));
}

export const hasPlaceholders = (key: Phrase) => String(current.value.phrases[key]).includes("{");

/**
 * The server begins a computer player's name with a robot, and lets no person's begin so.
 * @returns The rest of the name, in the reader's language. Null for a person.
 */
export function botName(name: unknown): string | null {
  const [, word, number] = /^🤖\s*(\S*)(.*)/u.exec(String(name)) ?? [];
  const key = `botName.${word}`;
  return word === undefined ? null : (isPhrase(key) ? t(key) : word) + number;
}

/** Says in words that a name is a computer's: many phones cannot draw the robot. */
export function inSentence(name: unknown): string {
  const who = botName(name);
  return who === null ? String(name) : t("bot.named", { who });
}

export const isPhrase = (key: string): key is Phrase => key in current.value.phrases;

export function seconds(ms: number, digits = 1) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return t("seconds", { n: (ms / 1000).toLocaleString(language(), options) });
}

export const listed = (items: unknown[]) => items.map(inSentence).join(t("comma"));

export const whenPhrasesHaveCome = (then: () => void) => latestLoad.then(then, () => null);

/** Has all that shows a phrase drawn again. */
export function redrawPhrases() {
  current.value = { ...current.value };
}
