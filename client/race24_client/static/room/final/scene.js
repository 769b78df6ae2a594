// A final on the whole screen: the duel of Knockout, or the last table of Tables.

import { written } from "../../board/arithmetic.js";
import { Cards, faceDown, smallHand } from "../../board/cards.js";
import { t } from "../../lang/i18n.js";
import { state } from "../../state/store.js";
import { cue } from "../../ui/feedback.js";
import { classes, icon } from "../../ui/parts.js";
import { useSecondsOf } from "../../ui/redraw.js";
import { html, useEffect } from "../../vendor/preact.js";
import { Clock } from "../play.js";
import { tieNote } from "../rankings.js";
import { isRunning, remaining, revealed } from "../view.js";
import { handTitle } from "../wording.js";
import {
  corner,
  isDrawn,
  isOfFinal,
  lineUp,
  takerLine,
  takerOf,
  tally,
  timeOf,
  Ways,
} from "./finalists.js";

/** @param {Room} room @param {Stage} stage */
function caption(room, { finalists, first_to: n }) {
  if (!n) return `${t("table.final")} · ${handTitle(room)}`;
  const matchPoint = Math.max(...finalists.map(({ score }) => score)) === n - 1;
  return `${handTitle(room)} · ${matchPoint ? t("final.matchPoint") : t("final.firstTo", { n })}`;
}

/** How many cards somebody has left, and never which. @param {number} left @param {number} dealt */
const cardsLeft = (left, dealt) =>
  html`<p class="finalist-cards" role="img" aria-label=${t("hand.cardsLeft", { n: left })}>
    ${Array.from({ length: dealt }, (_, card) => html`<i class=${classes(card >= left && "used")} />`)}
  </p>`;

/** @param {{room: Room}} props */
function Count({ room }) {
  const left = remaining(room, room.ends_at, performance.now());
  useSecondsOf(left);
  const count = room.paused ? 0 : Math.ceil(left / 1000);
  useEffect(() => {
    if (count) cue("tick");
  }, [count]);
  const shown = room.paused ? icon("pause") : count || t("final.versus");
  return html`<div class="count" aria-hidden="true"><b key=${count}>${shown}</b></div>`;
}

/** @param {Room} room @param {Stage} stage */
function faceOff(room, stage) {
  const { paused, phase, settings } = room;
  const deal = phase === "round" ? room.deal : null;
  const track = deal && room.track;
  const progress = (/** @type {Finalist} */ one) => {
    const landed = track?.landed.find(({ id }) => id === one.id);
    const first = Boolean(landed) && landed === track?.landed[0] && !room.outage;
    const left = track?.chasers.find(({ id }) => id === one.id)?.left ?? settings.cards;
    // In a class, nobody is shown to be still at work.
    const racing = room.is_class
      ? html`<p class="finalist-cards" />`
      : cardsLeft(left, settings.cards);
    const body = landed ? timeOf(landed, first) : racing;
    return corner(one, tally(stage, one), body, first);
  };
  const title = deal ? t("hand.make", { target: deal.target }) : t("hand.getReady");
  return html`<div class=${classes("final face-off", stage.finalists.length !== 2 && "many")}>
    <header>
      <h1><small>${caption(room, stage)} </small>${paused ? t("status.paused") : title}</h1>
      ${deal && html`<${Clock} room=${room} />`}
    </header>
    <div class="final-hand">
      ${
        deal && !paused
          ? html`<${Cards} key=${deal.round} cards=${deal.cards} merges=${[]} faces=${state.prefs.faces} />`
          : html`${faceDown(settings.cards)}<${Count} room=${room} />`
      }
    </div>
    <ul class="finalists">${lineUp(stage).map(progress)}</ul>
  </div>`;
}

/** @param {Room} room @param {Stage} stage @param {Revealed} result */
function replay(room, stage, result) {
  const taker = takerOf(stage, result);
  const title = takerLine(stage, result, null);
  const drawn = isDrawn(stage, result);
  return html`<div class="final replay">
    <header>
      <h1 style=${{ "--letters": String(title.length) }}><small>${caption(room, stage)} </small><span>${title}</span></h1>
      ${drawn && tieNote(result)}
      <p>${smallHand(result.cards)}${!taker && !drawn && html`<b>${written(result.solution)}</b>`}</p>
    </header>
    <${Ways} key=${result.round} room=${room} stage=${stage} result=${result} />
  </div>`;
}

/** Null outside a final, and where the ranking is hidden. @param {Room} room */
export function finalScene(room) {
  const [{ stage }, result] = [room, revealed(room)];
  if (!stage?.finalists.length || !isRunning(room)) return null;
  if (!result) return faceOff(room, stage);
  return isOfFinal(stage, result) ? replay(room, stage, result) : null;
}
