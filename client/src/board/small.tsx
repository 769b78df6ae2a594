// A hand and the steps of a solution, at the size of text.

import { listed } from "../lang/i18n.ts";
import type { Merge } from "../net/protocol.ts";
import { classes, screenReaderText } from "../ui/parts.tsx";
import { cardText, numberOf, replay, SIGNS } from "./arithmetic.ts";
import { number } from "./cards.tsx";
import { spokenStep } from "./spoken.ts";
import type { Fraction, Hand } from "./types.ts";
import "./small.css";

/** A hand in a line of text. */
export const smallHand = (cards: Hand) => (
  <span class="hand" role="img" aria-label={listed(cards.map(cardText))}>
    {cards.map((card) => (
      <span>
        {/^-?\d+\/[1-9]\d*$/.test(String(card)) ? number(numberOf(card)) : cardText(card)}
      </span>
    ))}
  </span>
);

const operand = (value: Fraction, bracketed: boolean) =>
  bracketed ? <span>({number(value)})</span> : number(value);

/** @param shown How many so far. */
export function solutionSteps(cards: Hand, merges: Merge[], shown: number = merges.length) {
  const lines = replay(cards, merges).steps.map((step, index) => {
    const { first, op, second, value } = step;
    return (
      <li class={classes(index >= shown && "coming")}>
        {screenReaderText(spokenStep(step))}
        <span class="step" aria-hidden="true">
          {operand(first, op === "^" && (first.n < 0n || first.d > 1n))}
          <i>{SIGNS[op]}</i>
          {operand(second, second.n < 0n)}
          <i>=</i>
          <b>{number(value)}</b>
        </span>
      </li>
    );
  });
  return <ol class="steps">{lines}</ol>;
}
