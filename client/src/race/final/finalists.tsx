// The people of a final: their score, their cards in a hand, and their way after it.

import { useEffect, useState } from "preact/hooks";
import { Cards } from "../../board/cards.tsx";
import { solutionSteps } from "../../board/small.tsx";
import { seconds, t } from "../../lang/i18n.ts";
import type { Finalist, Result, Stage } from "../../net/protocol.ts";
import { fitted } from "../../results/rankings.tsx";
import type { Room } from "../../room/types.ts";
import { icon } from "../../ui/icons.tsx";
import { classes, type View } from "../../ui/parts.tsx";
import { faceOf, person, portrait } from "../../ui/people.tsx";
import { correctedTime } from "../handicap-notes.tsx";
import "./final.css";

const STEP_MS = 1000;

/** A name has one line here, so its whole length counts as well as its longest word. */
const fit = (name: string) =>
  Math.min(Number.parseFloat(fitted(name).fontSize), Math.max(0.65, 12 / name.length));

/** In an order that no score changes, so that nobody swaps sides. */
export const lineUp = ({ finalists }: Stage) =>
  [...finalists].sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }));

/** Whether a result is of a hand of the final, and not of the one that chose its finalists. */
export const isOfFinal = (
  { finalists, first_to, is_final, went_count }: Stage,
  { number, tied }: Result,
) =>
  is_final &&
  number > 1 &&
  !went_count &&
  (finalists.some(({ score }) => score) ||
    Boolean(first_to && tied) ||
    !finalists.some(({ merges }) => merges));

/** The result's own winner may be somebody who is out. */
export function takerOf({ finalists }: Stage, { winner, tied }: Result) {
  const time = (one: Finalist) => one.corrected_ms ?? one.ms ?? 0;
  const solvers = finalists.filter(({ merges }) => merges).sort((a, b) => time(a) - time(b));
  if (tied && solvers.length > 1 && solvers[0].ms === solvers[1].ms) return undefined;
  return solvers.find(({ id }) => id === winner) ?? solvers[0];
}

/** Finalists solved it, and an outage hid who was first. */
export const isDrawn = (stage: Stage, result: Result) =>
  !takerOf(stage, result) && stage.finalists.some(({ merges }) => merges);

export function takerLine(stage: Stage, result: Result, you: string | null) {
  const taker = takerOf(stage, result);
  if (!taker) return t(isDrawn(stage, result) ? "result.tied" : "final.noPoint");
  const hasWon = taker.score === stage.first_to;
  if (taker.id === you) return t(hasWon ? "final.youWin" : "final.youTake");
  return t(hasWon ? "final.wins" : "final.takes", { name: taker.name });
}

/** Pips in a race to some wins, and otherwise points. */
export function tally({ first_to: total }: Stage, { score: n }: Finalist) {
  if (!total)
    return (
      <span class="tally">
        <b>{n}</b> {t("points", { n })}
      </span>
    );
  return (
    <span class="tally" role="img" aria-label={t("final.score", { n, total })}>
      {Array.from({ length: total }, (_, pip) => (
        <i class={classes(pip < n && "won")} />
      ))}
    </span>
  );
}

export const corner = (one: Finalist, score: View, body: View, ahead?: unknown) => (
  <li
    key={one.id}
    class={classes(
      "finalist",
      `colour-${faceOf(one)[1]}`,
      ahead && "ahead",
      correctedTime(one) && "two-times",
    )}
  >
    <div class="finalist-who" style={{ "--fit": String(fit(one.name)) }}>
      {portrait(one)}
      <p>
        {person(one.name)}
        {score}
      </p>
    </div>
    {body}
  </li>
);

export function timeOf(
  { ms = null, corrected_ms }: { ms?: number | null; corrected_ms?: number | null },
  first: boolean,
) {
  const time = correctedTime({ ms, corrected_ms });
  return (
    <p class="finalist-time">
      {icon(first ? "trophy" : "check")}
      <b>{seconds(ms ?? 0, 2)}</b>
      {time && <small>{t("handicap.countsAs", { time })}</small>}
    </p>
  );
}

/** Every finalist's way, merge by merge and in step. */
export function FinalWays({ room, stage, result }: { room: Room; stage: Stage; result: Result }) {
  const { cards } = result;
  const [beat, setBeat] = useState(0);
  const done = beat >= cards.length - 1;
  useEffect(() => {
    const timer = done ? undefined : setTimeout(() => setBeat(beat + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [beat]);
  const taker = takerOf(stage, result);
  // The last points would tell the podium, which the ending reveals.
  const secret = result.last && !stage.first_to;
  const way = (one: Finalist) =>
    one.merges ? (
      <>
        {timeOf(one, one === taker)}
        <div class="finalist-way">
          <Cards cards={cards} merges={one.merges.slice(0, beat)} mood={done && "solved"} />
          {solutionSteps(cards, one.merges, beat)}
        </div>
      </>
    ) : (
      <p class="finalist-none">{!room.is_class && [icon("cross"), t("final.unsolved")]}</p>
    );
  return (
    <ul class={classes("finalists ways-of-final", stage.finalists.length > 2 && "many")}>
      {lineUp(stage).map((one) =>
        corner(one, !secret && tally(stage, one), way(one), one === taker),
      )}
    </ul>
  );
}
