// The thought behind a solution: its tactic, and the smaller goals that it sets. A test holds this to
// the Python solver.

import type { Merge, Op, Tactic } from "../net/protocol.ts";
import { replay } from "./arithmetic.ts";
import type { Fraction, Hand, Step } from "./types.ts";

/** Some of the cards, and what they make. */
export type Part = { cards: Fraction[]; value: Fraction };

export type Thought = { tactic: Tactic; last: Step; goal: Part; rest: Part };

const isIdle = (op: Op, { n, d }: Fraction) => d === 1n && n === ("+-".includes(op) ? 0n : 1n);

function tacticOf(steps: Step[], hasLoneCard: boolean): Tactic {
  const { first, op, second } = steps[steps.length - 1];
  if (isIdle(op, second) || ("+*".includes(op) && isIdle(op, first))) return "spare";
  if (steps.every((step) => "+-".includes(step.op))) return "sum";
  if ("*/".includes(op) && first.d * second.d > 1n) return "fraction";
  if (op === "/") return "overshoot";
  if (op === "*") return hasLoneCard ? "partner" : "factors";
  return hasLoneCard ? "bridge" : "halves";
}

/** @returns Null unless the merges use every card, with nothing beyond + − × ÷. */
export function thoughtOf(cards: Hand, merges: Merge[], made = 0): Thought | null {
  if (merges.length !== cards.length - 1 || merges.some(([, op]) => "^%".includes(op))) return null;
  const { steps } = replay(cards, merges);
  const piles = replay(cards, merges.slice(0, made)).slots.map(({ value }) => [value]);
  for (const [from, , to] of merges.slice(made, -1)) piles[to] = [...piles[from], ...piles[to]];
  const [last, [from, op, to]] = [steps[steps.length - 1], merges[merges.length - 1]];
  for (const pile of piles) pile.sort((a, b) => Number(a.n * b.d - b.n * a.d));
  const left = { cards: piles[from], value: last.first };
  const right = { cards: piles[to], value: last.second };
  const isLeftSpare = "+*".includes(op) && isIdle(op, left.value) && !isIdle(op, right.value);
  const [first, other] = isLeftSpare ? [right, left] : [left, right];
  const [goal, rest] = first.cards.length > 1 ? [first, other] : [other, first];
  const hasLoneCard = [from, to].some(
    (at) => !merges.slice(0, -1).some((merge) => merge[2] === at),
  );
  return { tactic: tacticOf(steps, hasLoneCard), last, goal, rest };
}
