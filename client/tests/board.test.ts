import assert from "node:assert/strict";
import { test } from "vitest";
import * as model from "../src/board/model.ts";
import type { Board } from "../src/board/types.ts";
import type { Op } from "../src/net/protocol.ts";
import { frozen } from "./frozen.ts";

const RULES = { target: 24, ops: "+-*/", whole: false };
const race = (cards = [4, 6, 7, 8], rules = RULES) => model.raceBoard(1, cards, rules);

/** Plays keys as a player would type them. No move may change its board. */
function type(board: Board, keys: string) {
  const tools: Record<string, (board: Board) => Board> = {
    z: model.undo,
    r: model.restart,
    c: model.clearSelection,
  };
  return [...keys].reduce((before, key) => {
    frozen(before);
    if (key in tools) return tools[key](before);
    if (/\d/.test(key)) return model.pickCard(before, Number(key) - 1);
    return model.pickOp(before, key as Op);
  }, board);
}

const says = (board: Board) => model.statusOf(board).key;

test("a card, an operation and a card make a merge, whose result stays in hand", () => {
  const board = type(race(), "4-3");
  assert.deepEqual(board.merges, [[3, "-", 2]]);
  assert.deepEqual([board.picked, board.op], [2, null]);
  assert.deepEqual(type(board, "*1").merges[1], [2, "*", 0]);
});

test("a second tap drops a card, unless a merge put it in hand", () => {
  assert.equal(type(race(), "11").picked, null);
  assert.equal(type(race(), "4-33").picked, 2);
  assert.equal(type(race(), "4-333").picked, null);
});

test("a move with nothing to do returns the same board", () => {
  const board = type(race(), "4-3");
  for (const keys of ["4", "5", "^"]) assert.equal(type(board, keys), board, keys);
});

test("an operation needs a card first, and the next move clears the notice", () => {
  assert.equal(says(type(race(), "+")), "status.cardFirst");
  assert.equal(says(type(race(), "+1")), "status.pickOp");
});

test("a merge that the rules forbid leaves the cards, and says why", () => {
  const byZero = type(race([3, 3, 8, 8]), "1-23/2");
  assert.equal(byZero.merges.length, 1);
  assert.deepEqual(model.statusOf(byZero), {
    tone: "bad",
    key: "flaw.division_by_zero",
    values: { sum: "8 ÷ 0" },
  });
  assert.equal(says(type(race(undefined, { ...RULES, whole: true }), "1/2")), "flaw.not_whole");
});

test("fractions are exact", () => {
  assert.ok(model.isSolved(type(race([3, 3, 8, 8]), "3/12-14/1")));
});

test("the target counts only once every card is used", () => {
  const early = type(race(), "1*2");
  assert.ok(!model.isSolved(early));
  assert.equal(says(early), "status.early");
  const wrong = type(early, "+3+4");
  assert.ok(model.isStuck(wrong));
  assert.deepEqual(model.statusOf(wrong).values, { target: 24, total: "39" });
});

test("undo takes back one merge, restart all, and either just a selection", () => {
  const board = type(race(), "4-31*2");
  assert.deepEqual(type(board, "z").merges, [[3, "-", 2]]);
  assert.deepEqual(type(board, "r"), race());
  for (const keys of ["1+z", "1+r", "1+c"]) assert.deepEqual(type(race(), keys), race());
});

test("a dead end lasts until the merge that led into it is taken back", () => {
  const rules = { ...race().rules, dead_ends: true };
  const first = type({ ...race(), rules }, "3*4");
  const stuck = model.withDeadEnd(first);
  assert.equal(says(type(stuck, "+1z")), "status.deadEnd");
  assert.equal(type(stuck, "z").deadEnd, null);
  const elsewhere = type(first, "z4-3");
  assert.equal(model.withDeadEnd(elsewhere), elsewhere);
  assert.equal(model.withDeadEnd(type(race(), "3*4")).deadEnd, null);
});

test("a hint stays lit until the next merge", () => {
  const hinted = model.withHint(type(race(), "1+"), [3, "-", 2]);
  assert.deepEqual([hinted.picked, says(hinted)], [null, "status.hint"]);
  assert.deepEqual(model.litMerge(type(hinted, "4-")), [3, "-", 2]);
  assert.equal(model.litMerge(type(hinted, "4-3")), null);
});

test("any move withdraws a first press of Sit out", () => {
  const asked = model.askToConfirm(race());
  assert.ok(asked.confirming);
  assert.ok(!type(asked, "1").confirming);
});

test("the guided hand names each press, and lets a player stray", () => {
  const lines = ["", "4", "4-", "4-3", "4-31*2", "1+2"].map((keys) =>
    says(type(model.guidedBoard(), keys)),
  );
  assert.deepEqual(
    lines,
    ["first", "op", "second", "again", "early", "astray"].map((line) => `lesson.${line}`),
  );
});

test("each kind of board has its own word for a solved hand", () => {
  const replayed = model.replayBoard(
    [{ round: 1, cards: [4, 6, 7, 8], solution: "4*6*(8-7)" }],
    RULES,
  );
  const lines = [race(), model.guidedBoard(), replayed].map((board) =>
    says(type(board, "4-31*2*3")),
  );
  assert.deepEqual(lines, ["status.sending", "lesson.done", "status.solved"]);
});
