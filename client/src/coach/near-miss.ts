// Tells a player who was one merge from the target.

import { combine, plain, replay, sumText } from "../board/arithmetic.ts";
import type { BoardRules, Hand } from "../board/types.ts";
import { t } from "../lang/i18n.ts";
import type { Merge, Op, Result } from "../net/protocol.ts";
import type { Room } from "../room/types.ts";
import { keptBoards } from "../state/storage.ts";

/** From the last two cards that they had, even if they then merged those wrongly. */
function lastMergeMissed(cards: Hand, merges: Merge[], rules: BoardRules): string | null {
  const before = merges.slice(0, cards.length - 2);
  const left = replay(cards, before).slots.flatMap(({ value, into }) =>
    into === null ? value : [],
  );
  if (left.length !== 2) return null;
  for (const [first, second] of [left, [...left].reverse()]) {
    for (const op of [...rules.ops] as Op[]) {
      const made = combine(first, op, second, rules);
      if (typeof made !== "string" && plain(made) === String(rules.target))
        return sumText({ first, op, second });
    }
  }
  return null;
}

export function nearMiss({ code, you, mine, settings }: Room, { round, cards }: Result) {
  const kept = keptBoards().find(({ room, seat }) => room === code && seat === you);
  if (!mine.result || typeof mine.result.ms === "number" || kept?.round !== round) return null;
  const sum = String(kept.cards) === String(cards) && lastMergeMissed(cards, kept.merges, settings);
  return sum ? t("coach.oneAway", { sum }) : null;
}
