// Whether the cards that are left can still make the target. A test holds it to the Python solver.

import type { Merge, Op } from "../net/protocol.ts";
import { combine, replay } from "./arithmetic.ts";
import type { BoardRules, Fraction, Hand } from "./types.ts";

/** @param merges At least one, so that at most four cards are left. */
export function isDeadEnd(cards: Hand, merges: Merge[], rules: BoardRules) {
  const left = replay(cards, merges).slots.filter(({ into }) => into === null);
  return !reaches(
    left.map(({ value }) => value),
    rules,
  );
}

function reaches(values: Fraction[], rules: BoardRules): boolean {
  if (values.length === 1) return values[0].d === 1n && values[0].n === BigInt(rules.target);
  for (const [i, first] of values.entries()) {
    for (const [j, second] of values.entries()) {
      if (i === j) continue;
      const rest = values.filter((_, k) => k !== i && k !== j);
      for (const op of [...rules.ops] as Op[]) {
        const isRepeat = i > j && (op === "+" || op === "*");
        const made = isRepeat ? null : combine(first, op, second, rules);
        if (made && typeof made !== "string" && reaches([made, ...rest], rules)) return true;
      }
    }
  }
  return false;
}
