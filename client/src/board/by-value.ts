// Which card some digits mean, where keys go by a card's value.

import { plain, replay } from "./arithmetic.ts";
import type { Board, Fraction } from "./types.ts";

/** A fraction goes by its top, a negative number by its size, and 0.25 by 25. */
const digitsOf = (value: Fraction) =>
  plain(value)
    .replace(/\/.*|\D/g, "")
    .replace(/^0+(?=.)/, "");

/**
 * @returns The card's position, if any has that value, and whether another digit could mean another.
 * Of equal cards, the one after the card in hand is taken.
 */
export function cardByValue({ cards, merges, picked, op }: Board, digits: string) {
  const onTable = replay(cards, merges).slots.flatMap(({ value, into }, position) =>
    into === null && !(op && position === picked) ? { position, digits: digitsOf(value) } : [],
  );
  const equal = onTable.filter((card) => card.digits === digits);
  const card = equal.find(({ position }) => position > (picked ?? -1)) ?? equal[0];
  const mayGoOn = onTable.some((one) => one.digits !== digits && one.digits.startsWith(digits));
  return { position: card?.position as number | undefined, mayGoOn };
}
