// The names of modes and outcomes, in the reader's language.

import { isPhrase, t } from "../lang/i18n.ts";
import type { Outcome } from "../net/protocol.ts";

/** A mode that this page has no phrases for goes by its name on the wire. */
export function modeTitle(name: string) {
  const key = `mode.${name}`;
  return isPhrase(key) ? t(key) : name;
}

export function modeDescription(name: string) {
  const key = `mode.${name}.text`;
  return isPhrase(key) ? t(key) : "";
}

/** In a run, leaving a hand is a pass. */
export const outcomeName = (outcome: Outcome, inRun: boolean) =>
  t(inRun && outcome === "sat_out" ? "outcome.passed" : `outcome.${outcome}`);
