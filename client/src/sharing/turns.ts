// Taking turns: the device goes to the next pupil after each hand.

import { afterEachMessage } from "../room/effects.ts";
import type { Room } from "../room/types.ts";
import { isOfSet, isRunning } from "../room/view.ts";
import { isThrough } from "../sets/run.ts";
import { keptSet, keptSharing } from "../state/storage.ts";
import { changeSharing, mustStay, nextSharer, switchTo } from "./sharers.ts";

/** Long enough to see how the hand went and to pass the device, with nobody's hand timed. */
const HANDOVER_MS = 1200;

/** The seat that has just had a hand of a run, until the device finds the next with one to play. */
let passedBy: string | null = null;

function hasNoHandLeft({ code, sets, deal, result, traits }: Room) {
  const kept = keptSet(code);
  if (!kept) return traits.own_pace && !deal && Boolean(result?.last);
  const own = sets.find(({ set }) => set === kept.set);
  return !own || isThrough(own);
}

afterEachMessage((before, room, message) => {
  const { code, token } = room;
  const [sharing, next] = [keptSharing(code), nextSharer(code)];
  if (!sharing?.turns || !token || !next || !sharing.tokens.includes(token) || next.token === token)
    return;
  if (mustStay(room)) return;
  const inSet = Boolean(keptSet(code));

  if (message.type === "welcome") {
    if (passedBy && passedBy !== token && (inSet || isRunning(room)) && hasNoHandLeft(room))
      switchTo(next);
    else passedBy = null;
  } else if (inSet || room.traits.own_pace) {
    // At once, so that the next hand is not seen: its clock then starts when its player is back.
    if (message.type !== "result" || isOfSet(message) !== inSet) return;
    passedBy = token;
    switchTo(next, { solved: message.winner !== null, waitMs: HANDOVER_MS });
  } else if (isRunning(room) && room.round !== before?.round && sharing.played === token) {
    switchTo(next);
  } else if (message.type === "deal") {
    changeSharing(code, { played: token });
  }
});
