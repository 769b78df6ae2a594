// The decks that a host or a solo player picks from.

import type { Hand } from "../board/types.ts";
import type { Settings } from "../net/protocol.ts";

export type Rules = Pick<
  Settings,
  "deck" | "target" | "cards" | "max_value" | "ops" | "whole" | "no_negatives"
>;

export type NumericSetting = {
  [Key in keyof Settings]: Settings[Key] extends number | null ? Key : never;
}[keyof Settings];

/** Settings in a form: `own_hands` counts those on the server, and `hands` would replace them. */
export type SettingsDraft = Omit<Settings, "hands"> & {
  hands?: Settings["hands"];
  own_hands?: number;
};

export const CLASSIC: Rules = {
  deck: "classic",
  target: 24,
  cards: 4,
  max_value: 13,
  ops: "+-*/",
  whole: false,
  no_negatives: false,
};

export type Deck = Settings["deck"];

/** From the youngest up: an example, and how its rules differ. A test holds them to the solver's. */
export const DECKS: Record<Deck, { example: Hand; rules?: Partial<Rules> }> = {
  starter: {
    example: [2, 3, 5],
    rules: { target: 10, cards: 3, max_value: 10, ops: "+-*", no_negatives: true },
  },
  single_digits: { example: [4, 6, 7, 8], rules: { max_value: 9 } },
  classic: { example: [2, 5, 9, 12] },
  double_digits: { example: [3, 7, 11, 17] },
  fractions: { example: ["1/2", 3, 4, 4] },
  decimals: { example: ["0.5", 3, 4, 4] },
  integers: { example: [-3, 4, 4, 8] },
};

export const rulesOf = (deck: Deck): Rules => ({ ...CLASSIC, ...DECKS[deck].rules, deck });

/** Whether the deck has cards that are not whole. */
export const hasParts = (deck?: Deck) => deck === "fractions" || deck === "decimals";

/** A way to deal, under whatever other rules are set. Only whole steps cannot go with it. */
export const FRACTIONS = { difficulty: "fractions", whole: false } as const;

export const dealsFractions = ({ difficulty }: Partial<SettingsDraft>) =>
  difficulty === FRACTIONS.difficulty;

/** Nothing, under house rules. */
export function deckOf(settings: Rules): Deck | undefined {
  const usual = Object.entries(rulesOf(settings.deck));
  const isUsual = usual.every(([key, value]) => settings[key as keyof Rules] === value);
  return isUsual ? settings.deck : undefined;
}

/**
 * The change that picking a deck makes. The host's own hands stay, and are checked again.
 * @param usual The difficulty to go back to from hands that need a fraction.
 */
export const applyDeck = (
  deck: Deck,
  settings: Partial<SettingsDraft>,
  usual: Settings["difficulty"],
): Partial<Settings> => ({
  ...rulesOf(deck),
  ...(dealsFractions(settings) && { difficulty: usual }),
});
