// A set's hands, as if the room were in a sprint with no clock, so that the same board plays them.

import type { OpenSet } from "../net/protocol.ts";
import type { Room } from "../room/types.ts";
/** Nothing of the room's match, such as its pause, its rules or its mode, holds in a set. */
export function inSet(room: Room, set: OpenSet): Room {
  const { ops, whole, dead_ends, count, deck = "classic", no_negatives = false } = set;
  const deal = room.parts.deal?.set === set.set ? room.parts.deal : null;
  // The room has its match's result under its own name, and leaves a set's among the parts.
  const result = room.result ? null : (room.parts.result ?? null);
  const hand = deal ?? result;
  return {
    ...room,
    phase: "round",
    deal,
    result,
    round: hand?.round ?? 0,
    number: hand?.number ?? Math.min(set.played + 1, count),
    paused: false,
    paused_at: null,
    mine: { ...room.mine, accepted: false, sat_out: false },
    traits: { ...room.traits, own_pace: true },
    settings: {
      ...room.settings,
      ops,
      whole,
      dead_ends,
      deck,
      no_negatives,
      mode: "",
      levelled: false,
      buzzer: false,
      own_hands: count,
      target: deal?.target ?? set.target,
      hints: set.hints ? "timed" : "off",
    },
  };
}
