// One set: who has done what, its date, and its worksheet.

import { sheetPages } from "../../board/sheet.js";
import { t } from "../../lang/i18n.js";
import { command } from "../../room/commands.js";
import { awaited, heading } from "../../room/progress/parts.js";
import { useRecords } from "../../room/progress/records.js";
import { baseAddress } from "../../state/store.js";
import { toast } from "../../ui/feedback.js";
import { Confirm } from "../../ui/forms.js";
import { box, CopyButton, Form, icon, person } from "../../ui/parts.js";
import { useTicks } from "../../ui/redraw.js";
import { html, useState } from "../../vendor/preact.js";
import { movedInHomework } from "../claims.js";
import { dayOf, endOf } from "./days.js";
import { backRow, inOrder, scroller, useScreen } from "./parts.js";
import { Printout } from "./printout.js";
import { dueFields, setFacts } from "./set-parts.js";

/** The socket tells of a pupil's start and finish, and not of the hands between. */
const REFRESH_MS = 10000;

/** @param {SetPupil} pupil @param {number} total */
function pupilRow({ id, name, started, finished_at: finished, answers }, total) {
  const count = (/** @type {ReportedAttempt["outcome"]} */ wanted) =>
    answers.filter(({ outcome }) => outcome === wanted).length;
  const [done, solved, helped] = [answers.length, count("solved"), count("helped")];
  const standing = finished
    ? html`<span class="outcome solved">${icon("check")}${t("term.set.finished")}</span>`
    : started
      ? t("term.set.part", { done, total })
      : html`<span class="muted">${t("term.set.notStarted")}</span>`;
  return html`<tr key=${id}>
    <th scope="row">${person(name)}</th><td>${standing}</td>
    ${[solved, helped, done - solved - helped].map((n) => html`<td>${done ? n : "–"}</td>`)}
  </tr>`;
}

/** @param {Room} room @param {SetReport} report */
function whoDidWhat(room, { pupils, summary }) {
  if (!pupils.length) return html`<p class="muted">${t("term.set.nobody")}</p>`;
  const table = html`<table>
    <thead>
      <tr>
        <th>${t("term.pupil")}</th><th>${t("term.set.done")}</th><th>${t("report.accuracy")}</th>
        <th>${t("outcome.helped")}</th><th>${t("outcome.passed")}</th>
      </tr>
    </thead>
    <tbody>${inOrder(room, pupils).map((pupil) => pupilRow(pupil, summary.count))}</tbody>
  </table>`;
  return scroller(t("term.set.done"), table);
}

/** @param {{open: OpenSet}} props */
function Deadline({ open: { set, due_at: at } }) {
  const [day, setDay] = useState(at === null ? null : dayOf(at));
  const save = async () => {
    if (await command({ type: "reschedule", set, due_at: endOf(day) })) toast(t("saved"));
  };
  return html`<${Form} class="box stack unprinted" onSubmit=${save}>
    ${dueFields(day, setDay)}
    <div class="row">
      <button>${t("term.set.reschedule")}</button>
      <${Confirm} label=${t("term.set.close")} question=${t("term.set.close.sure")}
        onConfirm=${() => command({ type: "close_set", set })} />
    </div>
  <//>`;
}

/** @param {{room: Room, set: number, name: string, onBack: () => void}} props */
export function SetPage({ room, set, name, onBack }) {
  const [printing, setPrinting] = useScreen(false);
  const open = room.sets.find((one) => one.set === set);
  useTicks(REFRESH_MS);
  const tick = open && !document.hidden && Math.floor(Date.now() / REFRESH_MS);
  const claims = room.seats.flatMap((seat) => seat.claims ?? []).length;
  /** @type {{data?: SetReport, refusal?: Refusal}} */
  const report = useRecords(room, `sets/${set}`, [open, tick, claims]);
  const { data } = report;

  if (printing && data) {
    const caption = [data.title, name].filter(Boolean).join(" · ");
    return html`<${Printout} title=${t("sheet.title")} onBack=${() => setPrinting(false)}>
      ${sheetPages(data, caption)}
    <//>`;
  }
  const tools = html`${open && html`<${CopyButton} text=${`${baseAddress()}#${room.code}`} label=${t("term.set.copy")} />`}
    <button onClick=${() => setPrinting(true)}>${icon("print")}${t("term.set.print")}</button>`;
  return html`<section class="column set-page">
    ${backRow(onBack)}${heading(name, room.settings.title)}${awaited(report)}
    ${
      data &&
      html`<p class="row">
          ${!data.summary.open && html`<span class="tag">${t("term.set.closed")}</span>`}${setFacts(data.summary)}
        </p>
        <div class="row unprinted">${tools}</div>
        ${box(t("term.set.counts", data.summary), whoDidWhat(room, data))}
        ${movedInHomework(room.seats)}`
    }
    ${data && open && html`<${Deadline} open=${open} />`}
  </section>`;
}
