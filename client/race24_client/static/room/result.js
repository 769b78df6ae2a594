// What a player sees after a round.

import { written } from "../board/arithmetic.js";
import { smallHand, solutionSteps } from "../board/cards.js";
import { seconds, t } from "../lang/i18n.js";
import { modeOf, state } from "../state/store.js";
import { box, icon, player } from "../ui/parts.js";
import { useTicks } from "../ui/redraw.js";
import { html } from "../vendor/preact.js";
import { moveOn, useWays } from "./commands.js";
import { finishHand } from "./extra-play.js";
import { correctedTime } from "./handicap-notes.js";
import { MatchClock } from "./match-clock.js";
import { duelled, ownOutcome } from "./own-outcome.js";
import { UnfinishedHand } from "./play.js";
import {
  confetti,
  leaderList,
  margin,
  placesByPoints,
  teamBox,
  tieNote,
  withYou,
  worthListing,
} from "./rankings.js";
import { reactions } from "./reactions.js";
import { mayActForHost, remaining } from "./view.js";
import { handTitle, resultDetail, resultTitle, wasFirst } from "./wording.js";

/** @param {Pick<Ways, "count" | "others"> | null} ways */
function otherWays(ways) {
  const others = ways?.others ?? [];
  if (!others.length) return html`<p class="ways muted">${ways && t("ways.only")}</p>`;
  const [shown, n] = [others.length, (ways?.count ?? 0) - 1];
  return html`<details class="ways">
    <summary>${n > shown ? t("ways.some", { shown, n }) : t("ways.others", { n: shown })}</summary>
    <ul>${others.map((way) => html`<li>${written(way)}</li>`)}</ul>
  </details>`;
}

/** @param {{room: Room}} props */
function Onward({ room }) {
  useTicks();
  const { crowd, ends_at: endsAt, host, mine, paused, traits } = room;
  const now = performance.now();
  const moves = host || mayActForHost(room, "next", now);
  const wait = endsAt === null ? null : Math.ceil(remaining(room, endsAt, now) / 1000);
  const closing = traits.ranked ? "next.standings" : "recap.title";
  const label = moves ? (room.last ? closing : "next.hand") : "next.ready";
  const timed = wait === null ? !moves && t("next.byHost") : t("next.in", { n: wait });
  const ready = crowd.ready > 0 && t("next.readyCount", { n: crowd.ready, total: crowd.present });
  const words = paused ? t("status.paused") : [timed, ready].filter(Boolean).join(" · ");
  const waiting = mine.ready && !moves;
  return html`<div class="onward">
    ${
      (room.you || moves) &&
      html`<button class=${waiting ? null : "primary"} aria-disabled=${waiting} onClick=${moveOn}>
        ${t(label)}${icon(waiting ? "check" : "next")}<kbd aria-hidden="true">N</kbd>
      </button>`
    }
    ${!traits.private && html`<p>${words}</p>`}
  </div>`;
}

/** @param {Solver} solver */
function timeRow(solver) {
  const [real, time] = [html`<b>${seconds(solver.ms, 2)}</b>`, correctedTime(solver)];
  const both =
    time &&
    html`<span class="corrected">${real} <small>${t("handicap.countsAs", { time })}</small></span>`;
  return html`<li>${player(solver)}${both || real}</li>`;
}

/** @param {Result} result */
function explorerBox({ explorers }) {
  const rows = explorers?.map((one) => html`<li>${player(one)}<b>${one.ways}</b></li>`);
  return rows?.length ? box(t("another.found"), html`<ul class="ranking">${rows}</ul>`) : null;
}

/** @param {{room: Room, result: Revealed}} props */
export function RoundResult(props) {
  const { board } = state;
  if (board?.kind === "replay") return html`<${UnfinishedHand} ...${props} board=${board} />`;
  return html`<${Outcome} ...${props} />`;
}

/** @param {{room: Room, result: Revealed}} props */
function Outcome({ room, result }) {
  const ways = useWays(room, result);
  const { cards, teams = [], times = [] } = result;
  const [you, score] = [room.mine.result, room.me?.score ?? 0];
  const leaders = withYou(room, worthListing(room, result.leaders ?? []), you);
  const won = wasFirst(room, result);
  const fastest = html`<ol class="ranking">
      ${times.map(timeRow)}
    </ol>
    ${margin(result)}`;
  // The last hand's standings would give the podium away.
  const keptBack = room.last && room.traits.ranked;
  const leaderBox = leaders.length > 0 && box(t("leaders"), leaderList(leaders, room.you));
  const scores = keptBack
    ? [!room.settings.hide_ranking && html`<p class="kept-back">${t("own.keptBack")}</p>`]
    : [teamBox(teams, room), leaderBox];
  // In a knockout or a final, who can still win matters more than the points.
  const ownPart = modeOf(room).afterResult?.(room, result);
  const [standings, ...further] = [room.stage && ownPart, ...scores].filter(Boolean);
  const details = [
    ...further,
    (times.length > 1 || (times.length > 0 && !won)) && box(t("result.fastest"), fastest),
    explorerBox(result),
  ];
  const isListed = !keptBack && leaders.some(({ id }) => id === room.you);
  const worthSaying = you && placesByPoints(room) && (score > 0 || !leaders.length);
  const total = worthSaying && room.traits.ranked && !isListed && t("finish.score", { n: score });
  const time = correctedTime(you);
  const unsolved = room.traits.ranked && you && typeof you.ms !== "number";
  const races = room.traits.ranked && you;
  const detail = duelled(room, result)
    ? typeof you?.ms === "number" && t("result.time", { time: seconds(you.ms, 2) })
    : resultDetail(room, result);
  const words = html`<p class="muted">${handTitle(room)} · ${t(`difficulty.${result.grade}`)}</p>
    <h1>${won && !races && icon("trophy")}${resultTitle(room, result)}</h1>
    <p>${detail} ${total}</p>
    ${time && html`<p>${t("handicap.result", { time })}</p>`}
    ${room.mine.ways > 0 && html`<p class="praise">${t("another.yours", { n: room.mine.ways })}</p>`}
    <${MatchClock} room=${room} tag="p" />`;
  const aside = (/** @type {View[]} */ parts) =>
    room.traits.ranked && parts.some(Boolean) && html`<div class="stack aside">${parts}</div>`;
  return html`<section class="reveal">
    ${won && !result.tied && confetti()}
    ${races ? ownOutcome(room, result, words) : html`<header class="headline">${words}</header>`}
    ${tieNote(result)}
    <div class="result-parts">
      ${aside([standings])}
      <div class="stack worked">
        <section class="solution paper" aria-label=${t("solution")}>
          ${smallHand(cards)} ${solutionSteps(cards, result.merges)}
          <p class="expression">${written(result.solution)}</p>
          ${otherWays(ways)}
        </section>
        <${Onward} room=${room} />
        ${reactions(room)}
        ${unsolved && html`<button onClick=${() => finishHand(room, result)}>${t("unfinished.try")}</button>`}
        ${!room.stage && ownPart}
      </div>
      ${aside(details)}
    </div>
  </section>`;
}
