// What Level the field adds to settings, results and the big screens.

import { inSentence, listed, seconds, t } from "../lang/i18n.js";
import { icon } from "../ui/parts.js";
import { html } from "../vendor/preact.js";
import { factorText, givesExtraTime, solvedIn } from "./handicap.js";

const MOST_NAMED = 4;

/**
 * @param {Partial<Traits>} traits @param {boolean} levelled
 * @returns {"time" | "order" | "points" | null} Null where the switch would do nothing.
 */
export function handicapEffect({ own_pace, first_wins }, levelled) {
  if (own_pace) return levelled ? "points" : null;
  return first_wins ? "time" : "order";
}

/** @param {Room} room */
export const extraTimeLegend = (room) =>
  givesExtraTime(room) &&
  html`<p class="muted legend">${icon("timer")} ${t("handicap.legend")}</p>`;

/** @param {{ms?: number | null, corrected_ms?: number | null} | null} [answer]
 * @returns {string | null} The corrected time, where it is not the real one. */
export function correctedTime(answer) {
  const corrected = answer?.corrected_ms;
  return typeof corrected === "number" && corrected !== answer?.ms ? seconds(corrected, 2) : null;
}

/** With extra time, the winner need not have been first.
 * @param {Room} room @param {string | null} name */
export const handicapWinner = (room, name) =>
  givesExtraTime(room) ? t(name === null ? "handicap.youWon" : "handicap.won", { name }) : null;

/** For the projector and the console: who leads, or else who has extra time. @param {Room} room */
export function handicapLine(room) {
  const { crowd, lead, phase, seats, traits } = room;
  if (!givesExtraTime(room) || phase !== "round") return null;
  if (lead && traits.first_wins) return `${solvedIn(lead)} ${t("lead.open")}`;
  /** @type {readonly (Named & {handicap?: number | null})[]} */
  const players = seats.length ? seats : crowd.field;
  const names = players.flatMap(({ name, handicap }) =>
    handicap && handicap > 1 ? `${inSentence(name)}\xa0×${factorText(handicap)}` : [],
  );
  const more = names.length - MOST_NAMED;
  const shown = more > 0 ? [...names.slice(0, MOST_NAMED), t("andMore", { n: more })] : names;
  return names.length ? t("handicap.list", { names: listed(shown) }) : null;
}
