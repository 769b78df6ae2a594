// Pieces that reports on a match, a class and a pupil share.

import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import type { Refusal } from "../net/types.ts";
import type { View } from "../ui/parts.tsx";
import { problem } from "../ui/parts.tsx";
import "./progress.css";

export const heading = (title: string, roomName?: string | null) => (
  <h1>
    <bdi>{title}</bdi>
    {roomName && (
      <>
        {" "}
        <small>
          <bdi>{roomName}</bdi>
        </small>
      </>
    )}
  </h1>
);

export const figureTiles = (tiles: [name: string, value: string | number][]) => (
  <dl class="figures box">
    {tiles.map(([name, value]) => (
      <div>
        <dt>{name}</dt>
        <dd>{value}</dd>
      </div>
    ))}
  </dl>
);

/** Why an answer is not here, if it is not. */
export const awaited = ({ data, refusal }: { data?: unknown; refusal?: Refusal }) =>
  refusal ? problem(explain(refusal)) : !data && <p class="loading">{t("load.waiting")}</p>;

/** A share as a bar, beside the figure that says it. */
export const shareBar = (part: number, whole: number) => (
  <span class="share-bar">
    <i style={{ width: `${(100 * part) / (whole || 1)}%` }} />
  </span>
);

/** A tile for the hands that somebody else's answer ended, if there are any. */
export const beatenTile = (hands: number): [string, number][] =>
  hands ? [[t("outcome.beaten"), hands]] : [];

/** A wide table scrolls sideways by itself, also for a keyboard. */
/** A table that scrolls sideways within the page. */
export const scroller = (label: string, table: View) => (
  <div class="scroller" role="group" tabindex={0} aria-label={label}>
    {table}
  </div>
);
