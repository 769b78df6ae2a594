// The podium's places are shown in turn, on every screen at the same moment.

import { useEffect } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Finished, Leader } from "../net/protocol.ts";
import type { Room } from "../room/types.ts";
import { until } from "../room/view.ts";
import { useRedraw } from "../ui/redraw.ts";

const PLACE_MS = 2000;
/** What `useReveal` gives before the third place is due. */
export const NONE_YET = 4;

/** @returns Milliseconds. */
export const untilChampion = (room: Room, finished: Finished | null): number =>
  until(room, finished?.reveal_at, performance.now());

/**
 * Draws the component again at each step.
 * @returns The best place that may be shown now: `NONE_YET`, 3, 2, and 1 for all.
 */
export function useReveal(room: Room, finished: Finished | null): number {
  const [left, redraw] = [untilChampion(room, finished), useRedraw()];
  const place = Math.min(NONE_YET, 1 + Math.ceil(left / PLACE_MS));
  useEffect(() => {
    if (place === 1) return;
    const timer = setTimeout(redraw, untilChampion(room, finished) - (place - 2) * PLACE_MS + 1);
    return () => clearTimeout(timer);
  });
  return place;
}

/** Names the next place that somebody has. */
export function whatIsComing(leaders: Leader[], shown: number) {
  const next = Math.max(1, ...leaders.map(({ place }) => place).filter((place) => place < shown));
  return t(next === 3 ? "reveal.third" : next === 2 ? "reveal.second" : "reveal.first");
}
