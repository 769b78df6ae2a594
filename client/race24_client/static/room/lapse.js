// A pupil's seat lapses in a tab that has left its room, or that nobody has touched for long. The
// tablet may be in other hands by then, so the door asks who is there before the seat is resumed.

import { keptSeats, tabStorage } from "../state/storage.js";

export const LAPSE_MS = 30 * 60 * 1000;

/** The room that this tab is in, and when somebody last used it there. */
const lastTouch = () =>
  tabStorage.get("touched", /** @type {{room: string, at: number} | null} */ (null));

/** @param {string} room */
export const noteTouch = (room) => tabStorage.set("touched", { room, at: Date.now() });

/** @param {string} room The one that the address leads to, or nothing. */
export function noteVisit(room) {
  const last = lastTouch();
  if (last ? last.room !== room : !room) tabStorage.set("touched", { room, at: 0 });
}

/** @param {KeptSeat} seat */
export const isPupils = ({ card, pupil }) => Boolean(card || pupil);

/** A seat that the browser has forgotten lapses too. @param {string} room */
export function hasLapsed(room) {
  const [last, token] = [lastTouch(), tabStorage.get(`seat.${room}`, "")];
  if (!token || !last || Date.now() - last.at < LAPSE_MS) return false;
  const kept = keptSeats().find((seat) => seat.token === token);
  return !kept || isPupils(kept);
}
