// The types that hold every language, and every use of a phrase, to the English ones.

import type english from "./en.ts";

type English = typeof english;

export type Phrase = keyof English;

/** The phrases of a numbered family, such as `team.0`. */
export type Numbered<Family extends string> = Extract<Phrase, `${Family}.${number}`>;

type PluralForms = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };

export type Language = Record<Phrase, string | PluralForms>;

type NamesIn<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? Name | NamesIn<Rest>
  : never;

type NamesOf<Entry> = Entry extends string ? NamesIn<Entry> : "n" | NamesIn<Entry[keyof Entry]>;

/** The values that a phrase needs, as the rest of a call's arguments. Any phrase may need any. */
export type ValuesFor<Key extends Phrase> = Phrase extends Key
  ? [values?: Values]
  : [NamesOf<English[Key]>] extends [never]
    ? [values?: Values]
    : [values: Record<NamesOf<English[Key]>, unknown> & Values];

export type Values = Record<string, unknown>;
