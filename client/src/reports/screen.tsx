// The room's past matches, their exports, and the all-time standings.

import { useState } from "preact/hooks";
import { printButton } from "../classroom/term/parts.tsx";
import { sides } from "../console/host-bar.tsx";
import { locale, t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import type { MatchReport, Named, PastMatch, RemovedPlayer, RoomHistory } from "../net/protocol.ts";
import { heading, scroller } from "../progress/parts.tsx";
import { useRecords } from "../progress/records.ts";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { server } from "../state/server.ts";
import { Confirm, emptyState, selectField } from "../ui/forms.tsx";
import { icon } from "../ui/icons.tsx";
import { box, problem } from "../ui/parts.tsx";
import { person } from "../ui/people.tsx";
import { certificatesOf } from "./certificate-merits.ts";
import { certificatePages } from "./certificates.tsx";
import { exportButtons } from "./exports.tsx";
import { Printout } from "./printout.tsx";
import { matchReport } from "./report.tsx";
import { tomorrow } from "./tomorrow.tsx";

function matchName({ match, started_at: at, mode, champion }: PastMatch | MatchReport) {
  const date = new Date(at).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
  const kind = server.value?.modes[mode]?.own_pace && t("sprint.title");
  return [t("report.match", { number: match }), kind, date, champion].filter(Boolean).join(" · ");
}

function forgetButton({ id, name }: Named, onForget: () => void) {
  const forget = async () => {
    if (await command({ type: "forget", seat: id })) onForget();
  };
  return (
    <Confirm
      label={t("seat.forget")}
      question={t("seat.forget.sure", { name })}
      onConfirm={forget}
    />
  );
}

/** They have no seat, so this is the only place to delete them from. */
function removedPlayers(removed: RemovedPlayer[], onForget: () => void) {
  const rows = removed.map((one) => (
    <li key={one.id} class="row">
      {person(one.name)}
      {forgetButton(one, onForget)}
    </li>
  ));
  const body = (
    <>
      <p class="muted">{t("report.removed.text")}</p>
      <ul class="removed">{rows}</ul>
    </>
  );
  return <div class="unprinted">{box(t("report.removed"), body)}</div>;
}

function allTime(room: Room, { standings }: RoomHistory, onForget: () => void) {
  const rows = standings.map(({ id, name, total, matches, wins }) => (
    <tr key={id}>
      <th scope="row">{person(name)}</th>
      <td>{total}</td>
      <td>{matches}</td>
      <td>{wins}</td>
      <td class="unprinted">{id !== room.you && forgetButton({ id, name }, onForget)}</td>
    </tr>
  ));
  const table = (
    <table class="all-time">
      <thead>
        <tr>
          <th>{t("report.player")}</th>
          <th>{t("report.points")}</th>
          <th>{t("report.matches")}</th>
          <th>{t("report.wins")}</th>
          <td class="unprinted" />
        </tr>
      </thead>
      <tbody>{rows}</tbody>
    </table>
  );
  return (
    <details class="box">
      <summary>{t("report.allTime")}</summary>
      {scroller(t("report.allTime"), table)}
    </details>
  );
}

export function Reports({ room }: { room: Room }) {
  const [picked, setPicked] = useState<number | null>(null);
  const [awarding, setAwarding] = useState(false);
  const [version, setVersion] = useState(0);
  const history = useRecords<RoomHistory>(room, "history", [version, room.phase]);
  const matches = history.data?.matches ?? [];
  const match = picked ?? matches[0]?.match;
  const report = useRecords<MatchReport>(room, match ? `matches/${match}` : null, [
    version,
    room.phase,
  ]);
  const refusal = history.refusal ?? report.refusal;

  const options: [number, string][] = matches.map((entry) => [entry.match, matchName(entry)]);
  const refresh = () => setVersion((n) => n + 1);

  const certificates =
    report.data && report.data.match === match ? certificatesOf(report.data) : [];
  if (awarding && report.data) {
    return (
      <Printout title={t("cert.title")} onBack={() => setAwarding(false)}>
        {certificatePages(report.data, certificates)}
      </Printout>
    );
  }
  // A match that ends meanwhile must not take this one's place.
  const award = () => {
    setPicked(match);
    setAwarding(true);
  };

  return (
    <section class="report">
      <header class="page-head">
        {heading(t("tab.reports"), room.settings.title)}
        {sides("progress", "reports")}
      </header>
      {problem(refusal ? explain(refusal) : null)}
      {history.data && !match && emptyState(t("report.none"))}
      {match && (
        <div class="row report-tools unprinted">
          {selectField(t("report.history"), match, options, setPicked)}
          {exportButtons(room, `matches/${match}`, String(match))}
          {printButton()}
          {certificates.length > 0 && (
            <button onClick={award}>
              {icon("trophy")}
              {t("cert.print")}
            </button>
          )}
        </div>
      )}
      {report.data && (
        <>
          <p class="printed">
            {room.code} · {matchName(report.data)}
          </p>
          {tomorrow(room, report.data)}
          {matchReport(report.data)}
        </>
      )}
      {history.data && history.data.standings.length > 0 && allTime(room, history.data, refresh)}
      {history.data &&
        history.data.removed.length > 0 &&
        removedPlayers(history.data.removed, refresh)}
    </section>
  );
}
