// What the big screen's scenes share.

import { isRunning } from "../../room/view.js";
import { modeOf } from "../../state/store.js";
import { icon, portrait } from "../../ui/parts.js";
import { html } from "../../vendor/preact.js";

export const MAX_TEAMS = 3;

/**
 * In a small room the top five would be everybody.
 * @param {Leader[]} leaders @param {number} players
 */
export const topOnly = (leaders, players) =>
  leaders.filter(({ place }) => place <= Math.max(1, players * 0.75));

/** A headline that keeps to one line, however long the name in it.
 * @param {string} text @param {unknown} [trophy] @param {Named} [seat] Its face stands for the trophy. */
export const headline = (text, trophy, seat) =>
  html`<h1 class="wall-headline" style=${{ "--letters": String(text.length + 3) }}>
    ${trophy && (seat ? portrait(seat) : icon("trophy"))}${text}
  </h1>`;

/** @param {Room} room */
export const scoreboardOf = (room) => isRunning(room) && modeOf(room).scoreboard?.(room);

/** @param {Room} room */
export const roomTitle = ({ settings: { title } }) =>
  title && html`<bdi class="name room-name">${title}</bdi>`;

/** As in pocket.css. */
export const onPhone = () => matchMedia("(max-width: 40em)").matches;
