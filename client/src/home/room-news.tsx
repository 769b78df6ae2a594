// What is open in each room on the home page. It is fetched once that page has been drawn.

import { signal } from "@preact/signals";
import { locale, t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { getJson } from "../net/http.ts";
import type { ClassList, ListedClass, PublicSet, RoomInfo } from "../net/protocol.ts";
import { askAfter, keepTitle } from "../room/kept-rooms.ts";
import { forgetSeats, type KeptSeat, keptSeats } from "../state/storage.ts";
import { toast } from "../ui/feedback.tsx";
import { roomCode, type View } from "../ui/parts.tsx";
import "./room-news.css";

const MOST_SETS = 3;
/** More than these are folded away. */
const FEW_CLASSES = 12;

/** Null for a room that is gone. */
const rooms = signal(new Map<string, RoomInfo | null>());

function takeOff(code: string) {
  forgetSeats(({ room }) => room === code);
  keepTitle(code, null);
}

/** Every class on the server, for its owner. */
const ownClasses = signal<ListedClass[]>([]);
const mostClasses = signal(FEW_CLASSES);

export function gather(isOwner: boolean) {
  if (isOwner) {
    const list = (answer: ClassList) => {
      ownClasses.value = answer.classes;
    };
    getJson<ClassList>("api/classes").then(list, (refusal) => toast(explain(refusal)));
  }
  // Codes that miss count against the whole school's address.
  const codes = keptSeats()
    .map(({ room }) => room)
    .filter((code) => rooms.value.get(code) !== null);
  askAfter(codes, (code, info) => {
    rooms.value = new Map(rooms.value).set(code, info);
    // Only a host needs to be told.
    if (!info && !keptSeats().some(({ room, host }) => host && room === code)) takeOff(code);
  });
}

/** Whether a guest has something to come back for. */
export const lasts = ({ room }: KeptSeat) =>
  rooms.value.get(room)?.friends || rooms.value.get(room)?.sets.length;

function setLine({ title, due_at: due, daily }: PublicSet, host: boolean) {
  if (daily) return <small>{t("kept.daily")}</small>;
  const what = (host && title) || t(host ? "kept.set" : "kept.homework");
  if (due === null)
    return (
      <small>
        <bdi>{what}</bdi>
      </small>
    );
  const day = { weekday: "short", day: "numeric", month: "short" } as const;
  const date = new Date(due).toLocaleDateString(locale(), day);
  return (
    <small>
      <bdi>{what}</bdi> {t("kept.due", { date })}
    </small>
  );
}

/** @returns Null if there is nothing to tell. */
export function newsOf(seat: KeptSeat): View {
  const { room, host } = seat;
  const info = rooms.value.get(room);
  if (info === null) return <small class="gone-room">{t("kept.gone")}</small>;
  if (!info) return null;
  const open = info.sets;
  if (!info.running && !info.new_day && !open.length) return null;
  const never = Number.MAX_SAFE_INTEGER;
  const sets = [...open].sort((a, b) => (a.due_at ?? never) - (b.due_at ?? never));
  const more = host ? sets.length - MOST_SETS : 0;
  return (
    <span class="room-news">
      {info.running && <small class="live">{t("kept.running")}</small>}
      {info.new_day && <small>{t("kept.daily")}</small>}
      {sets.slice(0, host ? MOST_SETS : 1).map((set) => setLine(set, host))}
      {more > 0 && <small>{t("andMore", { n: more })}</small>}
    </span>
  );
}

export const removeButton = ({ room }: KeptSeat) =>
  rooms.value.get(room) === null && (
    <button onClick={() => takeOff(room)}>{t("kept.takeOff")}</button>
  );

function classRow({ room, title, pupils, used_at: at, damaged }: ListedClass) {
  const name = (
    <p>
      {title && <bdi>{title}</bdi>}
      {roomCode(room)}
    </p>
  );
  if (damaged) {
    return (
      <li key={room} class="box">
        {name}
        <small class="gone-room">{t("reopen.damaged")}</small>
      </li>
    );
  }
  const facts = [
    t("reopen.players", { n: pupils }),
    at && new Date(at).toLocaleDateString(locale()),
  ];
  return (
    <li key={room}>
      <a href={`#/reopen/${room}`}>
        {name}
        <span class="name">{t("reopen.do")}</span>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </a>
    </li>
  );
}

/** @returns A row for each class that this browser has no host link for. */
export function otherClasses() {
  const hosted = keptSeats().flatMap(({ host, room }) => (host ? room : []));
  const others = ownClasses.value.filter(({ room }) => !hosted.includes(room));
  const rows = others.slice(0, mostClasses.value).map(classRow);
  const n = others.length - rows.length;
  const unfold = () => {
    mostClasses.value = Number.POSITIVE_INFINITY;
  };
  return n
    ? [
        ...rows,
        <li>
          <button onClick={unfold}>{t("andMore", { n })}</button>
        </li>,
      ]
    : rows;
}
