// The room as this page knows it: the parts that the server has sent, and the answers to what the
// page has asked. Whatever else a message causes is in effects.ts.

import type { HintSupply } from "../board/types.ts";
import type { Deal, Incoming, Parts, Result, Traits } from "../net/protocol.ts";
import type { Answers, Entry, Revealed, Room } from "./types.ts";

/** The field of the room that holds each kind of answer. */
const ANSWERS = {
  awards: "awards",
  day_table: "dayTable",
  everybody: "everybody",
  recap: "recap",
  reissued: "reissued",
  series: "series",
  ways: "ways",
} as const;

/**
 * @param room Null until the first `welcome`.
 * @param now When the message came, in milliseconds on any steady clock.
 * @returns The same object, if the message changes nothing.
 */
export function withMessage(room: Room | null, message: Incoming, now: number): Room | null {
  if (message.type === "welcome") {
    const { room: code, you, token, host, projector } = message;
    const seat = { code, you, token, host, projector };
    return roomOf({ ...room, ...seat }, message.view as Parts, message.now - now);
  }
  if (room && "view" in message) {
    const news = message.type === "update" ? {} : { [message.type]: message };
    const clock = message.now ? message.now - now : room.clock;
    return roomOf(room, { ...room.parts, ...news, ...message.view }, clock);
  }
  const field = ANSWERS[message.type as keyof typeof ANSWERS];
  return room && field ? { ...room, [field]: message } : room;
}

const LAST_ROUND_OF_MATCHES = 1e9;

/** Whether a hand, or a message about one, is a set's. */
export const isOfSet = (hand: object | null | undefined) =>
  Boolean(hand && "round" in hand && Number(hand.round) > LAST_ROUND_OF_MATCHES);

const NONE: readonly never[] = [];
export const NOTHING_DONE = {
  hints_used: 0,
  was_helped: false,
  accepted: false,
  sat_out: false,
  ready: false,
  ways: 0,
};

/** Lays the parts side by side, and fills in what the server leaves out to save bytes. */
function roomOf(kept: Entry & Answers, parts: Parts, clock: number): Room {
  const { room: state, phase, countdown, mode, roster } = parts;
  const deal = isOfSet(parts.deal) ? null : (parts.deal ?? null);
  const result = isOfSet(parts.result) ? null : (parts.result ?? null);
  const hand = countdown ?? deal ?? result;
  const round = hand?.round ?? 0;
  return {
    ...kept,
    ...state,
    parts,
    clock,
    phase,
    deal,
    result,
    round,
    number: hand?.number ?? 0,
    last: phase !== "finished" && Boolean(hand?.last),
    paused: state.paused_at !== null,
    ends_at: endOfPhase(parts, deal, result),
    lead: parts.lead ?? null,
    finished: parts.finished ?? null,
    mode: mode ?? null,
    stage: mode && "stage" in mode ? mode.stage : null,
    me: parts.me ?? null,
    mine: { ...NOTHING_DONE, ...parts.mine },
    sets: parts.sets ?? NONE,
    waiting: parts.waiting ?? null,
    crowd: crowdIn(round, parts),
    lanes: parts.lanes ?? null,
    track: parts.track?.round === round ? parts.track : null,
    seats: roster?.seats ?? NONE,
  };
}

function endOfPhase({ countdown, phase, room }: Parts, deal: Deal | null, result: Result | null) {
  if (countdown) return countdown.ends_at;
  if (room.traits.own_pace) return room.match_ends_at;
  return (phase === "reveal" ? result?.next_at : deal?.ends_at) ?? null;
}

/** The crowd is paced, so in a class its counts may be of the last round for some seconds. */
function crowdIn(round: number, { crowd, phase }: Parts): Room["crowd"] {
  const { present = 0, players = [], field = [], ready = 0 } = crowd ?? {};
  const isOfThisRound = crowd?.round === round;
  const { done = 0, racing = 0, rivals = [] } = isOfThisRound ? crowd : { racing: present };
  const atWork = phase === "reveal" ? { done: 0, racing: 0, rivals: [] } : { done, racing, rivals };
  return { round, present, players, field, ready: isOfThisRound ? ready : 0, ...atWork };
}

// What follows from a room.

export const isRunning = ({ phase }: Room) => phase !== "lobby" && phase !== "finished";

export const isPupil = ({ is_class: isClass, you, host }: Room) => Boolean(isClass && you && !host);

/** With an audience and no clock, the host ends each hand, and needs no players. */
export const waitsForHost = (traits: Partial<Traits>) => !traits.timed && !traits.private;

/**
 * The result that the room is looking at. In a run there is none, and a solution may be held back.
 */
export const revealed = ({ phase, result }: Room) =>
  phase === "reveal" ? (result as Revealed | null) : null;

/** In a run: whether this page has no hand, though the race is on. */
export const isBetweenHands = ({ traits, phase, deal }: Room) =>
  traits.own_pace && phase === "round" && !deal;

/** Whether hands differ in what they are worth. */
export const hasStars = ({ traits, settings }: Room) =>
  traits.own_pace && settings.levelled && !settings.handicap;

/** The points that count for this player now, which may be those of one stage. */
export const ownPoints = ({ me }: Room) =>
  (me?.mode && "points" in me.mode ? me.mode.points : me?.score) ?? 0;

/** This player's hands in the latest match, once they have been asked for. */
export const ownRounds = ({ match, recap }: Room) => (recap?.match === match ? recap.rounds : []);

// What follows from it at a given time. `now` is on the same clock as for `withMessage`.

/** How long it is until one of the server's moments. */
export const until = ({ clock }: Room, moment: number | null | undefined, now: number) =>
  Math.max(0, (moment ?? 0) - (now + clock));

/** The same for a moment of the match, whose clocks stand still in a pause. */
export const remaining = (room: Room, moment: number | null | undefined, now: number) =>
  until(room, moment, room.paused_at === null ? now : room.paused_at - room.clock);

/**
 * Under the handicap, how long this player has left to beat the leader.
 * @returns Null while nobody leads.
 */
export function timeToBeat(room: Room, now: number): number | null {
  const { lead, me, ends_at: endsAt } = room;
  if (!lead || !me) return null;
  const beatenAt = lead.started_at + lead.corrected_ms * (me.handicap ?? 1);
  return remaining(room, Math.min(beatenAt, endsAt ?? beatenAt), now);
}

export function hintsOf(room: Room, now: number): HintSupply {
  const unused = (room.deal?.hints_at ?? []).slice(room.mine.hints_used);
  const waits = unused.map((moment) => remaining(room, moment, now));
  return { left: waits.filter((ms) => !ms).length, nextInMs: waits.find(Boolean) ?? null };
}

/** Whether a player may stand in for an absent host. */
export function mayActForHost(room: Room, type: "start" | "next", now: number) {
  const moment = type === "start" ? room.stand_in?.start_at : room.stand_in?.next_at;
  return Boolean(room.you && moment && !until(room, moment, now));
}

/** The seat that this page plays, as lists give others'. */
export const ownSeat = ({ you, me }: Room) => ({
  id: you ?? "",
  name: me?.name ?? "",
  face: me?.face,
});
