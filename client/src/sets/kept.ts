// What this browser last saw of each seat's sets. The server tells a seat of its open sets only.

import type { OpenSet } from "../net/protocol.ts";
import { keptSets } from "../room/kept-rooms.ts";
import type { Room } from "../room/types.ts";
import { deviceStorage } from "../state/storage.ts";

const MOST_CLOSED = 5;

/** @returns Those that this seat played, the latest first. */
export function closedSets({ code, you, sets }: Room): OpenSet[] {
  const kept = keptSets().find(({ room, seat }) => room === code && seat === you);
  return [...(kept?.open ?? []), ...(kept?.closed ?? [])]
    .filter(
      ({ set, played, is_review: isReview }) =>
        played > 0 && !isReview && !sets.some((open) => open.set === set),
    )
    .sort((a, b) => b.set - a.set)
    .slice(0, MOST_CLOSED);
}

export function keepSets(room: Room) {
  const { code, you, me, sets } = room;
  const hasHadSets = keptSets().some((kept) => kept.room === code && kept.seat === you);
  if (!you || !me || !(sets.length || hasHadSets)) return;
  const own = { room: code, seat: you, name: me.name, open: sets, closed: closedSets(room) };
  const others = keptSets().filter((kept) => kept.room !== code || kept.seat !== you);
  deviceStorage.set("sets", [own, ...others]);
}
