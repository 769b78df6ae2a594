// The standings after a hand, and how that hand moved them.

import { t } from "../../lang/i18n.js";
import { awardIcon } from "../../room/awards.js";
import { teamBox } from "../../room/rankings.js";
import { box, classes, icon, person, portrait, teamMark } from "../../ui/parts.js";
import { html, useRef } from "../../vendor/preact.js";
import { MAX_TEAMS, topOnly } from "./parts.js";

/** How many leaders the server sends. */
const LISTED = 5;

/**
 * @param {Room} room
 * @returns {Leader[] | null} Those who had points before the latest result, if this page saw them.
 */
export function useEarlierLeaders({ result, settings }) {
  const seen = useRef(/** @type {Map<number, Leader[] | null>} */ (new Map())).current;
  if (!result) return null;
  const scorers = (result.leaders ?? []).filter(({ score }) => score > 0);
  seen.set(result.round, settings.hide_ranking ? null : scorers);
  seen.delete(result.round - 2);
  return result.number === 1 ? [] : (seen.get(result.round - 1) ?? null);
}

/** @param {string} look @param {string} label @param {View} sign */
const mark = (look, label, sign) =>
  html`<span class="wall-mark ${look}" role="img" aria-label=${label}>${sign}</span>`;

/** @param {number} n Places risen, or fallen if it is negative. */
const moveMark = (n) =>
  mark(
    "wall-move",
    t(n > 0 ? "moves.up" : "moves.down", { n: Math.abs(n) }),
    `${n > 0 ? "▲" : "▼"}${Math.abs(n)}`,
  );

/** @param {Room} room @param {Leader} leader @param {number} index @param {Leader[] | null} earlier */
function row({ is_class: isClass }, leader, index, earlier) {
  const { id, name, score, place, team, streak = 0 } = leader;
  const was = earlier?.find((one) => one.id === id);
  const entered = !was && Boolean(earlier?.length);
  const risen = was ? was.place - place : 0;
  const showsMove = isClass ? risen > 0 : risen !== 0;
  // Somebody from beyond a list that was cut had a score that this page never saw.
  const wasWhole = earlier && earlier.length < (isClass ? 1 : LISTED);
  const gain = was || wasWhole ? score - (was?.score ?? 0) : 0;
  const from = !earlier ? index : was ? earlier.indexOf(was) : index + 2;
  const style = { "--from": String(from - index), "--seen": earlier && !was ? "0" : "1" };
  return html`<li key=${id} class=${classes((risen > 0 || entered) && "rose")} style=${style}>
    <span class="place-number">${place}</span>${portrait(leader)}${teamMark(team)}
    <p class="wall-who">${person(name || t("player.removed"))}<span>
    ${entered && mark("wall-move", t("moves.entered"), "▲")}${showsMove && moveMark(risen)}
    ${streak > 1 && mark("wall-streak", t("moves.streak", { n: streak }), html`${awardIcon("streak")}${streak}`)}
    ${gain > 0 && mark("wall-gain", t("result.points", { n: gain }), `+${gain}`)}
    </span></p><b>${score}</b>
  </li>`;
}

/** @param {Room} room @param {Pick<Result, "leaders" | "teams"> & {last?: boolean}} told
 * @param {Leader[] | null} earlier */
export function standings(room, { leaders: all = [], teams = [], last }, earlier) {
  const players = Math.max(room.crowd.present, all.length);
  const scorers = all.filter(({ score }) => score > 0);
  const leaders = topOnly(scorers, players).slice(0, teams.length ? MAX_TEAMS : LISTED);
  if (!teams.length && !leaders.length) return null;
  if (last) {
    return html`<div class="wall-side"><p class="wall-held">${icon("trophy")}${t("moves.held")}</p></div>`;
  }
  const [first, second] = leaders;
  const overtook = earlier?.[0] && first && first.id !== earlier[0].id && second?.place !== 1;
  const rows = leaders.map((leader, index) => row(room, leader, index, earlier));
  return html`<div class="wall-side">
    ${teamBox(teams, room, MAX_TEAMS)}
    ${first && box(t("leaders"), html`<ol class="ranking wall-standings">${rows}</ol>`)}
    ${overtook && !teams.length && html`<p class="wall-news">${t("moves.lead", { name: first.name })}</p>`}
  </div>`;
}

/** Below a hand, on a screen that can scroll. @param {Room} room */
export const standingsSoFar = (room) =>
  room.phase === "round" && room.track && standings(room, room.track, null);
