// One pupil's progress, for a parent or for the pupil. It knows of nobody else.

import { tacticTable } from "../coach/tactic-table.tsx";
import { longDate, startOf, time, unaided } from "../lang/formats.ts";
import { t } from "../lang/i18n.ts";
import type { Need, PupilPage, PupilProgress } from "../net/protocol.ts";
import { icon } from "../ui/icons.tsx";
import { box, type View } from "../ui/parts.tsx";
import { evidence, needItem } from "./need.tsx";
import { paceChart } from "./pace-chart.tsx";
import { beatenTile, figureTiles, shareBar } from "./parts.tsx";

const GRADES = ["easy", "medium", "hard"] as const;

const byGrade = ({ grades }: PupilProgress) => (
  <table class="by-grade">
    <thead>
      <tr>
        <td />
        <th>{t("set.rounds")}</th>
        <th>{t("report.accuracy")}</th>
        <th>{t("typical")}</th>
      </tr>
    </thead>
    <tbody>
      {GRADES.map((grade) => {
        const tally = grades[grade];
        return (
          <tr>
            <th scope="row">{t(`difficulty.${grade}`)}</th>
            <td>{tally.played}</td>
            <td>
              {unaided(tally)}
              {tally.played > 0 && shareBar(tally.solved, tally.played)}
            </td>
            <td>{time(tally.median_ms)}</td>
          </tr>
        );
      })}
    </tbody>
  </table>
);

/**
 * @param action The teacher's. Without it the page speaks to the pupil,
 * who is told what to try, and not how often they missed.
 */
export function pupilPage(
  { weeks, pupil, first_day: firstDay, tactics }: PupilPage,
  action?: (need: Need) => View,
) {
  const { total, needs, trend } = pupil;
  const voice = action ? "pupil" : "own";
  if (!firstDay || !(total.played || total.beaten))
    return <p class="box">{t(`term.${voice}.none`)}</p>;
  const items = needs.map((need) => {
    const tip = t(`tactic.${need.kind}.tip`);
    return needItem(
      need,
      action ? (
        <>
          {evidence(need)}
          <br />
          {tip}
        </>
      ) : (
        tip
      ),
      action?.(need),
    );
  });
  const pace = (
    <>
      {paceChart(weeks, pupil.weeks)}
      <p class="muted">{t(`term.${voice}.pace`)}</p>
    </>
  );
  return (
    <>
      <p class="muted">
        {t("term.period", { from: longDate(startOf(firstDay)), to: longDate(Date.now()) })}
      </p>
      {trend === "improving" && (
        <p class="good-news">
          {icon("trophy")}
          {t(`term.${voice}.improving`)}
        </p>
      )}
      {figureTiles([
        [t("report.played"), total.played],
        [t("report.accuracy"), unaided(total)],
        [t("outcome.helped"), total.helped],
        [t("term.pace.now"), time(total.pace_ms, 0)],
        ...beatenTile(total.beaten),
      ])}
      {total.beaten > 0 && <p class="muted">{t("report.beaten")}</p>}
      {box(t("term.pace.title"), pace)} {box(t("term.grades"), byGrade(pupil))}
      <div class="unprinted">{tacticTable(tactics)}</div>
      {items.length > 0 && box(t(`term.${voice}.needs`), <ul class="needs">{items}</ul>)}
    </>
  );
}
