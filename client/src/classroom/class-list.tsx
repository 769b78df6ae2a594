// The class list: pasted or from a file, shown as it would be saved, and saved on the teacher's word.

import { useEffect, useRef, useState } from "preact/hooks";
import { missingClasses } from "../console/classes.tsx";
import { listed, t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { sendCommand } from "../net/connection.ts";
import type { ListPlan, Names, ReadName } from "../net/protocol.ts";
import type { Command, Refusal } from "../net/types.ts";
import { command, connectionStatus } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { isRunning } from "../room/view.ts";
import { isTooLong, ListFile, lineProblems, useReading } from "../setup/lists.tsx";
import { tabStorage } from "../state/storage.ts";
import { toast } from "../ui/feedback.tsx";
import { checkField } from "../ui/forms.tsx";
import { Form, problem } from "../ui/parts.tsx";
import {
  comingAndGoing,
  type ListDraft,
  listPreview,
  type Mark,
  readingChoices,
} from "./list-preview.tsx";
import { sameAndApart, samePupilQuestions } from "./same-pupil.tsx";

const LONGEST_TEAM_NAME = 24;

/** As the server counts lines. */
const LINE_END = /\r\n|[\r\n\v\f\x85\u2028\u2029]/;

/** The tab keeps it, through other screens and a reload. */
function useListDraft(code: string) {
  const key = `list.${code}`;
  const [draft, setDraft] = useState(tabStorage.get(key, null as ListDraft | null));
  const keep = (next: ListDraft | null) => {
    tabStorage.set(key, next);
    setDraft(next);
  };
  useEffect(() => () => tabStorage.get(key, null) && toast(t("list.unsaved")), []);
  return [draft, keep] as const;
}

/** What saving these names would do to the room as it is now. */
function usePlan(room: Room, rows: ReadName[] | undefined, answers: ListDraft["answers"] = {}) {
  const [reply, setReply] = useState({
    about: "",
    plan: null as ListPlan | Refusal | null,
  });
  const seats = room.seats.map(({ id, name, listed }) => [id, name, listed]);
  const about = JSON.stringify([rows, answers, seats, connectionStatus()]);
  const latest = useRef(about);
  latest.current = about;
  useEffect(() => {
    if (!rows) return;
    const question: Command = {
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
 * @returns The keys of such rows.
 */
function rowsOfKnownPupils({ read, plan }: { read: Names; plan: ListPlan }): string[] {
  const wordsOf = (text: string) => text.toLowerCase().split(/[\s,;|"]+/);
  const missing = plan.dropped.map(({ name }) => wordsOf(name));
  const hasName = (words: string[]) =>
    missing.some((name) => name.every((word) => words.includes(word)));
  return read.skipped.flatMap(({ key = "", text, why }) =>
    ["title", "unsure"].includes(why) && !/[:：]/.test(text) && hasName(wordsOf(text)) ? key : [],
  );
}

/** A saved name that was read a second time could change, as by losing its `(5A)`. */
function keepingSaved(read: Names, draft: ListDraft | null, saved: string[]): Names {
  if (!draft || draft.columns || draft.family_first !== undefined) return read;
  const lines = draft.text.split(LINE_END).map((line) => line.trim());
  const names = read.names.map((one) => {
    const line = lines[one.line - 1];
    if (line === one.name || !saved.includes(line)) return one;
    const isAlone = !read.names.some((other) => other !== one && other.line === one.line);
    return isAlone ? { ...one, name: line } : one;
  });
  return { ...read, names };
}

const teamNamesOf = (groups: string[]) =>
  groups.map((group) => [...group].slice(0, LONGEST_TEAM_NAME).join("").trim());

const hasTeamsOf = ({ settings }: Room, groups: string[]) =>
  settings.teams === groups.length && String(settings.team_names) === String(teamNamesOf(groups));

async function save(room: Room, { read, plan }: { read: Names; plan: ListPlan }, teams: string[]) {
  const pupils = plan.pupils.map(({ name, full_name, seat, ids }, index) => {
    const team = teams.indexOf(read.names[index].group ?? "");
    return { name, full_name, seat, ids, team: team < 0 ? null : team };
  });
  const enrol: Command = { type: "enrol", pupils };
  if (isTooLong(enrol)) return void toast(t("error.list_too_long"));
  const settings = { teams: teams.length, team_names: teamNamesOf(teams) };
  const needsTeams = teams.length > 0 && !hasTeamsOf(room, teams);
  if (needsTeams && !(await command({ type: "configure", settings }))) return false;
  return command(enrol);
}

export function ClassList({ room }: { room: Room }) {
  const [draft, keep] = useListDraft(room.code);
  const stored = room.seats
    .filter((seat) => seat.listed)
    .map((seat) => seat.full_name ?? seat.name);
  const change = (more: Partial<ListDraft>) => keep({ text: "", ...draft, ...more });

  const { text, columns, family_first, two_family_names, id_columns, answers } = draft ?? {};
  const pupils = draft?.pupils ?? {};
  const choices = { columns, family_first, two_family_names, id_columns, pupils };
  const answer: Names | Refusal | null = useReading(
    text === undefined ? null : { type: "read_names", text, ...choices },
  );
  const read = answer && "names" in answer ? keepingSaved(answer, draft, stored) : null;
  const planned = usePlan(room, read?.names, answers);
  const plan = planned && "pupils" in planned ? planned : null;
  const refusal = [answer, planned].find((one) => one && "code" in one);

  // The last preview stays until the next has come, so that a tap moves neither it nor the focus.
  const latest = useRef<{ read: Names; plan: ListPlan } | null>(null);
  if (read && plan) latest.current = { read, plan };
  else if (!draft || refusal) latest.current = null;
  const preview = latest.current;

  const mark: Mark = (keys, isPupil) =>
    change({ pupils: { ...pupils, ...Object.fromEntries(keys.map((key) => [key, isPupil])) } });
  const known =
    read && plan ? rowsOfKnownPupils({ read, plan }).filter((key) => !(key in pupils)) : [];
  useEffect(() => void (known.length && mark(known, true)), [String(known)]);

  const groups = [...new Set(preview?.read.names.flatMap(({ group }) => group ?? []))].sort();
  const offersTeams = groups.length > 1 && room.traits.teams && !isRunning(room);
  const teams = offersTeams && (draft?.teams ?? hasTeamsOf(room, groups)) ? groups : [];
  const isReady = Boolean(plan) && !known.length;
  const status = useRef<HTMLParagraphElement>(null);
  const submit = async () => {
    if (!(isReady && preview && (await save(room, preview, teams)))) return;
    keep(null);
    // The focus would leave with the button.
    status.current?.focus();
  };
  // The columns that were chosen for one table say nothing of another. A row's key is its own.
  const write = (typed: string) =>
    Math.abs(typed.length - (text ?? "").length) > 1
      ? keep({ text: typed, pupils, answers })
      : change({ text: typed });

  return (
    <Form class="box stack class-list" onSubmit={submit}>
      <h2>{t("list.title")}</h2>
      <p class="muted">{t("list.text")}</p>
      <label class="field">
        <span>{t("list.label")}</span>
        <textarea
          rows={6}
          value={text ?? stored.join("\n")}
          spellcheck={false}
          onInput={(event) => write(event.currentTarget.value)}
        />
      </label>
      <ListFile label={t("list.file")} onText={(text: string) => keep({ text })} />
      {refusal && problem(explain(refusal as Refusal))}
      {preview && (
        <div class="stack" aria-busy={!isReady}>
          {lineProblems(preview.read)} {readingChoices(preview.read, draft ?? {}, change)}
          {offersTeams &&
            checkField(t("list.teams", { groups: listed(groups) }), teams.length > 0, (on) =>
              change({ teams: on }),
            )}
          {listPreview(preview, pupils, teams, mark)}
          {samePupilQuestions(preview, answers ?? {}, (given) => change({ answers: given }))}
          {comingAndGoing(preview.plan, stored.length > 0)}
        </div>
      )}
      {!draft && missingClasses(room)}
      <div class="row">
        {draft && (
          <>
            <button class="primary" disabled={!isReady}>
              {t("list.save")}
            </button>
            <button type="button" onClick={() => keep(null)}>
              {t("list.discard")}
            </button>
          </>
        )}
        <p role="status" class="muted" tabindex={-1} ref={status}>
          {draft && !isReady && !refusal
            ? t("load.waiting")
            : t("list.count", { n: stored.length })}
        </p>
      </div>
    </Form>
  );
}
