// The address that deals given hands.

import type { BoardRules, Hand } from "../board/types.ts";
import type { Route } from "../state/types.ts";
/**
 * A challenge's times, with null for a hand that was missed. A link that was cut short has none.
 * @param whose A result's address has the friend's times too, as `reply`.
 */
export function timesIn({ rest, query }: Route, whose = "times"): (number | null)[] | null {
  // A chat may add the sentence's full stop to the link.
  const words = query.get(whose)?.replace(/\W+$/, "").split("-") ?? [];
  const isWhole = words.length === rest.split(/,|%2C/i).length;
  if (!isWhole || !words.every((word) => /^(x|\d{1,9})$/.test(word))) return null;
  return words.map((word) => (word === "x" ? null : Number(word)));
}

export function handAddress(
  hands: Hand[],
  { target, ops, whole, deck = "classic", no_negatives }: BoardRules,
  more: Record<string, string> = {},
) {
  const query = new URLSearchParams(Object.entries(more).filter(([, value]) => value));
  if (target !== 24) query.set("target", String(target));
  if (ops !== "+-*/") query.set("ops", ops);
  if (whole) query.set("whole", "1");
  if (deck !== "classic") query.set("deck", deck);
  if (no_negatives) query.set("no_negatives", "1");
  const words = hands.map((hand) =>
    hand.map(encodeURIComponent).join(hand.join().includes("-") ? "_" : "-"),
  );
  return `#/hand/${words}?${query}`.replace(/\?$/, "");
}

/** The cards of each hand in an address, as words. Where one is negative, `_` is between them. */
export const handsIn = ({ rest }: Route) =>
  rest
    .toUpperCase()
    .replaceAll("%2F", "/")
    .split(/,|%2C/)
    .filter(Boolean)
    .map((hand) => hand.split(hand.includes("_") ? "_" : "-"));
