// A solution, told as a thought.

import { useEffect, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Merge } from "../net/protocol.ts";
import { OPS, plain, sumText, written } from "./arithmetic.ts";
import { Cards } from "./cards.tsx";
import { withExpression } from "./expression.ts";
import { raceBoard } from "./model.ts";
import type { Thought } from "./thought.ts";
import { thoughtOf } from "./thought.ts";
import type { Hand } from "./types.ts";
import "./telling.css";

const ANY_RULES = { target: 24, ops: OPS.join(""), whole: false };

/** The merges of a solution in infix. There are none if it is not one of these cards. */
export const mergesOf = (cards: Hand, solution: string) =>
  withExpression(raceBoard(0, cards, ANY_RULES), solution).merges;

/** As in "1, 5 and 7". */
export function together(items: unknown[]) {
  const last = items[items.length - 1];
  const comma = items.some((item) => String(item).includes(",")) ? "; " : t("and.comma");
  return items.length > 1
    ? t("and", { first: items.slice(0, -1).join(comma), last })
    : String(last);
}

function sentence({ tactic, last, goal, rest }: Thought, merges: Merge[]) {
  const target = plain(last.value);
  if (tactic === "sum") {
    return t(merges.every(([, op]) => op === "+") ? "thought.addAll" : "thought.sum", { target });
  }
  const values = {
    target,
    last: sumText(last),
    goal: plain(goal.value),
    from: together(goal.cards.map(plain)),
    rest: plain(rest.value),
    others: together(rest.cards.map(plain)),
  };
  const isLone = rest.cards.length === 1;
  if (tactic === "spare" && values.goal === target) {
    return t(isLone ? "thought.spareCard" : "thought.spareCards", values);
  }
  return t(isLone ? "thought.lone" : "thought.pair", values);
}

/**
 * Nothing, where no tactic fits.
 * @param made How many of the merges lie on the table already.
 */
export function thought(cards: Hand, solution: Merge[] | string, made = 0) {
  const merges = typeof solution === "string" ? mergesOf(cards, solution) : solution;
  const found = thoughtOf(cards, merges, made);
  return (
    found && (
      <p class="thought">
        <b>{t(`tactic.${found.tactic}`)}</b> <span>{sentence(found, merges)}</span>
      </p>
    )
  );
}

/** The idea first, and then the expression. */
export const toldSolution = (cards: Hand, solution: string) => (
  <>
    {thought(cards, solution)}
    <span class="expression">{written(solution, cards)}</span>
  </>
);

const STEP_MS = 1300;

/**
 * Plays merges one by one. One beat after the last, the cards spread out again, to be talked about.
 * @returns How many beats have gone.
 */
export function useBeats(merges: Merge[]) {
  const [beat, setBeat] = useState(0);
  useEffect(() => {
    if (beat > merges.length) return;
    // The first beat is longer, for the thought to be read.
    const isLong = beat === 0 || beat === merges.length;
    const timer = setTimeout(() => setBeat(beat + 1), STEP_MS * (isLong ? 2 : 1));
    return () => clearTimeout(timer);
  }, [beat]);
  return beat;
}

export const playedCards = (cards: Hand, merges: Merge[], beat: number) => (
  <Cards
    cards={cards}
    merges={beat > merges.length ? [] : merges.slice(0, beat)}
    mood={beat === merges.length && "solved"}
  />
);
