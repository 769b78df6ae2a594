// Everybody in the room, and what the host can do about each of them.

import { useState } from "preact/hooks";
import { listed, t } from "../lang/i18n.ts";
import type { Seat } from "../net/protocol.ts";
import { extraTime, factorText, givesExtraTime } from "../race/handicap.tsx";
import { extraTimeLegend } from "../race/handicap-notes.tsx";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { isRunning, waitsForHost } from "../room/view.ts";
import { toast } from "../ui/feedback.tsx";
import { Confirm, emptyState, selectField } from "../ui/forms.tsx";
import { icon } from "../ui/icons.tsx";
import { classes, Form, screenReaderText, textField } from "../ui/parts.tsx";
import { player } from "../ui/people.tsx";
import { teamMark, teamName } from "../ui/teams.tsx";
import { claimList, movedLegend, movedMark } from "./claims.tsx";
import { classField } from "./classes.tsx";
import { LetBackIn } from "./let-back-in.tsx";

/** A longer roster is searched, not scrolled. */
const SHOWN = 60;

const FACTORS = [1, 1.5, 2, 3, 4, 6, 10];

function handicapField({ id, handicap_by_hand: byHand = null }: Seat) {
  const factors = [...new Set([...FACTORS, byHand ?? 1])].sort((a, b) => a - b);
  const options: [number | null, string][] = factors.map((factor) => [
    factor,
    t(factor > 1 ? "handicap.option" : "handicap.none", { n: factorText(factor) }),
  ]);
  return selectField(
    t("handicap.field"),
    byHand,
    [[null, t("handicap.auto")], ...options],
    (handicap) => command({ type: "handicap", seat: id, handicap }),
  );
}

function SeatActions({ room, seat }: { room: Room; seat: Seat }) {
  const [name, setName] = useState(seat.name);
  const { id, unclaimed } = seat;
  const sure = (what: "ban" | "wipe" | "forget", onConfirm: () => void) => (
    <Confirm
      label={t(`seat.${what}`)}
      question={t(`seat.${what}.sure`, seat)}
      onConfirm={onConfirm}
    />
  );
  const teams: [number, string][] = Array.from({ length: room.settings.teams }, (_, team) => [
    team,
    teamName(team),
  ]);
  const claim = seat.listed && !seat.unclaimed;
  // A name that was tapped over two weeks ago has no claim left to undo.
  const canDropPoints = claim && seat.can_wipe && !seat.claims?.length;
  const isBot = room.bots.some((bot) => bot.id === id);
  const remove = (
    <button onClick={() => command({ type: "remove", seat: id })}>{t("seat.remove")}</button>
  );
  const forget = async () => {
    if (await command({ type: "forget", seat: id })) toast(t("seat.forgotten", seat));
  };
  const rename = (
    <Form class="code-form" onSubmit={() => command({ type: "rename", seat: id, name })}>
      {textField(t("seat.name"), name, setName, { required: true })}
      <button>{t("seat.rename")}</button>
    </Form>
  );
  return (
    <div class="stack seat-actions">
      {!isBot && rename} {givesExtraTime(room) && handicapField(seat)}
      {teams.length > 0 &&
        !isRunning(room) &&
        selectField(t("seat.team"), seat.team ?? -1, teams, (team) =>
          command({ type: "team", seat: id, team }),
        )}
      {classField(room, seat)}
      {isBot && remove}
      {id !== room.you && !isBot && (
        <>
          <div class="row">
            {(claim || seat.put_out) && (
              <button onClick={() => command({ type: "release", seat: id })}>
                {t("seat.release")}
              </button>
            )}
            {!unclaimed && remove}
          </div>
          {seat.put_out && <p class="muted">{t("seat.putOut.text")}</p>}
          {!unclaimed && <p class="muted">{t(claim ? "seat.release.text" : "seat.remove.text")}</p>}
          {!unclaimed && (
            <div class="row">
              <LetBackIn room={room} seat={seat} />
            </div>
          )}
          {claimList(seat)}
          <details>
            <summary>{t("home.more")}</summary>
            <div class="row">
              {canDropPoints &&
                sure("wipe", () => command({ type: "release", seat: id, wipe: true }))}
              {!unclaimed && sure("ban", () => command({ type: "remove", seat: id, ban: true }))}
              {sure("forget", forget)}
            </div>
          </details>
        </>
      )}
    </div>
  );
}

