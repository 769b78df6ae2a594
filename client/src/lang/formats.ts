// Shares, times and days, as reports write them.

import type { Tally } from "../net/protocol.ts";
import { language, locale, seconds } from "./i18n.ts";

export const percent = (share: number | null) =>
  share === null ? "–" : share.toLocaleString(language(), { style: "percent" });

export const unaided = ({ played, solved }: Tally) => percent(played ? solved / played : null);

export const time = (ms: number | null, digits?: number) =>
  ms === null ? "–" : seconds(ms, digits);

/**
 * A bare date would be read as UTC, which is the day before in the Americas.
 * @param day Such as 2026-09-01.
 */
export const startOf = (day: string) => new Date(`${day}T00:00`).getTime();

export const shortDate = (at: number, more?: Intl.DateTimeFormatOptions) =>
  new Date(at).toLocaleDateString(locale(), { day: "numeric", month: "short", ...more });

export const longDate = (at: number) =>
  new Date(at).toLocaleDateString(locale(), { dateStyle: "long" });

export const moment = (at: number, more?: Intl.DateTimeFormatOptions) =>
  shortDate(at, { weekday: "short", hour: "numeric", minute: "2-digit", ...more });

/** The browser's time zone, and then its offset, for a server that does not know the name. */
export function localZone() {
  const minutes = -new Date().getTimezoneOffset();
  const clock = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return `${Intl.DateTimeFormat().resolvedOptions().timeZone},${minutes < 0 ? "-" : "+"}${clock}`;
}
