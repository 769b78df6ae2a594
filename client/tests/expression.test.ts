// A typed expression makes the merges that taps would, or says what is wrong with it.

import assert from "node:assert/strict";
import { test } from "vitest";
import { OPS, replay } from "../src/board/arithmetic.ts";
import { withExpression } from "../src/board/expression.ts";
import {
  clearSelection,
  isSolved,
  pickCard,
  pickOp,
  raceBoard,
  total,
} from "../src/board/model.ts";
import type { Board } from "../src/board/types.ts";
import type { Op } from "../src/net/protocol.ts";

const CLASSIC = { target: 24, ops: "+-*/", whole: false };
const SPELLINGS: Record<Op, string[]> = {
  "+": ["+", " + ", "＋"],
  "-": ["-", " − "],
  "*": ["*", "x", " X ", "×"],
  "/": ["/", ":", "÷"],
  "^": ["^"],
  "%": ["%", " mod "],
};

const tap = (board: Board, from: number, op: Op, to: number) =>
  pickCard(pickOp(pickCard(clearSelection(board), from), op), to);

test("any expression has the verdict of its merges", () => {
  let seed = 24;
  const below = (n: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % n;
  };
  const verdicts = { solved: 0, wrong: 0, refused: 0 };
  for (let trial = 0; trial < 20000; trial++) {
    const cards = Array.from({ length: 3 + below(3) }, () => 1 + below(13));
    const ops = trial % 4 ? "+-*/" : OPS.join("");
    const dealt = raceBoard(1, cards, { target: 24, ops, whole: trial % 5 === 0 });
    const parts = cards.map((card, at) => ({ at, text: String(card) }));
    let [tapped, isRefused] = [dealt, false];
    while (parts.length > 1) {
      const [first] = parts.splice(below(parts.length), 1);
      const [second, op] = [parts[below(parts.length)], ops[below(ops.length)] as Op];
      second.text = `(${first.text}${SPELLINGS[op][below(SPELLINGS[op].length)]}${second.text})`;
      if (!isRefused) tapped = tap(tapped, first.at, op, second.at);
      isRefused ||= tapped.notice !== null;
    }
    const [{ text }] = parts;
    const typed = withExpression(dealt, text);
    assert.deepEqual(total(typed), total(tapped), text);
    assert.equal(typed.notice?.key.startsWith("flaw.") ?? false, isRefused, text);
    verdicts[isRefused ? "refused" : isSolved(typed) ? "solved" : "wrong"]++;
  }
  assert.ok(Object.values(verdicts).every((count) => count > 100));
});

test("without brackets, the order of operations is the usual one", () => {
  const board = raceBoard(1, [2, 3, 4, 12], { ...CLASSIC, ops: "+-*/^" });
  const worth = (text: string) => Number(total(withExpression(board, text))?.n);
  const texts = ["2+3*4-12", "12-4-3-2", "Q/4/3*2 = 24", "12+2*3^4", "2(3+4)-12"];
  assert.deepEqual(texts.map(worth), [2, 3, 2, 174, 2]);
});

test("an expression may go on from the cards as they lie, or begin again", () => {
  const begun = tap(raceBoard(1, [4, 6, 7, 8], CLASSIC), 3, "-", 2);
  for (const text of ["4*6*1", "(8-7)*4*6"]) assert.ok(isSolved(withExpression(begun, text)));
});

test("a wrong one says what is wrong, and leaves the cards alone", () => {
  const board = raceBoard(1, [4, 6, 7, 8], CLASSIC);
  const faults = {
    "4*6*(8-7": "typed.brackets",
    "4*6*8-7)": "typed.brackets",
    "4*6*8-": "typed.unfinished",
    "": "typed.unfinished",
    "4*6*+8+7": "typed.noCard",
    "4*6*-8+7": "typed.noSuchCard",
    "4 6*(8-7)": "typed.noSign",
    "4*6*(9-8)": "typed.noSuchCard",
    "4*6*(8-8)": "typed.tooOften",
    "4*6": "typed.unused",
    "4*6^(8-7)": "typed.noSuchOp",
    "4!+6-7+8": "typed.strange",
    ["(".repeat(100_000)]: "typed.unfinished",
  };
  for (const [text, key] of Object.entries(faults)) {
    const { notice, cards, merges } = withExpression(board, text);
    assert.equal(notice?.key, key, text.slice(0, 20));
    assert.equal(replay(cards, merges).steps.length, 0);
  }
});
