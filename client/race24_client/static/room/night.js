// A night of matches: its standings, and the queued game that comes next.

import { t } from "../lang/i18n.js";
import { showHostScreen, state } from "../state/store.js";
import { classes, icon, person, portrait } from "../ui/parts.js";
import { useSecondsOf } from "../ui/redraw.js";
import { html } from "../vendor/preact.js";
import { modeTitle } from "./labels.js";
import { isRunning, remaining } from "./view.js";

/** @param {ShownSettings} settings */
export const gameTitle = ({ mode, levelled }) =>
  levelled && state.info?.modes[mode]?.own_pace ? t("game.levelled") : modeTitle(mode);

/** Nothing until the night's second match. @param {Room} room @param {Finished} finished */
export function nightBox({ you, me }, { night }) {
  if (!night) return null;
  const { leaders, matches } = night;
  const { place = null, points = 0 } = me?.night ?? {};
  const row = (/** @type {Leader} */ one) =>
    html`<li key=${one.id} class=${classes(one.id === you && "you")}>
      <span class="place-number">${one.place}</span>${portrait(one)}${person(one.name || t("player.removed"))}
      ${one.id === you && html`<small>${t("you")}</small>`}<b>${one.score}</b>
    </li>`;
  const unlisted = you && points > 0 && !leaders.some(({ id }) => id === you);
  if (!leaders.length && !unlisted) return null;
  return html`<section class="box night">
    <h2>${t("night.title", { n: matches })}</h2>
    ${leaders.length > 0 && html`<ol class="ranking">${leaders.map(row)}</ol>`}
    ${unlisted && html`<p>${t("night.yours", { n: points })} ${place && t("night.place", { place })}</p>`}
  </section>`;
}

/** Between matches. Before the first, the queue has no clock. @param {{room: Room}} props */
export function NextGame({ room }) {
  const { queue, next_game_at: due } = room;
  const left = remaining(room, due, performance.now());
  useSecondsOf(left);
  if (!queue.length || isRunning(room)) return null;
  const game = gameTitle(queue[0]);
  return html`<p class="next-game">
    <b>${icon("timer")}${t(due === null ? "night.after" : "night.next", { game })}</b>
    ${due !== null && html`<span role="timer">${t("night.in", { n: Math.ceil(left / 1000) })}</span>`}
  </p>`;
}

let isPlannerWanted = false;

/** True once, for the console that `plannerButton` has led to. */
export function takePlannerWish() {
  const wanted = isPlannerWanted;
  isPlannerWanted = false;
  return wanted;
}

/** From the lobby of a host who plays to the queue, which is in the console. @param {Room} room */
export function plannerButton({ host, queue, traits }) {
  const open = () => {
    isPlannerWanted = true;
    showHostScreen("console");
  };
  const label = t(queue.length ? "queue.count" : "queue.title", { n: queue.length });
  return host && !traits.private && html`<button onClick=${open}>${icon("timer")}${label}</button>`;
}
