import assert from "node:assert/strict";
import { test } from "vitest";
import type { Incoming } from "../src/net/protocol.ts";
import type { Room } from "../src/room/types.ts";
import { hintsOf, mayActForHost, remaining, timeToBeat, withMessage } from "../src/room/view.ts";
import { frozen } from "./frozen.ts";

// The parts hold only the fields that are read. The server's clock is this far ahead of the page's.
const AHEAD = 1_000_000;
const roomPart = (fields = {}) => ({ match: 1, paused_at: null, traits: {}, ...fields });
const welcome = (view = {}) => ({
  type: "welcome",
  room: "ABCDEF",
  you: "al",
  now: AHEAD,
  view: { room: roomPart(), phase: "lobby", me: { name: "Al", score: 0 }, ...view },
});
const update = (view: object) => ({ type: "update", view });
const deal = (round = 1) => ({
  type: "deal",
  round,
  number: round,
  ends_at: AHEAD + 60000,
  hints_at: [AHEAD + 30000, AHEAD + 45000],
  view: { phase: "round", result: null },
});
const result = (round = 1) => ({
  type: "result",
  round,
  number: round,
  next_at: AHEAD + 5000,
  view: { phase: "reveal", deal: null, me: { name: "Al", score: 5 } },
});

/** Neither the room nor a message may be changed. */
function feed(room: Room | null, messages: object[], now = 0) {
  let after = room;
  for (const message of messages)
    after = withMessage(frozen(after), frozen(message) as Incoming, now);
  return after as Room;
}

const racing = feed(null, [welcome(), deal()]);

test("there is no room before the welcome", () => {
  assert.equal(feed(null, [update({ phase: "round" }), deal()]), null);
  assert.equal(feed(null, [welcome()]).code, "ABCDEF");
});

test("news is a part too, and a null takes a part away", () => {
  assert.deepEqual([racing.phase, racing.round, racing.ends_at], ["round", 1, AHEAD + 60000]);
  const { phase, ends_at: endsAt, me, deal: hand, result: told } = feed(racing, [result()]);
  assert.deepEqual([phase, endsAt, me?.score], ["reveal", AHEAD + 5000, 5]);
  assert.deepEqual([hand, told?.round], [null, 1]);
});

test("a part that was not sent stays the very same", () => {
  const after = feed(racing, [update({ mine: { accepted: true } })]);
  assert.equal(after.deal, racing.deal);
  assert.deepEqual(after.mine, { ...racing.mine, accepted: true });
});

test("a message that changes nothing returns the same room", () => {
  const messages = [
    { type: "verdict", round: 1, status: "accepted" },
    { type: "done", ref: "7" },
    { type: "error", code: "no_hint" },
    { type: "from_a_newer_server" },
  ];
  assert.equal(feed(racing, messages), racing);
});

test("the last round's crowd is not taken for this one's", () => {
  const crowd = { round: 1, present: 3, done: 2, racing: 1, rivals: [{ id: "bo", left: 1 }] };
  const played = feed(racing, [update({ crowd })]);
  assert.deepEqual([played.crowd.done, played.crowd.rivals.length], [2, 1]);
  const next = feed(played, [deal(2)]).crowd;
  assert.deepEqual([next.done, next.racing, next.rivals], [0, 3, []]);
});

test("a second welcome replaces every part, and keeps the answers", () => {
  const back = feed(racing, [{ type: "series", friends: [] }, welcome()]);
  assert.deepEqual([back.phase, back.deal, back.series?.friends], ["lobby", null, []]);
});

test("moments are read on the server's clock, which stands still in a pause", () => {
  assert.equal(remaining(racing, racing.ends_at, 10000), 50000);
  assert.equal(remaining(racing, racing.ends_at, 99000), 0);
  const paused = feed(racing, [update({ room: roomPart({ paused_at: AHEAD + 1000 }) })]);
  assert.equal(remaining(paused, paused.ends_at, 99000), 59000);
  const corrected = feed(racing, [{ ...update({}), now: AHEAD + 7000 }], 2000);
  assert.equal(remaining(corrected, corrected.ends_at, 2000), 53000);
});

test("hints unlock as time passes, and used ones do not count", () => {
  assert.deepEqual(hintsOf(racing, 0), { left: 0, nextInMs: 30000 });
  assert.deepEqual(hintsOf(racing, 30000), { left: 1, nextInMs: 15000 });
  const used = feed(racing, [update({ mine: { hints_used: 1 } })]);
  assert.deepEqual(hintsOf(used, 45000), { left: 1, nextInMs: null });
});

test("a player acts for an absent host only after the wait, and only as allowed", () => {
  const standIn = { next_at: AHEAD + 30000, start_at: null };
  const room = feed(racing, [update({ room: roomPart({ stand_in: standIn }) })]);
  assert.ok(!mayActForHost(room, "next", 29999));
  assert.ok(mayActForHost(room, "next", 30000));
  assert.ok(!mayActForHost(room, "start", 30000));
});

test("the time to beat the leader is their corrected time, stretched by one's own handicap", () => {
  const lead = update({ lead: { corrected_ms: 6000, started_at: AHEAD } });
  const slow = feed(racing, [update({ me: { handicap: 3 } })]);
  assert.equal(timeToBeat(slow, 0), null);
  assert.equal(timeToBeat(feed(slow, [lead]), 8000), 10000);
  assert.equal(timeToBeat(feed(racing, [lead]), 8000), 0);
});
