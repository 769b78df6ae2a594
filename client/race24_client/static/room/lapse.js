// A pupil's seat lapses in a tab that has left its room, or that nobody has touched for long. The
// tablet may be in other hands by then, so the door asks who is there before the seat is resumed.

import { deviceStorage, keptSeats, tabStorage } from "../state/storage.js";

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

/** An earlier race24 did not note which seats were in a class. @param {RoomInfo} info */
export function notePupils({ room, class_list: names, waits_for_host: waits }) {
  const isUnmarked = (/** @type {KeptSeat} */ seat) =>
    seat.room === room && !seat.host && !isPupils(seat);
  if (!(names.length || waits) || !keptSeats().some(isUnmarked)) return;
  const marked = keptSeats().map((seat) => (isUnmarked(seat) ? { ...seat, pupil: true } : seat));
  deviceStorage.set("seats", marked);
}

/** A seat that the browser has forgotten lapses too. @param {string} room */
export function hasLapsed(room) {
  const [last, token] = [lastTouch(), tabStorage.get(`seat.${room}`, "")];
  if (!token || !last || Date.now() - last.at < LAPSE_MS) return false;
  const kept = keptSeats().find((seat) => seat.token === token);
  return !kept || isPupils(kept);
}
