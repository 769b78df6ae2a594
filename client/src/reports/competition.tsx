// A competition on paper: its draw beforehand, and its results by division and by class.

import { longDate } from "../lang/formats.ts";
import { t } from "../lang/i18n.ts";
import { stageName } from "../modes/tables/wording.ts";
import type {
  DivisionDraw,
  MatchReport,
  PlayerReport,
  Programme,
  Reached,
} from "../net/protocol.ts";
import { scroller } from "../progress/parts.tsx";
import type { Room } from "../room/types.ts";
import { plannedSteps } from "../setup/programme.tsx";
import type { View } from "../ui/parts.tsx";
import { person } from "../ui/people.tsx";
import "./competition.css";

/** Among more than this, pupils need an index to find their names. */
const FEW_TABLES = 6;

export const divisionsIn = (report: MatchReport) => [report, ...(report.other_divisions ?? [])];

const page = (titles: (string | null | undefined)[], note: View, body: View) => (
  <section class="competition-page stack">
    <h2>
      <bdi>{titles.filter(Boolean).join(" · ")}</bdi>
    </h2>
    {note}
    {body}
  </section>
);

/** It goes on a notice board, so it has the short names. */
export function drawPages({ seats, settings }: Room, programme: Programme) {
  const byId = new Map(seats.map((seat) => [seat.id, seat]));
  const pupil = (id: string) => {
    const { name = "", class_name: from = "" } = byId.get(id) ?? {};
    return (
      <li>
        {person(name)} <bdi class="muted">{!name.includes(`(${from})`) && from}</bdi>
      </li>
    );
  };
  const index = ({ tables, first_table: first }: DivisionDraw) => {
    const rows = tables.flatMap((table, at) =>
      table.map((id) => ({ name: byId.get(id)?.name ?? "", number: first + at + 1 })),
    );
    rows.sort((a, b) => a.name.localeCompare(b.name));
    return (
      <ul class="draw-index">
        {rows.map(({ name, number }) => (
          <li>
            {person(name)} <b>{t("table.number", { number })}</b>
          </li>
        ))}
      </ul>
    );
  };
  const tables = ({ tables, first_table: first }: DivisionDraw) => (
    <div class="drawn-tables">
      {tables.map((table, at) => (
        <div>
          <h3>{t("table.number", { number: first + at + 1 })}</h3>
          <ul>{table.map(pupil)}</ul>
        </div>
      ))}
    </div>
  );
  return programme.divisions.map((division) =>
    page([settings.title, division.name, t("stage.draw")], plannedSteps(programme, division), [
      tables(division),
      division.tables.length > FEW_TABLES && index(division),
    ]),
  );
}

/** The stage, with its points. */
export function reachedText({ stage, points, play_off_place: place, has_prize: prize }: Reached) {
  const facts = [
    stage ? `${stageName(stage)}: ${points} ${t("points", { n: points })}` : t("stage.late"),
    place && t("stage.playOff.place", { place }),
    prize && t("knockout.prize"),
  ];
  return facts.filter(Boolean).join(" · ");
}

type Row = PlayerReport & { division: string };

function results(label: string, rows: Row[], column: "class_name" | "division") {
  const hasColumn = rows.some((row) => row[column]);
  const table = (
    <table>
      <thead>
        <tr>
          <th>{t("report.player")}</th>
          <th>{t("report.place")}</th>
          {hasColumn && <th>{t(column === "division" ? "cup.division" : "stage.class")}</th>}
          <th>{t("stage.reached")}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            <th scope="row">{person(row.name)}</th>
            <td>{row.score ? row.place : "–"}</td>
            {hasColumn && (
              <td>
                <bdi>{row[column]}</bdi>
              </td>
            )}
            <td>{row.reached && reachedText(row.reached)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
  return scroller(label, table);
}

/** A page for each division, and then one for each class to take back with it. */
export function resultPages(report: MatchReport) {
  const date = <p class="muted">{longDate(report.started_at)}</p>;
  const rowsOf = ({ players, division = "" }: MatchReport): Row[] =>
    players.filter(({ stayed }) => stayed).map((player) => ({ ...player, division }));
  const all = divisionsIn(report).flatMap(rowsOf);
  const classes = [...new Set(all.flatMap((row) => row.class_name || []))];
  classes.sort((a, b) => a.localeCompare(b, undefined, { numeric: true }));
  const title = t("stage.results");
  const ofDivision = (one: MatchReport) =>
    page(
      [report.title, one.division, title],
      date,
      results(`${one.division} ${title}`, rowsOf(one), "class_name"),
    );
  const ofClass = (name: string) => {
    const label = t("stage.resultsOf", { name });
    const own = all.filter((row) => row.class_name === name);
    return page([report.title, label], date, results(label, own, "division"));
  };
  return [...divisionsIn(report).map(ofDivision), ...classes.map(ofClass)];
}
