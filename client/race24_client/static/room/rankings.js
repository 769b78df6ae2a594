// Rankings, as players, the projector, the console and the report show them.

import { language, listed, seconds, t } from "../lang/i18n.js";
import { modeOf } from "../state/store.js";
import {
  box,
  classes,
  ownSeat,
  person,
  player,
  portrait,
  teamLabel,
  teamMark,
} from "../ui/parts.js";
import { html } from "../vendor/preact.js";
import { waitsForHost } from "./view.js";

/** Up to this many are a few friends, and the server keeps no place private. */
const FEW = 5;

/** Somebody who was removed after a match keeps their place, but not their name.
 * @param {string} name */
export const shownName = (name) => name || t("player.removed");

export const confetti = () =>
  html`<div class="confetti" aria-hidden="true">
    ${Array.from({ length: 18 }, (_, index) => {
      const style = { left: `${(index * 37) % 97}%`, animationDelay: `${(index * 53) % 400}ms` };
      return html`<i style=${style} />`;
    })}
  </div>`;

/** @typedef {import("../ui/parts.js").TeamNames} TeamNames */

/** @typedef {Leader & {note?: string | null}} Placed A `note` stands in for the points. */

/** With what the match's mode says of each, where points did not decide the places.
 * @param {Room} room @param {Finished} finished @param {Leader[]} leaders @returns {Placed[]} */
export function withNotes(room, { settings }, leaders) {
  const played = { ...room, settings };
  return leaders.map((one) => ({ ...one, note: modeOf(played).podiumNote?.(played, one) }));
}

/** @param {Placed[]} leaders @param {string | null} you @param {TeamNames} [names] */
export const leaderList = (leaders, you, names) =>
  html`<ol class="ranking">
    ${leaders.map(
      ({ id, name, face, score, note, place, team }) =>
        html`<li key=${id} class=${classes(id === you && "you")}>
          <span class="place-number">${place}</span>${teamMark(team, names)}${player({ id, face }, shownName(name))}
          ${id === you && html`<small>${t("you")}</small>`}${note ? html`<small>${note}</small>` : html`<b>${score}</b>`}
        </li>`,
    )}
  </ol>`;

/** @param {number} score */
export const teamPoints = (score) => score.toLocaleString(language, { maximumFractionDigits: 2 });

/** A team with nobody in it did not play.
 * @param {TeamScore[]} teams @param {number} [most] @param {TeamNames} [names] */
export function teamList(teams, most, names) {
  const rows = teams.filter(({ place }) => place !== null).slice(0, most);
  if (!rows.length) return null;
  return html`<ol class="ranking teams">
    ${rows.map(
      ({ team, score, place }) => html`<li key=${team}>
        <span class="place-number">${score > 0 && place}</span>
        <span class="name">${teamLabel(team, names)}</span><b>${teamPoints(score)}</b>
      </li>`,
    )}
  </ol>`;
}

/** @param {TeamScore[]} teams @param {Room | Finished} match @param {number} [most] */
export function teamBox(teams, { settings, traits }, most) {
  const list = teamList(teams, most, settings.team_names);
  return list && box(t(waitsForHost(traits) ? "teams" : "team.scores"), list);
}

/** @param {Room | Finished} match */
export const placesByPoints = (match) => modeOf(match).placesByPoints ?? true;

/**
 * Those whose place was earned. Where points do not decide, a place can be had with none.
 * @param {Leader[]} leaders @param {Room | Finished} match
 */
export function deserving(leaders, match) {
  const byLasting = !placesByPoints(match) && leaders.some(({ score }) => score > 0);
  const isAlone = (/** @type {number} */ place) =>
    leaders.filter((one) => one.place === place).length === 1;
  return leaders.filter(({ score, place }) => score > 0 || (byLasting && isAlone(place)));
}

/**
 * A few friends want the whole score line, once there is one. In a class, nobody is listed with
 * nothing.
 * @param {Room} room @param {Leader[]} leaders @param {Finished} [finished] If they are its.
 */
