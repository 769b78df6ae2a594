// Whether the cards that are left can still make the target. A test holds it to the Python solver.

import { combine, replay } from "./arithmetic.js";

/**
 * @param {number[]} cards @param {Merge[]} merges At least one, so that at most four cards are left.
 * @param {BoardRules} rules
 */
export function isDeadEnd(cards, merges, rules) {
  const left = replay(cards, merges).slots.filter(({ into }) => into === null);
  return !reaches(
    left.map(({ value }) => value),
    rules,
  );
}

/** @param {Fraction[]} values @param {BoardRules} rules @returns {boolean} */
function reaches(values, rules) {
  if (values.length === 1) return values[0].d === 1n && values[0].n === BigInt(rules.target);
  for (const [i, first] of values.entries()) {
    for (const [j, second] of values.entries()) {
      if (i === j) continue;
      const rest = values.filter((_, k) => k !== i && k !== j);
      for (const op of /** @type {Op[]} */ ([...rules.ops])) {
        const isRepeat = i > j && (op === "+" || op === "*");
        const made = isRepeat ? null : combine(first, op, second, rules.whole);
        if (made && typeof made !== "string" && reaches([made, ...rest], rules)) return true;
      }
    }
  }
  return false;
}
