// A pupil's seat lapses in a tab that has left its room, or that nobody has touched for long. The
// tablet may be in other hands by then, so the door asks who is there before the seat is resumed.

import type { RoomInfo } from "../net/protocol.ts";
import { deviceStorage, type KeptSeat, keptSeats, tabStorage } from "../state/storage.ts";

export const LAPSE_MS = 30 * 60 * 1000;

/** The room that this tab is in, and when somebody last used it there. */
const lastTouch = () => tabStorage.get("touched", null as { room: string; at: number } | null);

export const noteTouch = (room: string) => tabStorage.set("touched", { room, at: Date.now() });

/** @param room The one that the address leads to, or nothing. */
export function noteVisit(room: string) {
  const last = lastTouch();
  if (last ? last.room !== room : !room) tabStorage.set("touched", { room, at: 0 });
}

export const isPupils = ({ card, pupil }: KeptSeat) => Boolean(card || pupil);

/** An earlier race24 did not note which seats were in a class. */
export function notePupils({ room, class_list: names, waits_for_host: waits }: RoomInfo) {
  const isUnmarked = (seat: KeptSeat) => seat.room === room && !seat.host && !isPupils(seat);
  if (!(names.length || waits) || !keptSeats().some(isUnmarked)) return;
  const marked = keptSeats().map((seat) => (isUnmarked(seat) ? { ...seat, pupil: true } : seat));
  deviceStorage.set("seats", marked);
}

/** A seat that the browser has forgotten lapses too. */
export function hasLapsed(room: string) {
  const [last, token] = [lastTouch(), tabStorage.get(`seat.${room}`, "")];
  if (!token || !last || Date.now() - last.at < LAPSE_MS) return false;
  const kept = keptSeats().find((seat) => seat.token === token);
  return !kept || isPupils(kept);
}
