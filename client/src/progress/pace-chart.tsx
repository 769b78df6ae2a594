// A pupil's pace, week by week. Faster is up, as everybody takes a rising line for good news.

import { shortDate, startOf } from "../lang/formats.ts";
import { seconds, t } from "../lang/i18n.ts";
import type { Tally } from "../net/protocol.ts";

const STEPS_MS = [1, 2, 5, 10, 20, 50, 100, 200, 500].map((step) => step * 1000);
const MOST_STEPS = 4;
/** A narrower scale would make a wobble look like a leap. */
const LEAST_SPAN = 0.4;

/** Round times that enclose all of these, fastest first. */
function scaleFor(times: number[]) {
  const slowest = Math.max(...times);
  const fastest = Math.min(...times, slowest * (1 - LEAST_SPAN));
  const step = STEPS_MS.find((ms) => slowest - fastest <= ms * MOST_STEPS) ?? Math.ceil(slowest);
  const [first, last] = [Math.floor(fastest / step), Math.floor(slowest / step) + 1];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/** Places are in percent, with no viewBox, so that the type keeps its size at any width. */
const along = (value: number, from: number, to: number) =>
  `${from === to ? 50 : (100 * (value - from)) / (to - from)}%`;

/** @param tallies One for each week. */
export function paceChart(weeks: string[], tallies: Pick<Tally, "pace_ms">[]) {
  const points = tallies.flatMap(({ pace_ms: ms }, index) =>
    ms === null ? [] : { at: startOf(weeks[index]), ms },
  );
  if (!points.length) return <p class="muted">{t("term.pace.none")}</p>;
  const [first, last] = [points[0], points[points.length - 1]];
  const ends = [...new Set([first, last])];
  const scale = scaleFor(points.map(({ ms }) => ms));
  const x = (at: number) => along(at, first.at, last.at);
  const y = (ms: number) => along(ms, scale[0], scale[scale.length - 1]);
  const middle = points.find(
    ({ at }) => Math.abs((at - first.at) / (last.at - first.at) - 0.5) < 0.05,
  );
  const said = points.map(({ at, ms }) => `${shortDate(at)}: ${seconds(ms, 0)}`).join("; ");

  return (
    <>
      <p class="pace-up" aria-hidden="true">
        ↑ {t("term.pace.faster")}
      </p>
      <div class="pace-chart" role="img" aria-label={said}>
        <svg aria-hidden="true">
          {scale.map((ms) => (
            <>
              <line class="rule" x1="0" x2="100%" y1={y(ms)} y2={y(ms)} />
              <text y={y(ms)} dx="-1.5em" dy="0.35em" text-anchor="end">
                {seconds(ms, 0)}
              </text>
            </>
          ))}
          {[...ends, ...(middle ? [middle] : [])].map(({ at }) => (
            <text x={x(at)} y="100%" dy="1.6em">
              {shortDate(at)}
            </text>
          ))}
          {points.slice(1).map(({ at, ms }, index) => {
            const before = points[index];
            return <line x1={x(before.at)} y1={y(before.ms)} x2={x(at)} y2={y(ms)} />;
          })}
          {points.map(({ at, ms }) => (
            <circle cx={x(at)} cy={y(ms)} r={points.length > 20 ? 2.5 : 4.5} />
          ))}
          {ends.map(({ at, ms }) => (
            <text
              class="end"
              x={x(at)}
              y={y(ms)}
              dy="-0.8em"
              text-anchor={at === last.at ? undefined : "start"}
            >
              {seconds(ms, 0)}
            </text>
          ))}
        </svg>
      </div>
    </>
  );
}
