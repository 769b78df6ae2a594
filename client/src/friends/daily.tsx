// The day's hands: turning them on, their table, and a result for the chat.

import { useEffect, useState } from "preact/hooks";
import { localZone } from "../lang/formats.ts";
import { locale, seconds, t } from "../lang/i18n.ts";
import { send } from "../net/connection.ts";
import type { OpenSet, OwnRound, Settings } from "../net/protocol.ts";
import { command, useQuery } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { baseAddress } from "../state/server.ts";
import { showPanel } from "../state/store.ts";
import { toast } from "../ui/feedback.tsx";
import { icon } from "../ui/icons.tsx";
import { classes } from "../ui/parts.tsx";
import { player } from "../ui/people.tsx";
import { shareButtons, tunnelNote } from "./share-buttons.tsx";

const DAY_MS = 86_400_000;
/** Nobody is told when somebody else finishes. */
const REFRESH_MS = 10000;

/** The day is the room's own, wherever the reader is. */
export const dayName = (day: number) =>
  new Date(day * DAY_MS).toLocaleDateString(locale(), {
    timeZone: "UTC",
    day: "numeric",
    month: "short",
  });

/** The host's own midnight ends a day. */
export const dailySettings = (daily: boolean): Partial<Settings> =>
  daily ? { daily, time_zone: localZone() } : { daily };

/** For a host who plays. Others have the switch in their settings. */
export function dailyOffer({ host, settings, you }: Room) {
  if (!host || !you) return null;
  const { daily } = settings;
  const turn = async () => {
    const isDone = await command({ type: "configure", settings: dailySettings(!daily) });
    if (isDone) showPanel(null);
    if (isDone && daily) toast(t("daily.stopped"));
  };
  return (
    <>
      <button onClick={turn}>
        {icon("flame")}
        {t(daily ? "daily.stop" : "daily.offer")}
      </button>
      {daily && tunnelNote()}
    </>
  );
}

/** The room's midnight, by the reader's clock. */
export function nextHands({ settings }: Room, { due_at: at }: OpenSet) {
  if (!settings.daily || !at || at < Date.now()) return null;
  const time = new Date(at).toLocaleTimeString(locale(), { hour: "numeric", minute: "2-digit" });
  return t("daily.next", { time });
}

const rowsOf = ({ dayTable }: Room, { set }: OpenSet) =>
  (dayTable?.set === set && dayTable.rows) || [];

/** It turns back to the days before, one at a time. */
export function DayTableBox({ room, set }: { room: Room; set: OpenSet }) {
  const [turnedTo, turnTo] = useState<number | null>(null);
  const query = { type: "day_table", set: turnedTo ?? set.set } as const;
  useQuery(query, room.sets);
  useEffect(() => {
    const timer = setInterval(() => send(query), REFRESH_MS);
    return () => clearInterval(timer);
  }, [query.set]);
  const table = room.dayTable;
  const isShown =
    table && (turnedTo !== null || table.set === set.set || table.day < (set.day ?? 0));
  if (!isShown || !(table.rows.length || table.earlier || turnedTo)) return null;
  const rows = table.rows.map((one) => (
    <li key={one.id} class={classes(one.id === room.you && "you")}>
      <span class="place-number">{one.place}</span>
      {player(one)}
      <small>
        {one.days_running > 1 && `${t("daily.streak", { n: one.days_running })} · `}
        {seconds(one.ms, 0)}
      </small>
      <b>
        {one.solved}/{set.count}
      </b>
    </li>
  ));
  return (
    <section class="box stack">
      <h2>{t("daily.table", { date: dayName(table.day) })}</h2>
      {rows.length ? (
        <ol class="ranking series">{rows}</ol>
      ) : (
        <p class="muted">{t("daily.nobody")}</p>
      )}
      <div class="row">
        {table.earlier && (
          <button onClick={() => turnTo(table.earlier)}>{t("daily.earlier")}</button>
        )}
        {turnedTo && <button onClick={() => turnTo(null)}>{t("daily.today")}</button>}
      </div>
    </section>
  );
}

/** It has no cards, so it spoils nothing. */
export function dayResult(room: Room, set: OpenSet, rounds: OwnRound[]) {
  const own = rowsOf(room, set).find(({ id }) => id === room.you);
  if (!own) return null;
  const marks = rounds.map(({ solved }) => (solved ? "🟩" : "⬜")).join("");
  const lines = [
    `race24 · ${dayName(set.day ?? 0)}`,
    `${marks} ${own.solved}/${set.count} · ${seconds(own.ms, 0)}`,
    own.days_running > 1 && t("daily.streak", { n: own.days_running }),
    `${baseAddress()}#${room.code}`,
  ];
  return (
    <>
      {shareButtons(lines.filter(Boolean).join("\n"), t("result.copy"))}
      {tunnelNote()}
    </>
  );
}
