// Knockout: the slowest go out on each hand, and the last two duel.

import { written } from "../board/arithmetic.js";
import { smallHand } from "../board/cards.js";
import { listed, seconds, t } from "../lang/i18n.js";
import { isDrawn, isOfFinal, lineUp, takerLine, takerOf } from "../room/final/finalists.js";
import { duelScore, finalWays } from "../room/final/phone.js";
import { finalScene } from "../room/final/scene.js";
import { handicapLine, handicapWinner } from "../room/handicap-notes.js";
import { duelled } from "../room/own-outcome.js";
import { Clock } from "../room/play.js";
import { tieNote } from "../room/rankings.js";
import { revealed } from "../room/view.js";
import { publicResultTitle } from "../room/wording.js";
import { box, classes, icon, person, portrait } from "../ui/parts.js";
import { html } from "../vendor/preact.js";

const MOST_DOTS = 200;

/** Null in the warm-up. @param {Room} room */
function fieldOf({ mode }) {
  if (mode?.type !== "knockout_field" || mode.stage.left === null) return null;
  const { stage, going, went, chasers } = mode;
  return { went_count: 0, ...stage, left: mode.stage.left, going, went, chasers };
}

/** @typedef {NonNullable<ReturnType<typeof fieldOf>>} Field */

/** @param {Room} room @returns {number | null} The hand that put this player out, or 0 if they came late. */
const outIn = ({ me }) => (me?.mode?.type === "knockout_seat" ? me.mode.out_in : null);

/** @param {Room} room */
const isOut = (room) => outIn(room) !== null;

/** @param {Room} room */
const outLine = (room) => t(outIn(room) ? "knockout.out" : "knockout.late");

/** After a hand, the field is already that of the next. @param {Room} room */
function handTitle(room) {
  const [field, result] = [fieldOf(room), revealed(room)];
  if (!field || result?.number === 1) return t("knockout.warmUp");
  if (result && !isOfFinal(field, result)) return t("knockout.left", { n: field.left });
  if (field.is_final) return t(field.left > 1 ? "final.duel" : "mode.knockout");
  return t("knockout.field", { left: field.left, n: field.going });
}

/** Where a player stands, as the hand comes. @param {Room} room */
function standing(room) {
  const field = fieldOf(room);
  if (!field) return t("knockout.warmUp.line");
  if (isOut(room)) return outLine(room);
  if (!field.is_final) return t("knockout.in", { n: field.left - field.going });
  return field.finalists.length
    ? duelScore(room, field)
    : t("final.firstTo", { n: field.first_to });
}

/** @param {Field} field */
const whatNext = ({ going, left }) =>
  going ? t("knockout.next", { n: going }) : left > 1 && t("knockout.toDuel");

/** A dot for each who is in, and a ring for each who goes. @param {number} safe @param {number} going */
function dots(safe, going) {
  const count = Math.min(safe + going, MOST_DOTS);
  const rings = Math.round((going * count) / (safe + going));
  return html`<span class=${classes("field-dots", count > 40 && "crowded")} aria-hidden="true">
    ${Array.from({ length: count }, (_, dot) => html`<i class=${classes(dot >= count - rings && "going")} />`)}
  </span>`;
}

/** The race of those who are out. @param {Field} field @param {string | null} you */
const prizeTable = ({ chasers }, you) =>
  chasers.length > 0 &&
  html`<ol class="ranking">
    ${chasers.map(
      (one) => html`<li key=${one.id} class=${classes(one.id === you && "you")}>
        ${portrait(one)}${person(one.name)}${one.id === you && html`<small>${t("you")}</small>`}<b>${one.score}</b>
      </li>`,
    )}
  </ol>`;

/** @param {readonly Named[]} seats @param {number} more @param {string} look */
const gallery = (seats, more, look) =>
  html`<ul class=${classes("gallery", look, seats.length > 4 && "many")}>
    ${seats.map(
      (one, order) => html`<li key=${one.id} style=${{ animationDelay: `${order * 120}ms` }}>
        ${portrait(one)}${look === "went" && icon("cross")}${person(one.name)}
      </li>`,
    )}
    ${more > 0 && html`<li class="more">+${more}</li>`}
  </ul>`;

/** The wall after a hand: who went out, and how many are left.
 * @param {Room} room @param {Field} field @param {Revealed} result */
function cut(room, field, result) {
  const { left, went, went_count: n } = field;
  const spared = t(result.number === 1 ? "knockout.warmedUp" : "knockout.nobody");
  const time = result.winner && result.times?.[0] && seconds(result.times[0].ms, 2);
  const prize = prizeTable(field, null);
  const duel = field.finalists.length > 1 && gallery(lineUp(field), 0, "duel");
  return html`<div class="cut">
    <section class="cut-went">
      <h1>${n ? t("knockout.went", { n }) : spared}</h1>
      ${went.length > 0 && gallery(went, n - went.length, "went")}
      <div class="cut-hand">
        <p>${smallHand(result.cards)}<b>${written(result.solution)}</b></p>
        <p>${publicResultTitle(room, result)} ${time}</p>
        ${tieNote(result)}
      </div>
    </section>
    <section class="cut-left">
      <h2>${t("knockout.left", { n: left })}</h2>
      ${duel || dots(left, n)}
      ${!result.last && html`<p>${whatNext(field)}</p>`}
      ${prize && box(t("knockout.prize"), prize)}
    </section>
  </div>`;
}

