// Asks the teacher whether a row of a new list is somebody whom the room knows by another name.

import { t } from "../lang/i18n.js";
import { html } from "../vendor/preact.js";

/** @typedef {NonNullable<ListDraft["answers"]>} Answers */
/** @typedef {{row: ReadName, pupil: PlannedPupil, old: Candidate, isSame: boolean}} Question */

/** The answers as `plan_list` takes them. @param {Answers} answers @param {ReadName[]} rows */
export function sameAndApart(answers, rows) {
  const places = new Map(rows.map(({ key }, index) => [key, index]));
  const given = Object.entries(answers);
  const same = given.flatMap(([seat, key]) =>
    key && places.has(key) ? [[seat, places.get(key)]] : [],
  );
  return {
    same: Object.fromEntries(same),
    apart: given.flatMap(([seat, key]) => (key ? [] : seat)),
  };
}

/** A row is one pupil, so a yes ends any other yes for it. @param {Answers} answers @param {Question} question */
function withYes(answers, { row, old }) {
  const others = Object.entries(answers).filter(([, key]) => key !== row.key);
  return { ...Object.fromEntries(others), [old.seat]: row.key };
}

/** @param {Question} question @param {(isSame: boolean) => void} answer */
function questionRow({ row, pupil, old, isSame }, answer) {
  // Namesakes differ only by the names that they tap, and by their lines.
  const isNamesake = old.full_name.toLowerCase() === pupil.full_name.toLowerCase();
  const before = isNamesake ? `${old.full_name} (${old.name})` : old.full_name;
  const after = isNamesake ? t("lines.line", { line: row.line, text: row.name }) : row.name;
  const id = `same-${old.seat}-${row.key}`;
  return html`<li key=${id}>
    <div class="row" role="group" aria-labelledby=${id}>
      <span id=${id}><bdi>${before}</bdi> → <b><bdi>${after}</bdi></b></span>
      <div class="either">
        <button type="button" aria-pressed=${isSame} onClick=${() => answer(true)}>${t("list.same")}</button>
        <button type="button" aria-pressed=${!isSame} onClick=${() => isSame && answer(false)}>${t("list.notSame")}</button>
      </div>
    </div>
  </li>`;
}

/**
 * @param {{read: Names, plan: ListPlan}} preview @param {Answers} answers
 * @param {(answers: Answers) => void} onAnswers
 */
export function samePupilQuestions({ read, plan }, answers, onAnswers) {
  /** @type {Question[]} */
  const questions = plan.pupils.flatMap((pupil, index) =>
    (pupil.maybe ?? []).map((old) => {
      return { row: read.names[index], pupil, old, isSame: pupil.seat === old.seat };
    }),
  );
  if (!questions.length) return null;
  const rows = questions.map((question) =>
    questionRow(question, (isSame) =>
      onAnswers(isSame ? withYes(answers, question) : { ...answers, [question.old.seat]: null }),
    ),
  );
  const hasNoRival = (/** @type {Question} */ { old, pupil }) =>
    pupil.maybe?.length === 1 && questions.filter((one) => one.old.seat === old.seat).length === 1;
  const open = questions.filter((question) => !question.isSame && hasNoRival(question));
  const isAll = open.length > 2 && questions.every((one) => one.isSame || open.includes(one));
  return html`<section class="box stack">
    <h3>${t("list.renamed")}</h3>
    <p class="muted">${t("list.renamed.text")}</p>
    <ul class="renamed">${rows}</ul>
    ${isAll && html`<button type="button" onClick=${() => onAnswers(open.reduce(withYes, answers))}>${t("list.allSame")}</button>`}
  </section>`;
}
