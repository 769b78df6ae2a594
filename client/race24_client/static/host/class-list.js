// The class list: pasted or from a file, shown as it would be saved, and saved on the teacher's word.

import { explain, listed, t } from "../lang/i18n.js";
import { sendCommand } from "../net/connection.js";
import { command } from "../room/commands.js";
import { isRunning } from "../room/view.js";
import { tabStorage } from "../state/storage.js";
import { state } from "../state/store.js";
import { toast } from "../ui/feedback.js";
import { checkField } from "../ui/forms.js";
import { Form, problem } from "../ui/parts.js";
import { html, useEffect, useRef, useState } from "../vendor/preact.js";
import { comingAndGoing, listPreview, readingChoices } from "./list-preview.js";
import { isTooLong, ListFile, lineProblems, useReading } from "./lists.js";
import { sameAndApart, samePupilQuestions } from "./same-pupil.js";

const LONGEST_TEAM_NAME = 24;

/** The tab keeps it, through other screens and a reload. @param {string} code */
function useListDraft(code) {
  const key = `list.${code}`;
  const [draft, setDraft] = useState(tabStorage.get(key, /** @type {ListDraft | null} */ (null)));
  const keep = (/** @type {ListDraft | null} */ next) => {
    tabStorage.set(key, next);
    setDraft(next);
  };
  useEffect(() => () => tabStorage.get(key, null) && toast(t("list.unsaved")), []);
  return /** @type {const} */ ([draft, keep]);
}

/**
 * What saving these names would do to the room as it is now.
 * @param {Room} room @param {ReadName[] | undefined} rows @param {ListDraft["answers"]} answers
 */
function usePlan(room, rows, answers = {}) {
  const [reply, setReply] = useState({
    about: "",
    plan: /** @type {ListPlan | Refusal | null} */ (null),
  });
  const seats = room.seats.map(({ id, name, listed }) => [id, name, listed]);
  const about = JSON.stringify([rows, answers, seats, state.connection]);
  const latest = useRef(about);
  latest.current = about;
  useEffect(() => {
    if (!rows) return;
    /** @type {Command} */
    const question = {
      type: "plan_list",
      names: rows.map(({ name }) => name),
      details: rows.map(({ family, ids }) => ({ family, ids })),
      ...sameAndApart(answers, rows),
    };
    if (isTooLong(question)) return setReply({ about, plan: { code: "list_too_long" } });
    sendCommand(question).then((answer) => {
      if (latest.current !== about) return;
      setReply({ about, plan: answer.ok ? (answer.plan ?? null) : answer.refusal });
    });
  }, [about]);
  return reply.about === about ? reply.plan : null;
}

/**
 * The reader may take a pupil's row for a title every week. The teacher need say so only once.
 * @param {{read: Names, plan: ListPlan}} preview @returns {string[]} The keys of such rows.
 */
