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
import { divisionsIn, resultPages } from "./competition.tsx";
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
  const [printing, setPrinting] = useState<"certificates" | "results" | null>(null);
  const [division, setDivision] = useState(0);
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

  const divisions = report.data && report.data.match === match ? divisionsIn(report.data) : [];
  const shown = divisions[division] ?? report.data;
  const hasCertificates = divisions.some((one) => certificatesOf(one).length);
  if (printing && report.data) {
    const isResults = printing === "results";
    return (
      <Printout
        title={t(isResults ? "stage.results" : "cert.title")}
        onBack={() => setPrinting(null)}
      >
        {isResults
          ? resultPages(report.data)
          : divisions.map((one) => certificatePages(one, certificatesOf(one)))}
      </Printout>
    );
  }
  // A match that ends meanwhile must not take this one's place.
  const print = (what: typeof printing) => () => {
    setPicked(match);
    setPrinting(what);
  };
  const names = divisions.map((one, at): [number, string] => [at, one.division ?? ""]);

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
          {names.length > 1 && selectField(t("cup.division"), division, names, setDivision)}
          {exportButtons(room, `matches/${match}`, String(match))}
          {printButton()}
          {divisions[0]?.has_stages && divisions[0].finished && (
            <button onClick={print("results")}>
              {icon("print")}
              {t("stage.results.print")}
            </button>
          )}
          {hasCertificates && (
            <button onClick={print("certificates")}>
              {icon("trophy")}
              {t("cert.print")}
            </button>
          )}
        </div>
      )}
      {shown && (
        <>
          <p class="printed">
            {room.code} · {[matchName(shown), shown.division].filter(Boolean).join(" · ")}
          </p>
          {tomorrow(room, shown)}
          {matchReport(shown)}
        </>
      )}
      {history.data && history.data.standings.length > 0 && allTime(room, history.data, refresh)}
      {history.data &&
        history.data.removed.length > 0 &&
        removedPlayers(history.data.removed, refresh)}
    </section>
  );
}
