// A class list as it would be saved: every row, whether it is a pupil, and how the table is read.

import { listed, t } from "../lang/i18n.js";
import { checkField, selectField } from "../ui/forms.js";
import { classes, teamLabel } from "../ui/parts.js";
import { html } from "../vendor/preact.js";

const MOST_COLUMNS = 4;
const NO_COLUMN = -1;

/** @typedef {(more: Partial<ListDraft>) => void} Change */
/** @typedef {(keys: string[], isPupil: boolean) => void} Mark */

/** @param {ListColumn} column @param {number} index */
const titleOf = ({ title }, index) => title || t("list.column", { n: index + 1 });

/** @param {Names} read @param {Change} change */
function nameColumns({ columns, chosen }, change) {
  const pick = (/** @type {number} */ index, /** @type {boolean} */ on) =>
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
  return html`<fieldset class="list-columns"><legend>${t("list.columns")}</legend>${fields}</fieldset>`;
}

/** @param {Names} read @param {Change} change */
function idColumn({ columns, id_columns: [best = NO_COLUMN] }, change) {
  /** @type {[number, string][]} */
  const options = columns.map((column, index) => [index, titleOf(column, index)]);
  return selectField(
    t("list.id"),
    best,
    [[NO_COLUMN, t("list.id.none")], ...options.filter(([index]) => columns[index].example)],
    (index) => change({ id_columns: index === NO_COLUMN ? [] : [index] }),
  );
}

/**
 * A choice shows at once, before the server has read the table again.
 * @param {Names} latest @param {Partial<ListDraft>} draft @param {Change} change
 */
export function readingChoices(latest, draft, change) {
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
  return html`${columns.length > 1 && nameColumns(read, change)}
    ${checkField(t("list.familyFirst"), familyFirst, (on) => change({ family_first: on }))}
    ${isOneCell && checkField(t("list.twoFamilyNames"), hasTwo, (on) => change({ two_family_names: on }))}
    ${columns.length > 1 && idColumn(read, change)}`;
}

/** A row of commas or of numbers alone can be nobody. @param {Names} read */
const leftOut = ({ skipped }) =>
  skipped.filter(({ text, why }) => why === "excluded" || /[\p{L}\p{So}]/u.test(text));

/** @type {SkipReason[]} Rows that are left out for these may all be wanted. */
const PEOPLE = ["hidden", "other_table", "adult", "left"];

/** A count for each reason, as the rows themselves may be far down. @param {Names} read @param {Mark} mark */
function leftOutCounts(read, mark) {
  const rows = leftOut(read);
  const items = [...new Set(rows.map(({ why }) => why))].map((why) => {
    const keys = rows.flatMap((row) => (row.why === why && row.key) || []);
    const words = t("list.leftOut", { n: keys.length, why: t(`skipped.${why}`) });
    return html`<li key=${why} class="row">
      <span id="left-out-${why}">${words}</span>
      ${
        PEOPLE.includes(why) &&
        html`<button type="button" aria-describedby="left-out-${why}" onClick=${() => mark(keys, true)}>
          ${t("list.addThem", { n: keys.length })}
        </button>`
      }
    </li>`;
  });
  return items.length > 0 && html`<ul class="left-out">${items}</ul>`;
}

/**
 * @param {{read: Names, plan: ListPlan}} preview @param {Record<string, boolean>} marks
 * @param {string[]} teams @param {Mark} mark
 */
function everyRow({ read, plan }, marks, teams, mark) {
  const pupils = read.names.map(({ line, key, name, group }, index) => {
    const team = teams.indexOf(group ?? "");
    const short = html`<bdi>${plan.pupils[index].name}</bdi>${team >= 0 && html` <small>${teamLabel(team, teams)}</small>`}`;
    return { line, key, text: name, beside: short, isPupil: true };
  });
  const others = leftOut(read).map(({ line, key = "", text, why }) => {
    return { line, key, text, beside: html`<small>${t(`skipped.${why}`)}</small>`, isPupil: false };
  });
  return [...pupils, ...others]
    .sort((a, b) => a.line - b.line)
    .map(
      ({ key, text, beside, isPupil }) =>
        html`<tr key=${key} class=${classes(isPupil ? "pupil" : "muted")}>
          <th scope="row">${checkField(text, marks[key] ?? isPupil, (on) => mark([key], on))}</th>
          <td>${beside}</td>
        </tr>`,
    );
}

/**
 * @param {{read: Names, plan: ListPlan}} preview @param {Record<string, boolean>} marks
 * @param {string[]} teams @param {Mark} mark
 */
export function listPreview(preview, marks, teams, mark) {
  const rows = everyRow(preview, marks, teams, mark);
  const n = preview.plan.pupils.length;
  const title = n ? t("list.preview", { n }) : t("list.empty");
  return html`<p role="status"><b>${title}</b></p>
    ${leftOutCounts(preview.read, mark)}
    ${
      rows.length > 0 &&
      html`<div class="list-preview" role="group" aria-label=${title}>
        <table>
          <thead><tr><th>${t("list.full")}</th><th>${t("list.short")}</th></tr></thead>
          <tbody>${rows}</tbody>
        </table>
      </div>`
    }`;
}

/** @param {ListPlan} plan @param {boolean} replaces Whether the room has a list already. */
export function comingAndGoing({ pupils, dropped }, replaces) {
  const added = replaces ? pupils.filter(({ seat }) => !seat).map((one) => one.full_name) : [];
  return html`${added.length > 0 && html`<p class="added"><b>${t("list.added")}</b> ${listed(added)}</p>`}
    ${
      dropped.length > 0 &&
      html`<p class="dropped"><b>${t("list.dropped")}</b> ${listed(dropped.map(({ name }) => name))}</p>`
    }`;
}