function condition(room: Room, seat: Seat) {
  const { unclaimed, away, status, in_set: inSet } = seat;
  if (seat.put_out) return <small>{t("seat.putOut")}</small>;
  if (unclaimed) return <small>{t("seat.unclaimed")}</small>;
  if (away) return <small>{t("seat.away")}</small>;
  if (seat.waits_turn) return <small>{t("seat.sharing")}</small>;
  if (inSet) return <small>{t("seat.inSet")}</small>;
  if (!isRunning(room) || !status) return null;
  if (status === "racing") return room.phase === "round" && screenReaderText(t("seat.racing"));
  const words = t(status === "lapsed" ? "buzzer.lapsed.short" : `outcome.${status}`);
  return (
    <small class={`outcome ${status}`} title={words}>
      {icon(status === "solved" ? "check" : "flag")}
      {screenReaderText(words)}
    </small>
  );
}

/** In a match with a final, the points of the stage, for those who are in it. */
const points = ({ reached, score = 0 }: Seat) =>
  reached?.status === "out" ? <small>{t("stage.out")}</small> : <b>{reached?.points ?? score}</b>;

/** The few of a class's list who have not come. */
export function missingLine({ seats, crowd, traits }: Room) {
  const missing = seats
    .filter((seat) => seat.listed && seat.away && !seat.put_out)
    .map(({ name }) => name);
  const needsNobody = waitsForHost(traits) && !crowd.present;
  if (needsNobody || !missing.length || missing.length > 8) return null;
  return <p>{t("list.missing", { names: listed(missing) })}</p>;
}

export function SeatList({ room }: { room: Room }) {
  // After the last hand, the scores would give the podium away.
  const scored = isRunning(room) && !(room.last && room.phase === "reveal");
  const [opened, setOpened] = useState("");
  const [search, setSearch] = useState("");
  const { seats, crowd } = room;
  const bans = room.parts.roster?.bans ?? 0;
  // By name, so that a row does not move away from under the host's finger as scores change.
  const found = seats
    .filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()))
    .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));

  const row = (seat: Seat) => {
    const open = opened === seat.id;
    const inMatch = isRunning(room) && !seat.in_set;
    return (
      <li
        key={seat.id}
        class={classes(seat.away && "away", open && "open", inMatch && seat.status)}
      >
        <button class="seat" aria-expanded={open} onClick={() => setOpened(open ? "" : seat.id)}>
          {teamMark(seat.team)}
          {player(seat)}
          {extraTime(seat.handicap)}
          {seat.class_name && !inMatch && (
            <small>
              <bdi>{seat.class_name}</bdi>
            </small>
          )}
          {inMatch && typeof seat.table === "number" && (
            <small>{t("table.number", { number: seat.table + 1 })}</small>
          )}
          {movedMark(seat)}
          {condition(room, seat)}
          {scored && !seat.in_set && points(seat)}
        </button>
        {open && <SeatActions room={room} seat={seat} />}
      </li>
    );
  };
  return (
    <section class="box stack">
      <h2>{t("lobby.players", { n: crowd.present })}</h2>
      {(seats.length > SHOWN || search) && textField(t("seat.search"), search, setSearch)}
      {seats.length === 0 && emptyState(t("lobby.empty"))}
      {missingLine(room)}
      <ul class="roster">{found.slice(0, SHOWN).map(row)}</ul>
      {extraTimeLegend(room)}
      {movedLegend(seats)}
      {found.length > SHOWN && <p class="muted">{t("andMore", { n: found.length - SHOWN })}</p>}
      {bans > 0 && (
        <button onClick={() => command({ type: "lift_bans" })}>
          {t("seat.liftBans", { n: bans })}
        </button>
      )}
    </section>
  );
}
