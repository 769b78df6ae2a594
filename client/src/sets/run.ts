// How far a player is with a set that their page has open.

import type { Incoming, OpenSet, Recap } from "../net/protocol.ts";
import type { Room, Sitting } from "../room/types.ts";
export const isThrough = ({ played, count }: OpenSet) => played >= count;

/**
 * @param room It has had the message.
 * @returns The same object, if the message changes nothing.
 */
export function sittingAfter(sitting: Sitting, room: Room, message: Incoming): Sitting {
  const set = room.sets.find((open) => open.set === sitting.set.set) ?? sitting.set;
  if (message.type === "set_done" && message.set === set.set) {
    const over = message.closed ? "closed" : "finished";
    return { ...sitting, set: { ...set, solved: message.solved }, over };
  }
  if (message.type === "error" && message.code === "set_closed") {
    return { ...sitting, over: sitting.over ?? "closed" };
  }
  if (message.type === "recap" && !message.match && sitting.over) return recapped(sitting, message);
  const hasPlayed = sitting.hasPlayed || message.type === "result";
  const isSame = set === sitting.set && hasPlayed === sitting.hasPlayed;
  return isSame ? sitting : { ...sitting, set, hasPlayed };
}

/** Of a set that closed while the page was away, only its recap tells how far the player got. */
function recapped(sitting: Sitting, { rounds }: Recap): Sitting {
  const played = rounds.filter(({ outcome }) => outcome !== "unfinished").length;
  const set = { ...sitting.set, played, solved: rounds.filter(({ solved }) => solved).length };
  return { ...sitting, set, over: isThrough(set) ? "finished" : "closed" };
}
