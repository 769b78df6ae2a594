// The clock of a match that is timed by minutes.

import { t } from "../lang/i18n.js";
import { modeOf } from "../state/store.js";
import { clockFace } from "../ui/parts.js";
import { useSecondsOf } from "../ui/redraw.js";
import { html } from "../vendor/preact.js";
import { remaining } from "./view.js";

/** A sprint's one clock is that of its hands. @param {Room} room */
const isTimedByMinutes = (room) => room.match_ends_at !== null && !room.traits.own_pace;

/** @param {{room: Room, tag?: string, brief?: boolean}} props */
export function MatchClock({ room, tag = "span", brief = false }) {
  const left = remaining(room, room.match_ends_at, performance.now());
  useSecondsOf(left);
  if (!isTimedByMinutes(room)) return null;
  const time = clockFace(left);
  const usual = t(left ? (brief ? "clock.brief" : "host.matchLeft") : "clock.over", { time });
  const words = modeOf(room).matchClock?.(room, left) ?? usual;
  return words && html`<${tag} class="match-clock">${words}<//>`;
}

/** The same, as an item of the strip above the cards. @param {Room} room */
export const clockItem = (room) =>
  isTimedByMinutes(room) && html`<${MatchClock} room=${room} tag="li" brief />`;
