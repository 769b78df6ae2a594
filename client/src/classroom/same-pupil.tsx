// Asks the teacher whether a row of a new list is somebody whom the room knows by another name.

import { t } from "../lang/i18n.ts";
import type { Candidate, ListPlan, Names, PlannedPupil, ReadName } from "../net/protocol.ts";
import type { ListDraft } from "./list-preview.tsx";

type Answers = NonNullable<ListDraft["answers"]>;

type Question = { row: ReadName; pupil: PlannedPupil; old: Candidate; isSame: boolean };

/** The answers as `plan_list` takes them. */
export function sameAndApart(answers: Answers, rows: ReadName[]) {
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

/** A row is one pupil, so a yes ends any other yes for it. */
function withYes(answers: Answers, { row, old }: Question) {
  const others = Object.entries(answers).filter(([, key]) => key !== row.key);
  return { ...Object.fromEntries(others), [old.seat]: row.key };
}

function questionRow({ row, pupil, old, isSame }: Question, answer: (isSame: boolean) => void) {
  // Namesakes differ only by the names that they tap, and by their lines.
  const isNamesake = old.full_name.toLowerCase() === pupil.full_name.toLowerCase();
  const before = isNamesake ? `${old.full_name} (${old.name})` : old.full_name;
  const after = isNamesake ? t("lines.line", { line: row.line, text: row.name }) : row.name;
  const id = `same-${old.seat}-${row.key}`;
  return (
    <li key={id}>
      <div class="row" role="group" aria-labelledby={id}>
        <span id={id}>
          <bdi>{before}</bdi> →{" "}
          <b>
            <bdi>{after}</bdi>
          </b>
        </span>
        <div class="either">
          <button type="button" aria-pressed={isSame} onClick={() => answer(true)}>
            {t("list.same")}
          </button>
          <button type="button" aria-pressed={!isSame} onClick={() => isSame && answer(false)}>
            {t("list.notSame")}
          </button>
        </div>
      </div>
    </li>
  );
}

export function samePupilQuestions(
  { read, plan }: { read: Names; plan: ListPlan },
  answers: Answers,
  onAnswers: (answers: Answers) => void,
) {
  const questions: Question[] = plan.pupils.flatMap((pupil, index) =>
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
  const hasNoRival = ({ old, pupil }: Question) =>
    pupil.maybe?.length === 1 && questions.filter((one) => one.old.seat === old.seat).length === 1;
  const open = questions.filter((question) => !question.isSame && hasNoRival(question));
  const isAll = open.length > 2 && questions.every((one) => one.isSame || open.includes(one));
  return (
    <section class="box stack">
      <h3>{t("list.renamed")}</h3>
      <p class="muted">{t("list.renamed.text")}</p>
      <ul class="renamed">{rows}</ul>
      {isAll && (
        <button type="button" onClick={() => onAnswers(open.reduce(withYes, answers))}>
          {t("list.allSame")}
        </button>
      )}
    </section>
  );
}