export function worthListing(room, leaders, finished) {
  const match = finished ?? room;
  const own = finished ? room.me?.finish : room.mine.result;
  const isFew = (finished?.players ?? room.crowd.present) <= FEW;
  const open = !room.is_class && (isFew || room.settings.all_places) && !own?.low;
  const scorers = deserving(leaders, match);
  return scorers.length && match.traits.first_wins && open ? leaders : scorers;
}

/** The leaders, and the player too if they are further down but not low. @param {Room} room
 * @param {Leader[]} leaders @param {OwnResult | OwnFinish | null} [you] @returns {Leader[]} */
export function withYou(room, leaders, you) {
  const { you: id, me } = room;
  if (!you?.place || !me?.score || you.low || !id || leaders.some((one) => one.id === id))
    return leaders;
  const team = "team" in you ? you.team : me.team;
  return [...leaders, { ...ownSeat(room), score: me.score, place: you.place, team }];
}

/** @param {Result} result */
export const margin = ({ margin_ms: ms }) =>
  typeof ms === "number" &&
  html`<p class="margin">${t("result.margin", { time: seconds(ms, 3) })}</p>`;

/** @param {Result} result */
export const tieNote = ({ tied }) =>
  Boolean(tied) && html`<p class="margin tie">${t("result.tied.why")}</p>`;

/** A long word gets smaller type, so that a name is not broken. @param {string} name */
export function fitted(name) {
  const longest = Math.max(...name.split(/[\s-]/).map((word) => word.length));
  return { fontSize: `${Math.max(0.65, Math.min(1, 7.5 / longest))}em` };
}

/** @param {Leader[]} leaders @param {Finished} finished */
export const onPodium = (leaders, finished) =>
  deserving(leaders, finished)
    .filter(({ place }) => place <= 3)
    .slice(0, 3);

/** @param {Placed} leader @param {TeamNames} names */
const takenStep = ({ id, name, face, score, note, place, team }, names) =>
  html`<li key=${id} class="step-${place}">
    ${portrait({ id, face })}
    <p style=${fitted(shownName(name))}>${teamMark(team, names)}${person(shownName(name))}</p>
    <div><b>${place}</b><span>${note ?? `${score} ${t("points", { n: score })}`}</span></div>
  </li>`;

/** @param {Leader} leader */
const emptyStep = ({ place }) =>
  html`<li class="step-${place} awaited">
    <span role="img" aria-label=${t("suspense.hidden")}>?</span><div><b>${place}</b></div>
  </li>`;

/** The height of a step goes by the place, so that equals stand level.
 * @param {Placed[]} leaders From `onPodium`.
 * @param {TeamNames} names @param {number} [shown] The best place to show. */
export const podium = (leaders, names, shown = 1) =>
  html`<ol class="podium">
    ${leaders.map((one) => (one.place < shown ? emptyStep(one) : takenStep(one, names)))}
  </ol>`;

/** @param {Finished} finished */
export const hasWinner = ({ champion, winning_teams: teams }) =>
  champion !== null || teams.length > 0;

/**
 * Fewer points above more, or equal points in different places, would look like a mistake.
 * @param {Finished} finished @param {Leader[]} leaders Those who are shown.
 */
export function whyNote(finished, leaders) {
  const own = modeOf(finished).whyNote?.(finished) ?? null;
  if (own !== null) return leaders.length > 0 && own;
  const { decided_by: decider, final } = finished;
  const byFinal = decider === "final";
  const byPoints = leaders.slice(byFinal ? 1 : 0);
  const tied =
    decider === "time" ||
    (byFinal && final[0].score === final[1]?.score) ||
    byPoints.some(({ score, place }, index) => {
      const above = byPoints[index - 1];
      return above?.score === score && above.place !== place;
    });
  const scores = listed(final.map(({ name, score }) => `${shownName(name)}\xa0${score}`));
  const reasons = [byFinal && t("finish.byFinal", { scores }), tied && t("finish.tie")];
  return (byFinal || tied) && html`<p class="why">${reasons.filter(Boolean).join(" ")}</p>`;
}
