// How a player has grown since their earlier sprints. Only good news is told, and only if it is true.

import { seconds, t } from "../lang/i18n.ts";
import type { OwnRun } from "../net/protocol.ts";

/** A pace is an estimate, so a smaller gain than this may be chance. */
const QUICKER = 0.9;

function scoreNews(score: number, { best_score: best, last_score: last, kept }: OwnRun) {
  if (!score || !kept) return null;
  if (!best) return t("run.toBeat");
  if (score > best) return t("run.newBest", { n: best });
  if (score === best) return t("run.sameBest");
  return last !== null && score > last ? t("run.better", { n: score - last }) : null;
}

function paceNews({ pace_before_ms: before, pace_ms: now }: OwnRun) {
  if (!before || !now || now > before * QUICKER || before - now < 1000) return null;
  return t("run.quicker", { now: seconds(now, 0), before: seconds(before, 0) });
}

export const growth = (score: number, run: OwnRun): string[] =>
  [scoreNews(score, run), paceNews(run)].flatMap((line) => line ?? []);
