// The names of modes and outcomes, in the reader's language.

import { isPhrase, t } from "../lang/i18n.js";

/** A mode that this page has no phrases for goes by its name on the wire. @param {string} name */
export function modeTitle(name) {
  const key = `mode.${name}`;
  return isPhrase(key) ? t(key) : name;
}

/** @param {string} name */
export function modeDescription(name) {
  const key = `mode.${name}.text`;
  return isPhrase(key) ? t(key) : "";
}

/** In a run, leaving a hand is a pass. @param {Outcome} outcome @param {boolean} inRun */
export const outcomeName = (outcome, inRun) =>
  t(inRun && outcome === "sat_out" ? "outcome.passed" : `outcome.${outcome}`);
