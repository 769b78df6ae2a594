import assert from "node:assert/strict";
import { test } from "vitest";
import type { Room, Sitting } from "../src/room/types.ts";
import { hintsOf, withMessage } from "../src/room/view.ts";
import { sittingAfter } from "../src/sets/run.ts";
import { inSet } from "../src/state/in-set.ts";
import { frozen } from "./frozen.ts";

// The parts hold only the fields that are read.
const SET: any = { set: 1, count: 2, played: 0, solved: 0, ops: "+-", target: 10, hints: true };
const DEAL = { set: 1, round: 1_000_000_001, target: 10, hints_at: [1000, 1000, 1500] };
const CLOSED = { type: "error", code: "set_closed" };
const recap = (...outcomes: string[]) => ({
  type: "recap",
  match: 0,
  rounds: outcomes.map((outcome) => ({ outcome, solved: outcome === "solved" })),
});

/** A room whose match is paused. */
function roomWith(parts = {}) {
  const room = { paused_at: 900, traits: {}, settings: { ops: "+-*/" } };
  const welcome: any = { type: "welcome", now: 1000, view: { room, phase: "round", ...parts } };
  return withMessage(null, welcome, 0) as Room;
}

const OPENED: Sitting = { set: SET, over: null, hasPlayed: false };

const after = (...messages: any[]): Sitting =>
  messages.reduce((sitting, one) => sittingAfter(frozen(sitting), roomWith(), one), OPENED);

test("a set has its own rules and hints, and no pause", () => {
  const run = inSet(roomWith({ deal: DEAL, mine: { hints_used: 1 } }), SET);
  assert.deepEqual([run.settings.ops, run.settings.target, run.paused], ["+-", 10, false]);
  assert.deepEqual(hintsOf(run, 100), { left: 1, nextInMs: 400 });
  assert.equal(inSet(roomWith(), { ...SET, hints: false }).settings.hints, "off");
});

test("a set's hand is not the match's, nor the match's the set's", () => {
  assert.equal(roomWith({ deal: DEAL }).deal, null);
  const run = inSet(roomWith({ deal: { round: 8 }, result: { round: 7 } }), SET);
  assert.deepEqual([run.deal, run.result], [null, null]);
});

test("the match's recap, and another set's end, change nothing", () => {
  assert.equal(after({ type: "recap", match: 1 }, { type: "set_done", set: 2 }), OPENED);
});

test("a set that has left the list is still known", () => {
  const update: any = { type: "update" };
  const played = sittingAfter(OPENED, roomWith({ sets: [{ ...SET, played: 1 }] }), update);
  assert.equal(sittingAfter(played, roomWith(), update).set.played, 1);
});

test("the recap tells whether a set that has closed was finished", () => {
  const cutShort = after(CLOSED, recap("solved", "unfinished"));
  assert.deepEqual([cutShort.over, cutShort.set.solved], ["closed", 1]);
  assert.equal(after(CLOSED, recap("solved", "sat_out")).over, "finished");
});