/** With the score, a duellist's own first. @param {Room} room @param {Field} field @param {Result} result */
function duelTitle({ you }, field, result) {
  if (!field.finalists.length) return null;
  const sides = lineUp(field).sort((a, b) => Number(b.id === you) - Number(a.id === you));
  const score = sides.length > 1 ? ` ${sides[0].score}\u2060–\u2060${sides[1].score}` : "";
  return takerLine(field, result, you) + score;
}

/** @param {Room} room @param {Result} result */
function outcome(room, result) {
  const field = fieldOf(room);
  if (!field) return null;
  // To be knocked out is no success, whatever the points.
  if (outIn(room) === result.number) return "missed";
  if (duelled(room, result)) {
    if (isDrawn(field, result)) return "scored";
    return takerOf(field, result)?.id === room.you ? "won" : "missed";
  }
  const wasCut = result.number > 1 && !result.last && !isOfFinal(field, result);
  return wasCut && !isOut(room) && !room.mine.result?.points ? "spared" : null;
}

/** Whether places went by the knockout, and not by points. @param {Finished | null} finished */
const wasFought = (finished) => ["final", "lasting"].includes(finished?.decided_by ?? "");

/** @type {ModeHooks} */
export default {
  placesByPoints: false,
  handTitle,
  outcome,
  winnerLine: handicapWinner,

  resultTitle(room, result) {
    const field = fieldOf(room);
    if (!field) return null;
    if (isOut(room)) return outIn(room) === result.number ? t("knockout.wentOut") : outLine(room);
    if (isOfFinal(field, result)) return duelTitle(room, field, result);
    if (!room.me || field.left < 2 || result.last) return null;
    if (field.is_final) return t("knockout.inDuel");
    return t(result.number === 1 ? "knockout.warmedUp" : "knockout.through");
  },

  // Points keep nobody in, so they are not shown.
  header: (room) => html`<${Clock} room=${room} />`,

  strip: (room) =>
    html`<p class=${classes("standing", isOut(room) && "out")}>${standing(room)}</p>`,

  countdownLine(room) {
    const field = fieldOf(room);
    if (room.me || !field) return standing(room);
    return dots(field.left - field.going, field.going);
  },

  afterResult(room, result) {
    const field = fieldOf(room);
    if (!field) return null;
    const ways = finalWays(room, result);
    if (isOut(room)) {
      const prize = html`<p>${t("knockout.playOn")}</p>${prizeTable(field, room.you)}`;
      return html`${box(t("knockout.prize"), prize)}${ways}`;
    }
    if (ways || result.last || isOfFinal(field, result)) return ways;
    return html`<p class="field-next">${dots(field.left, field.went_count)}${whatNext(field)}</p>`;
  },

  projectorLine(room) {
    const field = fieldOf(room);
    if (!field) return t("knockout.warmUp.line");
    if (field.is_final) {
      const scores = listed(lineUp(field).map(({ name, score }) => `${name}\xa0${score}`));
      return scores || t("final.firstTo", { n: field.first_to });
    }
    return html`${dots(field.left - field.going, field.going)}${handicapLine(room)}`;
  },

  projectorScene(room) {
    const [field, result] = [fieldOf(room), revealed(room)];
    const isCut = field && result && !isOfFinal(field, result);
    return isCut ? cut(room, field, result) : finalScene(room);
  },

  podiumNote({ finished, stage }, { id, place }) {
    if (!wasFought(finished)) return null;
    const duellist = finished?.final.find((one) => one.id === id);
    if (duellist) return t("knockout.wins", { n: duellist.score });
    return t(place <= (stage?.left ?? 1) ? "knockout.stillIn" : "knockout.lasted");
  },

  // A duel that somebody won speaks for itself, on the podium.
  whyNote({ decided_by: decider, final }) {
    const isDrawnDuel = decider === "final" && final[0].score === final[1]?.score;
    return (
      (decider === "lasting" || isDrawnDuel) && html`<p class="why">${t("knockout.early")}</p>`
    );
  },

  afterPodium(room, finished) {
    const best = fieldOf(room)?.chasers[0];
    if (!best || !wasFought(finished) || !finished.leaders.length) return null;
    return html`<p class="prize">
      <b>${t("knockout.prize")}</b><span>${portrait(best)}${person(best.name)}</span>
      <small>${t("knockout.prize.won", { n: best.score })}</small>
    </p>`;
  },
};
