// How the class is doing over the weeks, what to teach, and the way to each pupil's page.

import { useState } from "preact/hooks";
import { sides } from "../../console/host-bar.tsx";
import { t } from "../../lang/i18n.ts";
import type { ClassProgress, Need, PupilPage, PupilProgress } from "../../net/protocol.ts";
import { evidence, needItem } from "../../progress/need.tsx";
import { awaited, heading } from "../../progress/parts.tsx";
import { pupilPage } from "../../progress/pupil-page.tsx";
import { termQuery, useRecords } from "../../progress/records.ts";
import { exportButtons } from "../../reports/exports.tsx";
import type { Room } from "../../room/types.ts";
import { deviceStorage } from "../../state/storage.ts";
import { dateField, emptyState } from "../../ui/forms.tsx";
import { box, type View } from "../../ui/parts.tsx";
import { dayOf } from "./days.ts";
import { pupilLink, TRENDS, trendMark, WeekGrid } from "./grid.tsx";
import { backRow, homeWarning, inOrder, printButton } from "./parts.tsx";
import { PracticeButton } from "./practice.tsx";

/** A year that is half typed is earlier than this. */
const EARLIEST = "2000-01-01";

function trends({ pupils }: ClassProgress, onOpen: (id: string) => void) {
  if (!pupils.some(({ trend }) => trend)) return <p class="muted">{t("term.trend.early")}</p>;
  const groups = TRENDS.map((trend) => {
    const found = pupils.filter((pupil) => pupil.trend === trend);
    return (
      <section class="box">
        <h2>
          {trendMark(trend)}
          {t(`term.trend.${trend}`)}
        </h2>
        <p class="muted">{t(found.length ? `term.trend.${trend}.text` : "report.noHelp")}</p>
        <p class="row">{found.map((pupil) => pupilLink(pupil, onOpen))}</p>
      </section>
    );
  });
  return <div class="pair trends">{groups}</div>;
}

const practice = (room: Room, { kind }: Need, seat?: string) => (
  <PracticeButton key={`${kind} ${seat}`} room={room} kind={kind} seat={seat} />
);

function whatToTeach(room: Room, { needs, pupils }: ClassProgress, onOpen: (id: string) => void) {
  const item: (need: Need, who: View, seat?: string) => View = (need, who, seat) =>
    needItem(need, evidence(need), practice(room, need, seat), <span class="whose">{who}</span>);
  const items = [
    ...needs.map((need) => item(need, t("term.need.class"))),
    ...pupils.flatMap((pupil) =>
      pupil.needs.map((need) => item(need, pupilLink(pupil, onOpen), pupil.id)),
    ),
  ];
  if (!items.length) return <p class="muted">{t("term.need.none")}</p>;
  return (
    <section class="box stack">
      <h2>{t("term.need.title")}</h2>
      {homeWarning("term.reach.practice")}
      <ul class="needs">{items}</ul>
    </section>
  );
}

function Pupil({
  room,
  pupil: { id, name },
  query,
  onBack,
}: {
  room: Room;
  pupil: PupilProgress;
  query: URLSearchParams;
  onBack: () => void;
}) {
  const page = useRecords<PupilPage>(room, `progress/${id}?${query}`);
  return (
    <section class="column pupil-page">
      {backRow(onBack, page.data && printButton())}
      {heading(name, room.settings.title)}
      {awaited(page)}
      {page.data && pupilPage(page.data, (need) => practice(room, need, id))}
      {Boolean(page.data?.pupil.needs.length) && homeWarning("term.reach.practice")}
    </section>
  );
}

export function ProgressPage({ room }: { room: Room }) {
  const key = `since.${room.code}`;
  const [since, setSince] = useState(deviceStorage.get(key, ""));
  const [opened, open] = useState<string | null>(null);
  const query = termQuery(since >= EARLIEST ? since : "");
  // The server reads the whole term for this, so it is not asked again after every hand.
  const ended = [
    room.phase === "finished",
    room.sets.reduce((sum, { finished }) => sum + Number(finished), 0),
  ];
  const progress = useRecords<ClassProgress>(room, `progress?${query}`, ended);
  const data = progress.data && { ...progress.data, pupils: inOrder(room, progress.data.pupils) };

  const pupil = data?.pupils.find(({ id }) => id === opened);
  if (pupil)
    return (
      <Pupil key={pupil.id} room={room} pupil={pupil} query={query} onBack={() => open(null)} />
    );

  const changeSince = (day: string) => {
    setSince(day);
    deviceStorage.set(key, day || null);
  };
  const played = data && data.weeks.length > 0;
  return (
    <section class="term">
      <header>
        {heading(t("term.progress"), room.settings.title)}
        {sides("progress", "term")}
      </header>
      <div class="row term-tools unprinted">
        {dateField(t("term.since"), since, changeSince, { min: EARLIEST, max: dayOf(Date.now()) })}
        {since && <button onClick={() => changeSince("")}>{t("term.since.all")}</button>}
        {played && (
          <div class="row">
            {exportButtons(room, "progress", t("tab.term").toLowerCase(), query)}
            {printButton()}
          </div>
        )}
      </div>
      {awaited(progress)}
      {data && !played && emptyState(t(since ? "term.since.none" : "term.progress.none"))}
      {played && (
        <>
          {trends(data, open)}
          {whatToTeach(room, data, open)}
          {box(t("term.grid"), <WeekGrid progress={data} onOpen={open} />)}
        </>
      )}
    </section>
  );
}
