// Shares, times and days, as reports write them.

import { language, seconds } from "../../lang/i18n.js";

/** The page's language with the browser's region, which orders a date and marks a decimal. */
export const locale = () =>
  navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;

/** @param {number | null} share */
export const percent = (share) =>
  share === null ? "–" : share.toLocaleString(language, { style: "percent" });

/** @param {Tally} tally */
export const unaided = ({ played, solved }) => percent(played ? solved / played : null);

/** @param {number | null} ms @param {number} [digits] */
export const time = (ms, digits) => (ms === null ? "–" : seconds(ms, digits));

/** A bare date would be read as UTC, which is the day before in the Americas.
 * @param {string} day Such as 2026-09-01. */
export const startOf = (day) => new Date(`${day}T00:00`).getTime();

/** @param {number} at @param {Intl.DateTimeFormatOptions} [more] */
export const shortDate = (at, more) =>
  new Date(at).toLocaleDateString(locale(), { day: "numeric", month: "short", ...more });

/** @param {number} at */
export const longDate = (at) => new Date(at).toLocaleDateString(locale(), { dateStyle: "long" });

/** @param {number} at @param {Intl.DateTimeFormatOptions} [more] */
export const moment = (at, more) =>
  shortDate(at, { weekday: "short", hour: "numeric", minute: "2-digit", ...more });
