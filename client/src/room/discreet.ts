// A class as its wall may show it. The server sends a wall only what it may show. But a host is also
// sent what is for her console, and her own screen may be on the wall.

import type { Room } from "./types.ts";

const withoutExtraTime = <One extends { handicap?: number | null }>(players: readonly One[]) =>
  players.map((one) => ({ ...one, handicap: null }));

/**
 * Only the front half is named beside a place, so that no row or gap points at a pupil who is slow.
 * @returns Any room but a class, as it is.
 */
export function discreet(room: Room): Room {
  if (!room.is_class) return room;
  const { awards, crowd, dayTable, everybody, finished } = room;
  const people = (finished?.players ?? crowd.present) - room.bots.length;
  const most = Math.max(1, Math.floor(people / 2));
  const front: <One extends { place: number | null }>(ranking: One[]) => One[] = (ranking) =>
    ranking.filter(({ place }) => place !== null && place <= most);
  return {
    ...room,
    seats: withoutExtraTime(room.seats),
    awards: awards && { ...awards, awards: awards.awards.slice(0, most) },
    everybody: everybody && {
      ranking: front(everybody.ranking),
      present: withoutExtraTime(everybody.present),
    },
    dayTable: dayTable && { ...dayTable, rows: front(dayTable.rows) },
  };
}
