// The rule sets that a host or a solo player picks from.

import type { Settings } from "../net/protocol.ts";

export type Rules = Pick<Settings, "target" | "cards" | "max_value" | "ops" | "whole">;

export type NumericSetting = {
  [Key in keyof Settings]: Settings[Key] extends number | null ? Key : never;
}[keyof Settings];

/** Settings in a form: `own_hands` counts those on the server, and `hands` would replace them. */
export type SettingsDraft = Omit<Settings, "hands"> & {
  hands?: Settings["hands"];
  own_hands?: number;
};

export const CLASSIC: Rules = { target: 24, cards: 4, max_value: 13, ops: "+-*/", whole: false };

export const RULE_SETS = ["classic", "beginner", "fractions", "five"] as const;

type RuleSet = (typeof RULE_SETS)[number];

const RULES: Record<Exclude<RuleSet, "fractions">, Rules> = {
  classic: CLASSIC,
  beginner: { ...CLASSIC, max_value: 9, whole: true },
  five: { ...CLASSIC, cards: 5 },
};

/** A way to deal, under whatever other rules are set. Only whole steps cannot go with it. */
export const FRACTIONS = { difficulty: "fractions", whole: false } as const;

export const dealsFractions = ({ difficulty }: Partial<SettingsDraft>) =>
  difficulty === FRACTIONS.difficulty;

export function ruleSetOf(settings: Rules & Partial<SettingsDraft>): RuleSet | undefined {
  if (dealsFractions(settings)) return "fractions";
  const keys = Object.keys(CLASSIC) as (keyof Rules)[];
  return RULE_SETS.find(
    (name) => name !== "fractions" && keys.every((key) => RULES[name][key] === settings[key]),
  );
}

/**
 * The change that picking a rule set makes. The host's own hands stay, and are checked again.
 * @param usual The difficulty to go back to from fractions.
 */
export function applyRuleSet(
  name: RuleSet,
  settings: Partial<SettingsDraft>,
  usual: Settings["difficulty"],
): Partial<Settings> {
  if (name === "fractions") return FRACTIONS;
  return dealsFractions(settings) ? { ...RULES[name], difficulty: usual } : RULES[name];
}
