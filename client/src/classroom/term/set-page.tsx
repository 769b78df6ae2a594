// One set: who has done what, its date, and its worksheet.

import { useState } from "preact/hooks";
import { sheetPages } from "../../board/sheet.tsx";
import { movedInHomework } from "../../console/claims.tsx";
import { t } from "../../lang/i18n.ts";
import type { ReportedAttempt, SetPupil, SetReport, SetSummary } from "../../net/protocol.ts";
import { awaited, heading, scroller } from "../../progress/parts.tsx";
import { useRecords } from "../../progress/records.ts";
import { Printout } from "../../reports/printout.tsx";
import { command } from "../../room/commands.ts";
import type { Room } from "../../room/types.ts";
import { baseAddress } from "../../state/server.ts";
import { CopyButton } from "../../ui/copy.tsx";
import { toast } from "../../ui/feedback.tsx";
import { Confirm, selectField } from "../../ui/forms.tsx";
import { icon } from "../../ui/icons.tsx";
import { box, Form } from "../../ui/parts.tsx";
import { person } from "../../ui/people.tsx";
import { useTicks } from "../../ui/redraw.ts";
import { aWeekOn, dayOf, endOf } from "./days.ts";
import { backRow, inOrder } from "./parts.tsx";
import { dueFields, setFacts } from "./set-parts.tsx";

/** The socket tells of a pupil's start and finish, and not of the hands between. */
const REFRESH_MS = 10000;

function pupilRow({ id, name, started, finished_at: finished, answers }: SetPupil, total: number) {
  const count = (wanted: ReportedAttempt["outcome"]) =>
    answers.filter(({ outcome }) => outcome === wanted).length;
  const [done, solved, helped] = [answers.length, count("solved"), count("helped")];
  const standing = finished ? (
    <span class="outcome solved">
      {icon("check")}
      {t("term.set.finished")}
    </span>
  ) : started ? (
    t("term.set.part", { done, total })
  ) : (
    <span class="muted">{t("term.set.notStarted")}</span>
  );
  return (
    <tr key={id}>
      <th scope="row">{person(name)}</th>
      <td>{standing}</td>
      {[solved, helped, done - solved - helped].map((n) => (
        <td>{done ? n : "–"}</td>
      ))}
    </tr>
  );
}

function whoDidWhat(room: Room, { pupils, summary }: SetReport) {
  if (!pupils.length) return <p class="muted">{t("term.set.nobody")}</p>;
  const table = (
    <table>
      <thead>
        <tr>
          <th>{t("term.pupil")}</th>
          <th>{t("term.set.done")}</th>
          <th>{t("report.accuracy")}</th>
          <th>{t("outcome.helped")}</th>
          <th>{t("outcome.passed")}</th>
        </tr>
      </thead>
      <tbody>{inOrder(room, pupils).map((pupil) => pupilRow(pupil, summary.count))}</tbody>
    </table>
  );
  return scroller(t("term.set.done"), table);
}

/** A closed set opens again with a new date. */
function Deadline({ summary: { set, open, due_at: at } }: { summary: SetSummary }) {
  const [day, setDay] = useState(open ? (at === null ? null : dayOf(at)) : aWeekOn());
  const save = async () => {
    if (await command({ type: "reschedule", set, due_at: endOf(day) })) toast(t("saved"));
  };
  return (
    <Form class="box stack unprinted" onSubmit={save}>
      {!open && <p>{t("term.set.reopen.text")}</p>}
      {dueFields(day, setDay)}
      <div class="row">
        <button>{t(open ? "term.set.reschedule" : "term.set.reopen")}</button>
        {open && (
          <Confirm
            label={t("term.set.close")}
            question={t("term.set.close.sure")}
            onConfirm={() => command({ type: "close_set", set })}
          />
        )}
      </div>
    </Form>
  );
}

type RemedyProps = { report: SetReport; onReset: () => void; onDeleted: () => void };

/** Starting one pupil again, and deleting the set. */
function Remedies({ report: { summary, pupils }, onReset, onDeleted }: RemedyProps) {
  const [chosen, choose] = useState("");
  const { set } = summary;
  const begun = summary.open ? pupils.filter(({ started }) => started) : [];
  const pupil = begun.find(({ id }) => id === chosen);
  const reset = async ({ id, name }: SetPupil) => {
    if (!(await command({ type: "reset_set", set, seat: id }))) return;
    toast(t("term.set.wasReset", { name }));
    onReset();
  };
  const remove = async () => {
    if (await command({ type: "delete_set", set })) onDeleted();
  };
  const options = begun.map(({ id, name }): [string, string] => [id, name]);
  return (
    <details class="box unprinted">
      <summary>{t("term.set.remedies")}</summary>
      <div class="stack">
        {begun.length > 0 &&
          selectField(t("term.pupil"), pupil?.id ?? "", [["", "–"], ...options], choose)}
        {pupil && (
          <Confirm
            key={pupil.id}
            label={t("term.set.reset", pupil)}
            question={t("term.set.reset.sure", pupil)}
            onConfirm={() => reset(pupil)}
          />
        )}
        <Confirm
          label={t("term.set.delete")}
          question={t("term.set.delete.sure")}
          onConfirm={remove}
        />
      </div>
    </details>
  );
}

export function SetPage({
  room,
  set,
  name,
  onBack,
  onDeleted,
}: {
  room: Room;
  set: number;
  name: string;
  onBack: () => void;
  onDeleted: () => void;
}) {
  const [printing, setPrinting] = useState(false);
  const [resets, setResets] = useState(0);
  const open = room.sets.find((one) => one.set === set);
  useTicks(REFRESH_MS);
  const tick = open && !document.hidden && Math.floor(Date.now() / REFRESH_MS);
  const claims = room.seats.flatMap((seat) => seat.claims ?? []).length;
  const report = useRecords<SetReport>(room, `sets/${set}`, [open, tick, claims, resets]);
  const { data } = report;

  if (printing && data) {
    const caption = [data.title, name].filter(Boolean).join(" · ");
    return (
      <Printout title={t("sheet.title")} onBack={() => setPrinting(false)}>
        {sheetPages(data, caption)}
      </Printout>
    );
  }
  const tools = (
    <>
      {open && <CopyButton text={`${baseAddress()}#${room.code}`} label={t("term.set.copy")} />}
      <button onClick={() => setPrinting(true)}>
        {icon("print")}
        {t("term.set.print")}
      </button>
    </>
  );
  return (
    <section class="column set-page">
      {backRow(onBack)}
      {heading(name, room.settings.title)}
      {awaited(report)}
      {data && (
        <>
          <p class="row">
            {!data.summary.open && <span class="tag">{t("term.set.closed")}</span>}
            {setFacts(data.summary)}
          </p>
          <div class="row unprinted">{tools}</div>
          {box(t("term.set.counts", data.summary), whoDidWhat(room, data))}
          {movedInHomework(room.seats)}
        </>
      )}
      {data && !data.summary.daily && (
        <>
          <Deadline key={data.summary.open} summary={data.summary} />
          <Remedies report={data} onReset={() => setResets(resets + 1)} onDeleted={onDeleted} />
        </>
      )}
    </section>
  );
}
