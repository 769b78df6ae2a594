// A pupil's open sets, between matches.

import { dayName, nextHands } from "../friends/daily.tsx";
import { locale, t } from "../lang/i18n.ts";
import type { OpenSet } from "../net/protocol.ts";
import type { Room } from "../room/types.ts";
import { icon } from "../ui/icons.tsx";
import { isThrough } from "./run.ts";
import { openSet } from "./sitting.ts";
import "./sets.css";

/** More than these would push the room off the screen, and are folded away. */
const SHOWN = 4;

export function setTitle({ title, set, day, is_review: isReview }: OpenSet) {
  if (day) return t("daily.title", { date: dayName(day) });
  return isReview ? t("review.title") : title || t("homework.numbered", { number: set });
}

function due(at: number) {
  const date = new Date(at);
  const isEndOfDay = date.getHours() === 23 && date.getMinutes() === 59;
  const time = isEndOfDay ? {} : ({ hour: "numeric", minute: "2-digit" } as const);
  const day = { weekday: "short", day: "numeric", month: "short" } as const;
  return t("homework.due", { date: date.toLocaleString(locale(), { ...day, ...time }) });
}

export const progressBar = (done: number, count: number) => (
  <span class="track">
    <span style={{ transform: `scaleX(${done / count})` }} />
  </span>
);

/** @returns Those with hands left to play, the most pressing first. */
export const setsToDo = ({ sets }: Room): OpenSet[] =>
  sets
    .filter((set) => !isThrough(set))
    .sort((a, b) => (a.due_at ?? Number.MAX_VALUE) - (b.due_at ?? Number.MAX_VALUE));

function setAction(set: OpenSet) {
  if (set.needs_card) return t("mycard.use");
  if (isThrough(set)) return t(set.day ? "daily.result" : "homework.done");
  return t(set.played ? "homework.continue" : set.day ? "daily.play" : "homework.start");
}

function setItem(room: Room, set: OpenSet, leads: boolean) {
  const { played, count, due_at: dueAt } = set;
  const through = isThrough(set);
  const id = `set-${set.set}`;
  return (
    <li key={set.set} class="homework-set">
      <div>
        <b id={id}>
          <bdi>{setTitle(set)}</bdi>
        </b>
        {dueAt && !through && !set.day && !set.is_review && <small>{due(dueAt)}</small>}
        {set.day && <small>{through ? nextHands(room, set) : t("daily.rule")}</small>}
      </div>
      <button
        class={leads && !through ? "primary" : undefined}
        aria-describedby={id}
        onClick={() => openSet(room, set)}
      >
        {through && icon("check")}
        {setAction(set)}
      </button>
      {!set.needs_card && (
        <p>
          {progressBar(played, count)}
          <small>{t("homework.progress", { played, count })}</small>
        </p>
      )}
    </li>
  );
}

export function OpenSets({ room }: { room: Room }) {
  const sets = [...setsToDo(room), ...room.sets.filter(isThrough).reverse()];
  const items = sets.map((set, index) => setItem(room, set, index === 0));
  const more = items.slice(SHOWN);
  return (
    <section class="paper homework">
      <h2>{t(sets.every(({ day }) => day) ? "daily.heading" : "homework.title")}</h2>
      <ul>{items.slice(0, SHOWN)}</ul>
      {more.length > 0 && (
        <details>
          <summary>{t("andMore", { n: more.length })}</summary>
          <ul>{more}</ul>
        </details>
      )}
    </section>
  );
}

/** Over a match's standings there is space for just the most pressing one. */
export function SetReminder({ room }: { room: Room }) {
  const [set] = setsToDo(room);
  if (!set) return null;
  return (
    <p class="set-offer reminder">
      <bdi>{setTitle(set)}</bdi>
      <button onClick={() => openSet(room, set)}>{setAction(set)}</button>
    </p>
  );
}
