// The race within a hand, for the host and watchers: who has solved it, and who is how near.

import { useEffect, useRef } from "preact/hooks";
import { seconds, t } from "../lang/i18n.ts";
import type { Rival, Solver, Track } from "../net/protocol.ts";
import { correctedTime } from "../race/handicap-notes.tsx";
import type { Room } from "../room/types.ts";
import { icon } from "../ui/icons.tsx";
import { classes, screenReaderText, type View } from "../ui/parts.tsx";
import { person, portrait } from "../ui/people.tsx";
import "./track.css";

/** With more players than lanes, these go to the solvers before any goes to a chaser. */
const [LANES, FOR_SOLVERS] = [7, 4];
const SLIDE = { duration: 450, easing: "ease-in-out" };

/**
 * Rows that have changed places slide there.
 * @returns The list's ref.
 */
function useSlides() {
  const list = useRef<HTMLOListElement>(null);
  const tops = useRef(new WeakMap<Element, number>()).current;
  useEffect(() => {
    if (!list.current || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const slide = () => {
      for (const row of list.current?.querySelectorAll("li") ?? []) {
        const moved = (tops.get(row) ?? row.offsetTop) - row.offsetTop;
        tops.set(row, row.offsetTop);
        if (moved) row.animate({ transform: [`translateY(${moved}px)`, "none"] }, SLIDE);
      }
    };
    // An effect of each redraw would come after the new order had been painted.
    const observer = new MutationObserver(slide);
    observer.observe(list.current, { childList: true });
    slide();
    return () => observer.disconnect();
  }, []);
  return list;
}

const smallCards = (left: number, dealt: number) => (
  <span class="race-cards" role="img" aria-label={t("hand.cardsLeft", { n: left })}>
    {Array.from({ length: dealt }, (_, index) => (
      <i class={classes(index >= left && "used")} />
    ))}
  </span>
);

/** Under the handicap the order goes by the corrected time. */
function landedLane(solver: Solver, index: number) {
  const time = correctedTime(solver);
  return (
    <li key={solver.id} class={`landed rank-${index + 1}`}>
      <b class="race-rank">{index + 1}</b>
      {portrait(solver)}
      {person(solver.name)}
      <b class="race-time">
        {seconds(solver.ms)}
        {time && (
          <small role="img" aria-label={t("handicap.countsAs", { time })}>
            {icon("timer")}
            {time}
          </small>
        )}
      </b>
    </li>
  );
}

const chaserLane = (chaser: Rival, dealt: number) => (
  <li
    key={chaser.id}
    class="chasing"
    style={{ "--gone": String((dealt - chaser.left) / (dealt - 1)) }}
  >
    {portrait(chaser)}
    {person(chaser.name)}
    {smallCards(chaser.left, dealt)}
  </li>
);

const otherSolvers = (known: Solver[], n: number) => (
  <li key="others" class="race-others">
    {icon("check")}
    <span>
      {known.map((solver) => (
        <span key={solver.id}>{portrait(solver)}</span>
      ))}
    </span>
    <b>{t("race.more", { n })}</b>
  </li>
);

/** Everybody, from those with all their cards to those who are done. */
function crowdByCards({ by_cards: counts, solved }: Track) {
  const everybody = counts.reduce((sum, n) => sum + n, solved);
  const column = (n: number, label: View) => (
    <li style={{ "--share": String(n / (everybody || 1)) }}>
      <b>{n}</b>
      {label}
    </li>
  );
  // One card that is not the target is a rare place to be, so it has a column only when it is used.
  const racing = counts.map(
    (n, index) => (index > 0 || n > 0) && column(n, smallCards(index + 1, index + 1)),
  );
  return (
    <ul class="race-crowd" aria-label={t("race.byCards")}>
      {racing.reverse()}
      {column(
        solved,
        <>
          {icon("check")}
          {screenReaderText(t("race.solved"))}
        </>,
      )}
    </ul>
  );
}

/** It fills the height that it is given. */
export function RaceTrack({ room }: { room: Room }) {
  const [track, list] = [room.track, useSlides()];
  const { landed = [], chasers = [], solved = 0, by_cards: counts = [] } = track ?? {};
  const everybody = counts.reduce((sum, n) => sum + n, solved);
  const crowded = everybody > LANES;
  const named = landed.slice(
    0,
    crowded ? Math.max(FOR_SOLVERS, LANES - 1 - chasers.length) : LANES,
  );
  const others = named.length && solved - named.length;
  const lanes = [
    ...named.map(landedLane),
    ...(others ? [otherSolvers(landed.slice(named.length), others)] : []),
    ...chasers.map((chaser) => chaserLane(chaser, counts.length)),
  ].slice(0, LANES);
  return (
    <div
      class={classes("race-track", everybody <= FOR_SOLVERS && "few", !lanes.length && "nameless")}
    >
      <ol class="race-lanes" ref={list} aria-label={t("hand.rivals")}>
        {lanes}
      </ol>
      {track && (crowded || room.is_class || room.settings.hide_ranking) && crowdByCards(track)}
    </div>
  );
}
