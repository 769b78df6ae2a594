// The people of a final: their score, their cards in a hand, and their way after it.

import { Cards, solutionSteps } from "../../board/cards.js";
import { seconds, t } from "../../lang/i18n.js";
import { state } from "../../state/store.js";
import { classes, faceOf, icon, person, portrait } from "../../ui/parts.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { correctedTime } from "../handicap-notes.js";
import { fitted } from "../rankings.js";

const STEP_MS = 1000;

/** A name has one line here, so its whole length counts as well as its longest word.
 * @param {string} name */
const fit = (name) =>
  Math.min(Number.parseFloat(fitted(name).fontSize), Math.max(0.65, 12 / name.length));

/** In an order that no score changes, so that nobody swaps sides. @param {Stage} stage */
export const lineUp = ({ finalists }) =>
  [...finalists].sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }));

/** Whether a result is of a hand of the final, and not of the one that chose its finalists.
 * @param {Stage} stage @param {Result} result */
export const isOfFinal = ({ finalists, first_to, is_final, went_count }, { number, tied }) =>
  is_final &&
  number > 1 &&
  !went_count &&
  (finalists.some(({ score }) => score) ||
    Boolean(first_to && tied) ||
    !finalists.some(({ merges }) => merges));

/** The result's own winner may be somebody who is out. @param {Stage} stage @param {Result} result */
export function takerOf({ finalists }, { winner, tied }) {
  const time = (/** @type {Finalist} */ one) => one.corrected_ms ?? one.ms ?? 0;
  const solvers = finalists.filter(({ merges }) => merges).sort((a, b) => time(a) - time(b));
  if (tied && solvers.length > 1 && solvers[0].ms === solvers[1].ms) return undefined;
  return solvers.find(({ id }) => id === winner) ?? solvers[0];
}

/** Finalists solved it, and an outage hid who was first. @param {Stage} stage @param {Result} result */
export const isDrawn = (stage, result) =>
  !takerOf(stage, result) && stage.finalists.some(({ merges }) => merges);

/** @param {Stage} stage @param {Result} result @param {string | null} you */
export function takerLine(stage, result, you) {
  const taker = takerOf(stage, result);
  if (!taker) return t(isDrawn(stage, result) ? "result.tied" : "final.noPoint");
  const hasWon = taker.score === stage.first_to;
  if (taker.id === you) return t(hasWon ? "final.youWin" : "final.youTake");
  return t(hasWon ? "final.wins" : "final.takes", { name: taker.name });
}

/** Pips in a race to some wins, and otherwise points. @param {Stage} stage @param {Finalist} one */
export function tally({ first_to: total }, { score: n }) {
  if (!total) return html`<span class="tally"><b>${n}</b> ${t("points", { n })}</span>`;
  return html`<span class="tally" role="img" aria-label=${t("final.score", { n, total })}>
    ${Array.from({ length: total }, (_, pip) => html`<i class=${classes(pip < n && "won")} />`)}
  </span>`;
}

/** @param {Finalist} one @param {View} score @param {View} body @param {unknown} [ahead] */
export const corner = (one, score, body, ahead) =>
  html`<li key=${one.id} class=${classes("finalist", `colour-${faceOf(one)[1]}`, ahead && "ahead")}>
    <div class="finalist-who" style=${{ "--fit": String(fit(one.name)) }}>
      ${portrait(one)}<p>${person(one.name)}${score}</p>
    </div>
    ${body}
  </li>`;

/** @param {{ms?: number | null, corrected_ms?: number | null}} answer @param {boolean} first */
export function timeOf({ ms = null, corrected_ms }, first) {
  const time = correctedTime({ ms, corrected_ms });
  return html`<p class="finalist-time">
    ${icon(first ? "trophy" : "check")}<b>${seconds(ms ?? 0, 2)}</b>
    ${time && html`<small>${t("handicap.countsAs", { time })}</small>`}
  </p>`;
}

/** Every finalist's way, merge by merge and in step.
 * @param {{room: Room, stage: Stage, result: Result}} props */
export function Ways({ room, stage, result }) {
  const { cards } = result;
  const [beat, setBeat] = useState(0);
  const done = beat >= cards.length - 1;
  useEffect(() => {
    const timer = done ? undefined : setTimeout(() => setBeat(beat + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [beat]);
  const taker = takerOf(stage, result);
  // The last points would tell the podium, which the ending reveals.
  const secret = result.last && !stage.first_to;
  const way = (/** @type {Finalist} */ one) =>
    one.merges
      ? html`${timeOf(one, one === taker)}
          <div class="finalist-way">
            <${Cards} cards=${cards} merges=${one.merges.slice(0, beat)} mood=${done && "solved"}
              faces=${state.prefs.faces} />
            ${solutionSteps(cards, one.merges, beat)}
          </div>`
      : html`<p class="finalist-none">${!room.is_class && [icon("cross"), t("final.unsolved")]}</p>`;
  return html`<ul class=${classes("finalists ways-of-final", stage.finalists.length > 2 && "many")}>
    ${lineUp(stage).map((one) => corner(one, !secret && tally(stage, one), way(one), one === taker))}
  </ul>`;
}
