// What a sprint came to: for one player against their own past, and for the room together.

import { seconds, t } from "../lang/i18n.ts";
import type { Finished, OwnFinish, OwnRun } from "../net/protocol.ts";
import { icon } from "../ui/icons.tsx";
import { growth } from "./growth.ts";

export function runSummary({ score }: OwnFinish, run: OwnRun) {
  const figures = [
    [t("report.points"), score],
    run.best_score ? [t("run.best"), Math.max(score, run.best_score)] : null,
    run.best_ms === null ? null : [t("run.fastest"), seconds(run.best_ms)],
  ].flatMap((pair) =>
    pair ? (
      <div>
        <dt>{pair[0]}</dt>
        <dd>{pair[1]}</dd>
      </div>
    ) : (
      []
    ),
  );
  const news = growth(score, run);
  // A box that held only a nought would encourage nobody.
  if (!score && !run.best_score && !news.length) return null;
  return (
    <section class="box stack run-summary">
      <h2>{t("run.title")}</h2>
      <dl>{figures}</dl>
      {news.map((line) => (
        <p>{line}</p>
      ))}
    </section>
  );
}

/** A goal that was missed goes unmentioned. */
export function goalNote({ goal, traits }: Finished) {
  if (!goal?.solved || !traits.ranked) return null;
  const reached = goal.solved >= goal.hands && (
    <>
      <b>
        {icon("flag")}
        {t("goal.reached")}
      </b>{" "}
    </>
  );
  return (
    <p class="goal-note">
      {reached} {t("goal.total", { n: goal.solved })}
    </p>
  );
}
