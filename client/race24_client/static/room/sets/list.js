// A pupil's open sets, between matches.

import { language, t } from "../../lang/i18n.js";
import { icon } from "../../ui/parts.js";
import { html } from "../../vendor/preact.js";
import { dayName, nextHands } from "../circle/daily.js";
import { isThrough } from "./run.js";
import { openSet } from "./sitting.js";

/** More than these would push the room off the screen, and are folded away. */
const SHOWN = 4;

/** @param {OpenSet} set */
export const setTitle = ({ title, set, day }) =>
  day ? t("daily.title", { date: dayName(day) }) : title || t("homework.numbered", { number: set });

/** @param {number} at */
function due(at) {
  const date = new Date(at);
  const isEndOfDay = date.getHours() === 23 && date.getMinutes() === 59;
  const time = isEndOfDay ? {} : /** @type {const} */ ({ hour: "numeric", minute: "2-digit" });
  const day = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short" });
  // The browser's own tag knows whether the day comes before the month.
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  return t("homework.due", { date: date.toLocaleString(locale, { ...day, ...time }) });
}

/** @param {number} done @param {number} count */
export const progressBar = (done, count) =>
  html`<span class="track"><span style=${{ transform: `scaleX(${done / count})` }} /></span>`;

/** @param {Room} room @returns {OpenSet[]} Those with hands left to play, the most pressing first. */
export const setsToDo = ({ sets }) =>
  sets
    .filter((set) => !isThrough(set))
    .sort((a, b) => (a.due_at ?? Number.MAX_VALUE) - (b.due_at ?? Number.MAX_VALUE));

/** @param {OpenSet} set */
function setAction(set) {
  if (set.needs_card) return t("mycard.use");
  if (isThrough(set)) return t(set.day ? "daily.result" : "homework.done");
  return t(set.played ? "homework.continue" : set.day ? "daily.play" : "homework.start");
}

/** @param {Room} room @param {OpenSet} set @param {boolean} leads */
function setItem(room, set, leads) {
  const { played, count, due_at: dueAt } = set;
  const through = isThrough(set);
  const id = `set-${set.set}`;
  return html`<li key=${set.set} class="homework-set">
    <div>
      <b id=${id}><bdi>${setTitle(set)}</bdi></b>
      ${dueAt && !through && !set.day && html`<small>${due(dueAt)}</small>`}
      ${set.day && html`<small>${through ? nextHands(room, set) : t("daily.rule")}</small>`}
    </div>
    <button class=${leads && !through ? "primary" : null} aria-describedby=${id} onClick=${() => openSet(room, set)}>
      ${through && icon("check")}${setAction(set)}
    </button>
    ${!set.needs_card && html`<p>${progressBar(played, count)}<small>${t("homework.progress", { played, count })}</small></p>`}
  </li>`;
}

/** @param {{room: Room}} props */
export function SetList({ room }) {
  const sets = [...setsToDo(room), ...room.sets.filter(isThrough).reverse()];
  const items = sets.map((set, index) => setItem(room, set, index === 0));
  const more = items.slice(SHOWN);
  return html`<section class="paper homework">
    <h2>${t(sets.every(({ day }) => day) ? "daily.heading" : "homework.title")}</h2>
    <ul>${items.slice(0, SHOWN)}</ul>
    ${more.length > 0 && html`<details><summary>${t("andMore", { n: more.length })}</summary><ul>${more}</ul></details>`}
  </section>`;
}

/** Over a match's standings there is space for just the most pressing one. @param {{room: Room}} props */
export function SetReminder({ room }) {
  const [set] = setsToDo(room);
  if (!set) return null;
  return html`<p class="set-offer reminder">
    <bdi>${setTitle(set)}</bdi>
    <button onClick=${() => openSet(room, set)}>${setAction(set)}</button>
  </p>`;
}
