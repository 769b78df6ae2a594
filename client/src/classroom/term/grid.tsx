// The class as a grid of pupils by week.

import { useEffect, useRef } from "preact/hooks";
import { shortDate, startOf, time, unaided } from "../../lang/formats.ts";
import { t } from "../../lang/i18n.ts";
import type { ClassProgress, PupilProgress, Tally } from "../../net/protocol.ts";
import { scroller, shareBar } from "../../progress/parts.tsx";
import { screenReaderText } from "../../ui/parts.tsx";
import { person } from "../../ui/people.tsx";

/** As many weeks as fit across a printed page. */
const WEEKS_ACROSS = 12;

const TREND_PATHS = {
  improving: "M4 18 19 6m-8 0h8v8",
  stalled: "M3 12h13m-4-5 5 5-5 5m9-11v12",
  away: "M5 12h.01M12 12h.01M19 12h.01",
};
export const TRENDS = Object.keys(TREND_PATHS) as (keyof typeof TREND_PATHS)[];

export const trendMark = (trend: keyof typeof TREND_PATHS) => (
  <svg class={`icon trend-${trend}`} viewBox="0 0 24 24" aria-hidden="true">
    <path d={TREND_PATHS[trend]} />
  </svg>
);

export const pupilLink = ({ id, name }: PupilProgress, onOpen: (id: string) => void) => (
  <button class="pupil-link" onClick={() => onOpen(id)}>
    {person(name)}
  </button>
);

function cell(tally: Tally) {
  const { played, solved, beaten, pace_ms: pace } = tally;
  const beatenTo = beaten > 0 && (
    <small class="beaten">{t("term.grid.beaten", { n: beaten })}</small>
  );
  if (!played) return <td class="muted">{beatenTo || "–"}</td>;
  return (
    <td class={solved * 2 < played ? "under-half" : undefined}>
      <b>{unaided(tally)}</b> <small>{t("term.grid.of", { n: played })}</small>
      {shareBar(solved, played)}
      <small>{time(pace, 0)}</small>
      {beatenTo}
    </td>
  );
}

const table = (
  { weeks, pupils }: ClassProgress,
  onOpen: (id: string) => void,
  from?: number,
  to?: number,
) => (
  <table class="week-grid">
    <thead>
      <tr>
        <th>{t("term.pupil")}</th>
        {weeks.slice(from, to).map((week) => (
          <th>{shortDate(startOf(week))}</th>
        ))}
        <th>{t("term.grid.total")}</th>
      </tr>
    </thead>
    <tbody>
      {pupils.map((pupil) => {
        const { id, trend, total } = pupil;
        const mark = trend &&
          trend !== "steady" && [trendMark(trend), screenReaderText(t(`term.trend.${trend}`))];
        return (
          <tr key={id}>
            <th scope="row">
              <div>
                {pupilLink(pupil, onOpen)}
                {mark}
              </div>
            </th>
            {[...pupil.weeks.slice(from, to), total].map(cell)}
          </tr>
        );
      })}
    </tbody>
  </table>
);

export function WeekGrid({
  progress,
  onOpen,
}: {
  progress: ClassProgress;
  onOpen: (id: string) => void;
}) {
  const { length } = progress.weeks;
  const frame = useRef<HTMLDivElement>(null);
  // The latest weeks are the ones that she came for.
  useEffect(() => {
    const scrolled = frame.current?.firstElementChild;
    scrolled?.scrollTo(scrolled.scrollWidth, 0);
  }, [length]);
  const pages = Math.ceil(length / WEEKS_ACROSS);
  const onPaper = () =>
    Array.from({ length: pages }, (_, page) =>
      table(progress, onOpen, page * WEEKS_ACROSS, (page + 1) * WEEKS_ACROSS),
    );
  return (
    <>
      <p class="muted grid-key">{t("term.grid.key")}</p>
      <div ref={frame} class={pages > 1 ? "unprinted" : undefined}>
        {scroller(t("term.grid"), table(progress, onOpen))}
      </div>
      {pages > 1 && <div class="printed">{onPaper()}</div>}
    </>
  );
}
