import assert from "node:assert/strict";
import { test } from "vitest";
import type { OwnRun } from "../src/net/protocol.ts";
import { growth } from "../src/results/growth.ts";

const told = (score: number, past: Partial<OwnRun>) => {
  const none = {
    best_ms: null,
    last_score: null,
    best_score: null,
    pace_before_ms: null,
    pace_ms: null,
  };
  return growth(score, { tried: 9, kept: true, ...none, ...past }).join(" ");
};

test("a score is praised only for what it has beaten", () => {
  const past = { best_score: 8, last_score: 5 };
  assert.match(told(9, past), /new personal best.*8/);
  assert.match(told(8, past), /matched/);
  assert.match(told(7, past), /2 points more/);
  assert.equal(told(5, past), "");
  assert.equal(told(0, { best_score: 0, last_score: 0 }), "");
});

test("a first score is one to beat, unless it will not be kept", () => {
  assert.match(told(3, {}), /to beat/);
  assert.equal(told(3, { kept: false }), "");
});

test("only a clear gain in pace is mentioned", () => {
  assert.match(told(0, { pace_before_ms: 30000, pace_ms: 24000 }), /24\ss.*30\ss/);
  assert.equal(told(0, { pace_before_ms: 30000, pace_ms: 29000 }), "");
  assert.equal(told(0, { pace_before_ms: 30000, pace_ms: 40000 }), "");
});