function rowsOfKnownPupils({ read, plan }) {
  const wordsOf = (/** @type {string} */ text) => text.toLowerCase().split(/[\s,;|"]+/);
  const missing = plan.dropped.map(({ name }) => wordsOf(name));
  const hasName = (/** @type {string[]} */ words) =>
    missing.some((name) => name.every((word) => words.includes(word)));
  return read.skipped.flatMap(({ key = "", text, why }) =>
    ["title", "unsure"].includes(why) && !/[:：]/.test(text) && hasName(wordsOf(text)) ? key : [],
  );
}

/** @param {string[]} groups */
const teamNamesOf = (groups) =>
  groups.map((group) => [...group].slice(0, LONGEST_TEAM_NAME).join("").trim());

/** @param {Room} room @param {string[]} groups */
const hasTeamsOf = ({ settings }, groups) =>
  settings.teams === groups.length && String(settings.team_names) === String(teamNamesOf(groups));

/** @param {Room} room @param {{read: Names, plan: ListPlan}} preview @param {string[]} teams */
async function save(room, { read, plan }, teams) {
  const pupils = plan.pupils.map(({ name, full_name, seat, ids }, index) => {
    const team = teams.indexOf(read.names[index].group ?? "");
    return { name, full_name, seat, ids, team: team < 0 ? null : team };
  });
  /** @type {Command} */
  const enrol = { type: "enrol", pupils };
  if (isTooLong(enrol)) return void toast(t("error.list_too_long"));
  const settings = { teams: teams.length, team_names: teamNamesOf(teams) };
  const needsTeams = teams.length > 0 && !hasTeamsOf(room, teams);
  if (needsTeams && !(await command({ type: "configure", settings }))) return false;
  return command(enrol);
}

/** @param {{room: Room}} props */
export function ClassList({ room }) {
  const [draft, keep] = useListDraft(room.code);
  const stored = room.seats
    .filter((seat) => seat.listed)
    .map((seat) => seat.full_name ?? seat.name);
  const change = (/** @type {Partial<ListDraft>} */ more) => keep({ text: "", ...draft, ...more });

  const { text, columns, family_first, two_family_names, id_columns, answers } = draft ?? {};
  const pupils = draft?.pupils ?? {};
  const choices = { columns, family_first, two_family_names, id_columns, pupils };
  /** @type {Names | Refusal | null} */
  const answer = useReading(text === undefined ? null : { type: "read_names", text, ...choices });
  const read = answer && "names" in answer ? answer : null;
  const planned = usePlan(room, read?.names, answers);
  const plan = planned && "pupils" in planned ? planned : null;
  const refusal = [answer, planned].find((one) => one && "code" in one);

  // The last preview stays until the next has come, so that a tap moves neither it nor the focus.
  const latest = useRef(/** @type {{read: Names, plan: ListPlan} | null} */ (null));
  if (read && plan) latest.current = { read, plan };
  else if (!draft || refusal) latest.current = null;
  const preview = latest.current;

  /** @type {import("./list-preview.js").Mark} */
  const mark = (keys, isPupil) =>
    change({ pupils: { ...pupils, ...Object.fromEntries(keys.map((key) => [key, isPupil])) } });
  const known =
    read && plan ? rowsOfKnownPupils({ read, plan }).filter((key) => !(key in pupils)) : [];
  useEffect(() => void (known.length && mark(known, true)), [String(known)]);

  const groups = [...new Set(preview?.read.names.flatMap(({ group }) => group ?? []))].sort();
  const offersTeams = groups.length > 1 && room.traits.teams && !isRunning(room);
  const teams = offersTeams && (draft?.teams ?? hasTeamsOf(room, groups)) ? groups : [];
  const isReady = Boolean(plan) && !known.length;
  const status = useRef(/** @type {HTMLElement | null} */ (null));
  const submit = async () => {
    if (!(isReady && preview && (await save(room, preview, teams)))) return;
    keep(null);
    // The focus would leave with the button.
    status.current?.focus();
  };
  // The columns that were chosen for one table say nothing of another. A row's key is its own.
  const write = (/** @type {string} */ typed) =>
    Math.abs(typed.length - (text ?? "").length) > 1
      ? keep({ text: typed, pupils, answers })
      : change({ text: typed });

  return html`<${Form} class="box stack class-list" onSubmit=${submit}>
    <h2>${t("list.title")}</h2>
    <p class="muted">${t("list.text")}</p>
    <label class="field">
      <span>${t("list.label")}</span>
      <textarea rows="6" value=${text ?? stored.join("\n")} spellcheck=${false}
        onInput=${(/** @type {FieldEvent} */ event) => write(event.currentTarget.value)} />
    </label>
    <${ListFile} label=${t("list.file")} onText=${(/** @type {string} */ text) => keep({ text })} />
    ${refusal && problem(explain(/** @type {Refusal} */ (refusal)))}
    ${
      preview &&
      html`<div class="stack" aria-busy=${!isReady}>
        ${lineProblems(preview.read)} ${readingChoices(preview.read, draft ?? {}, change)}
        ${offersTeams && checkField(t("list.teams", { groups: listed(groups) }), teams.length > 0, (on) => change({ teams: on }))}
        ${listPreview(preview, pupils, teams, mark)}
        ${samePupilQuestions(preview, answers ?? {}, (given) => change({ answers: given }))}
        ${comingAndGoing(preview.plan, stored.length > 0)}
      </div>`
    }
    <div class="row">
      ${
        draft &&
        html`<button class="primary" disabled=${!isReady}>${t("list.save")}</button>
          <button type="button" onClick=${() => keep(null)}>${t("list.discard")}</button>`
      }
      <p role="status" class="muted" tabindex="-1" ref=${status}>
        ${draft && !isReady && !refusal ? t("load.waiting") : t("list.count", { n: stored.length })}
      </p>
    </div>
  <//>`;
}
