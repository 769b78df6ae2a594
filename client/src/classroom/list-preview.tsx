// A class list as it would be saved: every row, whether it is a pupil, and how the table is read.

import { listed, t } from "../lang/i18n.ts";
import type { ListColumn, ListPlan, Names, SkipReason } from "../net/protocol.ts";
import { checkField, selectField } from "../ui/forms.tsx";
import { classes } from "../ui/parts.tsx";
import { teamLabel } from "../ui/teams.tsx";

/** A class list that is not saved yet, with what the teacher has chosen for it. */
export type ListDraft = {
  text: string;
  columns?: number[];
  family_first?: boolean;
  two_family_names?: boolean;
  id_columns?: number[];
  /** Whether a row is a pupil, by its key. */
  pupils?: Record<string, boolean>;
  /** For a seat, the key of the row that is that pupil, or null if the teacher said that none is. */
  answers?: Record<string, string | null>;
  teams?: boolean;
};

const MOST_COLUMNS = 4;
const NO_COLUMN = -1;

type Change = (more: Partial<ListDraft>) => void;

export type Mark = (keys: string[], isPupil: boolean) => void;

const titleOf = ({ title }: ListColumn, index: number) =>
  title || t("list.column", { n: index + 1 });

function nameColumns({ columns, chosen }: Names, change: Change) {
  const pick = (index: number, on: boolean) =>
    change({
      columns: on ? [...chosen, index].slice(-MOST_COLUMNS) : chosen.filter((one) => one !== index),
    });
  const fields = columns.map(
    (column, index) =>
      column.example &&
      checkField(
        titleOf(column, index),
        chosen.includes(index),
        (on) => pick(index, on),
        column.example,
      ),
  );
  return (
    <fieldset class="list-columns">
      <legend>{t("list.columns")}</legend>
      {fields}
    </fieldset>
  );
}

function idColumn({ columns, id_columns: [best = NO_COLUMN] }: Names, change: Change) {
  const options: [number, string][] = columns.map((column, index) => [
    index,
    titleOf(column, index),
  ]);
  return selectField(
    t("list.id"),
    best,
    [[NO_COLUMN, t("list.id.none")], ...options.filter(([index]) => columns[index].example)],
    (index) => change({ id_columns: index === NO_COLUMN ? [] : [index] }),
  );
}

/** A choice shows at once, before the server has read the table again. */
export function readingChoices(latest: Names, draft: Partial<ListDraft>, change: Change) {
  const read = {
    ...latest,
    chosen: draft.columns ?? latest.chosen,
    family_first: draft.family_first ?? latest.family_first,
    two_family_names: draft.two_family_names ?? latest.two_family_names,
    id_columns: draft.id_columns ?? latest.id_columns,
  };
  const { columns, chosen, family_first: familyFirst, two_family_names: hasTwo } = read;
  if (!columns.length) return null;
  const isOneCell = familyFirst && chosen.length === 1;
  return (
    <>
      {columns.length > 1 && nameColumns(read, change)}
      {checkField(t("list.familyFirst"), familyFirst, (on) => change({ family_first: on }))}
      {isOneCell &&
        checkField(t("list.twoFamilyNames"), hasTwo, (on) => change({ two_family_names: on }))}
      {columns.length > 1 && idColumn(read, change)}
    </>
  );
}

/** A row of commas or of numbers alone can be nobody. */
const leftOut = ({ skipped }: Names) =>
  skipped.filter(({ text, why }) => why === "excluded" || /[\p{L}\p{So}]/u.test(text));

/** Rows that are left out for these may all be wanted. */
const PEOPLE: SkipReason[] = ["hidden", "other_table", "adult", "left"];

/** A count for each reason, as the rows themselves may be far down. */
function leftOutCounts(read: Names, mark: Mark) {
  const rows = leftOut(read);
  const items = [...new Set(rows.map(({ why }) => why))].map((why) => {
    const keys = rows.flatMap((row) => (row.why === why && row.key) || []);
    const words = t("list.leftOut", { n: keys.length, why: t(`skipped.${why}`) });
    return (
      <li key={why} class="row">
        <span id={`left-out-${why}`}>{words}</span>
        {PEOPLE.includes(why) && (
          <button
            type="button"
            aria-describedby={`left-out-${why}`}
            onClick={() => mark(keys, true)}
          >
            {t("list.addThem", { n: keys.length })}
          </button>
        )}
      </li>
    );
  });
  return items.length > 0 && <ul class="left-out">{items}</ul>;
}

function everyRow(
  { read, plan }: { read: Names; plan: ListPlan },
  marks: Record<string, boolean>,
  teams: string[],
  mark: Mark,
) {
  const pupils = read.names.map(({ line, key, name, group }, index) => {
    const team = teams.indexOf(group ?? "");
    const short = (
      <>
        <bdi>{plan.pupils[index].name}</bdi>
        {team >= 0 && (
          <>
            {" "}
            <small>{teamLabel(team, teams)}</small>
          </>
        )}
      </>
    );
    return { line, key, text: name, beside: short, isPupil: true };
  });
  const others = leftOut(read).map(({ line, key = "", text, why }) => {
    return { line, key, text, beside: <small>{t(`skipped.${why}`)}</small>, isPupil: false };
  });
  return [...pupils, ...others]
    .sort((a, b) => a.line - b.line)
    .map(({ key, text, beside, isPupil }) => (
      <tr key={key} class={classes(isPupil ? "pupil" : "muted")}>
        <th scope="row">{checkField(text, marks[key] ?? isPupil, (on) => mark([key], on))}</th>
        <td>{beside}</td>
      </tr>
    ));
}

export function listPreview(
  preview: { read: Names; plan: ListPlan },
  marks: Record<string, boolean>,
  teams: string[],
  mark: Mark,
) {
  const rows = everyRow(preview, marks, teams, mark);
  const n = preview.plan.pupils.length;
  const title = n ? t("list.preview", { n }) : t("list.empty");
  return (
    <>
      <p role="status">
        <b>{title}</b>
      </p>
      {leftOutCounts(preview.read, mark)}
      {rows.length > 0 && (
        <div class="list-preview" role="group" aria-label={title}>
          <table>
            <thead>
              <tr>
                <th>{t("list.full")}</th>
                <th>{t("list.short")}</th>
              </tr>
            </thead>
            <tbody>{rows}</tbody>
          </table>
        </div>
      )}
    </>
  );
}

/** @param replaces Whether the room has a list already. */
export function comingAndGoing({ pupils, dropped }: ListPlan, replaces: boolean) {
  const added = replaces ? pupils.filter(({ seat }) => !seat).map((one) => one.full_name) : [];
  return (
    <>
      {added.length > 0 && (
        <p class="added">
          <b>{t("list.added")}</b> {listed(added)}
        </p>
      )}
      {dropped.length > 0 && (
        <p class="dropped">
          <b>{t("list.dropped")}</b> {listed(dropped.map(({ name }) => name))}
        </p>
      )}
    </>
  );
}
