// What follows a round, and what follows a match.

import { command, mayStandIn, moveOn } from "../game/actions.js";
import { replayMissed } from "../game/board.js";
import { handAddress } from "../game/entry.js";
import { finishDetail, finishTitle, handTitle, resultDetail, resultTitle } from "../game/room.js";
import { language, seconds, t, written } from "../i18n.js";
import { send } from "../net/link.js";
import { isSolo, remaining, state, update } from "../state.js";
import { soloStats } from "../storage.js";
import { html, useEffect } from "../vendor/preact.js";
import { smallHand, solutionSteps } from "./cards.js";
import { baseAddress, StartButton } from "./lobby.js";
import { CopyButton, classes, icon, person, teamLabel, useTicks } from "./parts.js";

/** Asks for what a screen needs, and again after a reconnect. @param {Outgoing | null} message */
export function useAsk(message) {
  useEffect(() => {
    if (message) send(message);
  }, [JSON.stringify(message), state.link]);
}

export const confetti = () =>
  html`<div class="confetti" aria-hidden="true">
    ${Array.from({ length: 18 }, (_, index) => {
      const style = { left: `${(index * 37) % 97}%`, animationDelay: `${(index * 53) % 400}ms` };
      return html`<i style=${style} />`;
    })}
  </div>`;

/** @param {Leader[]} leaders @param {string | null} you */
export const leaderList = (leaders, you) =>
  html`<ol class="ranking">
    ${leaders.map(
      ({ id, name, score, place }) =>
        html`<li key=${id} class=${classes(id === you && "you")}>
          <span class="place-number">${place}</span>${person(name)}
          ${id === you && html`<small>${t("you")}</small>`}<b>${score}</b>
        </li>`,
    )}
  </ol>`;

/** @param {Team[]} teams */
export const teamList = (teams) =>
  html`<ol class="ranking">
    ${teams.map(({ team, score }) => {
      const points = score.toLocaleString(language, { maximumFractionDigits: 1 });
      return html`<li key=${team}><span class="name">${teamLabel(team)}</span><b>${points}</b></li>`;
    })}
  </ol>`;

/** @param {string} title @param {View} body */
export const box = (title, body) => html`<section class="box"><h2>${title}</h2>${body}</section>`;

/** Friends want the whole score line. In a class, nobody is listed with nothing.
 * @param {Room} room @param {Leader[]} leaders */
const worthListing = ({ settings }, leaders) =>
  leaders.filter(({ score }) => score > 0 || settings.mode === "first");

/** The leaders, and the player too if they are further down. @param {Room} room
 * @param {Leader[]} leaders @param {{score: number, place: number | null} | null} you */
function withYou(room, leaders, you) {
  if (!you?.place || !you.score || !room.you || leaders.some(({ id }) => id === room.you))
    return leaders;
  return [...leaders, { id: room.you, name: room.me?.name ?? "", ...you, place: you.place }];
}

/** @param {Result} result */
export const margin = ({ margin_ms: ms }) =>
  ms !== null && html`<p class="margin">${t("result.margin", { time: seconds(ms, 3) })}</p>`;

/** @param {Ways | null} ways */
function otherWays(ways) {
  const others = ways?.others ?? [];
  if (!others.length) return html`<p class="ways muted">${ways && t("ways.only")}</p>`;
  return html`<details class="ways">
    <summary>${t("ways.others", { n: Math.max(others.length, (ways?.count ?? 0) - 1) })}</summary>
    <ul>${others.map((way) => html`<li>${written(way)}</li>`)}</ul>
  </details>`;
}

/** @param {{room: Room}} props */
function Onward({ room }) {
  useTicks();
  const { crowd, ends_in_ms: endsIn, host, mine, paused } = room;
  const moves = host || mayStandIn(room, "next");
  const wait = endsIn === null ? null : Math.ceil(remaining(room, endsIn) / 1000);
  const closing = isSolo() ? "recap.title" : "next.standings";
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
    ${!isSolo() && html`<p>${words}</p>`}
  </div>`;
}

/** @param {Room} room @param {Result} result */
function soloExtras(room, { cards, grade }) {
  const { streak, grades } = soloStats();
  const best = grades[grade]?.best;
  const link = baseAddress() + handAddress([cards], room.settings);
  return html`<div class="row centred">
    <${CopyButton} text=${link} label=${t("solo.share")} />
    ${
      !room.settings.own_hands &&
      html`<button onClick=${() => update({ panel: "practice" })}>
        ${t("solo.streak", { n: streak })}
        ${best !== undefined && ` · ${t("solo.bestTime", { time: seconds(best) })}`}
      </button>`
    }
  </div>`;
}

/** @param {{room: Room, result: Result}} props */
export function Reveal({ room, result }) {
  useAsk({ type: "ways", round: result.round });
  const { cards, teams, times, you } = result;
  const leaders = worthListing(room, result.leaders);
  const won = room.you !== null && result.winner === room.you;
  const fastest = html`<ol class="ranking">
      ${times.map(({ name, ms }) => html`<li>${person(name)}<b>${seconds(ms, 2)}</b></li>`)}
    </ol>
    ${margin(result)}`;
  const boards = [
    (times.length > 1 || (times.length > 0 && !won)) && box(t("result.fastest"), fastest),
    teams.length > 0 && box(t("team.scores"), teamList(teams)),
    leaders.length > 0 && box(t("leaders"), leaderList(withYou(room, leaders, you), room.you)),
  ];
  const total = you && !isSolo() && !leaders.length && t("finish.score", { n: you.score });
  return html`<section class="reveal">
    ${won && confetti()}
    <header class="headline">
      <p class="muted">${handTitle(room)} · ${t(`difficulty.${result.grade}`)}</p>
      <h1>${won && icon("trophy")}${resultTitle(room, result)}</h1>
      <p>${resultDetail(room, result)} ${total}</p>
    </header>
    <div class="columns">
      <div class="stack">
        <section class="solution paper" aria-label=${t("solution")}>
          ${smallHand(cards)} ${solutionSteps(cards, result.merges)}
          <p class="expression">${written(result.solution)}</p>
          ${otherWays(room.ways)}
        </section>
        <${Onward} room=${room} />
        ${isSolo() && soloExtras(room, result)}
      </div>
      ${!isSolo() && boards.some(Boolean) && html`<div class="stack">${boards}</div>`}
    </div>
  </section>`;
}

/** A long word gets smaller type, so that a name is not broken. @param {string} name */
function fitted(name) {
  const longest = Math.max(...name.split(/[\s-]/).map((word) => word.length));
  return { fontSize: `${Math.max(0.65, Math.min(1, 7.5 / longest))}em` };
}

/** @param {Leader[]} leaders */
export const podium = (leaders) =>
  html`<ol class="podium">
    ${leaders.slice(0, 3).map(
      ({ name, score, place }) =>
        html`<li>
          <p style=${fitted(name)}>${person(name)}</p>
          <div><b>${place}</b><span>${score} ${t("points", { n: score })}</span></div>
        </li>`,
    )}
  </ol>`;

/** @param {Room} room @param {Recap} recap */
function recapBox(room, { rounds }) {
  const missed = rounds.filter(({ solved }) => !solved);
  const lines = rounds.map(({ cards, solved, ms, hints, expression, solution }) => {
    const outcome = solved ? (hints ? "helped" : "solved") : "missed";
    return html`<li>
      ${smallHand(cards)}
      <span class="outcome ${outcome}">
        ${icon(solved ? (hints ? "hint" : "check") : "cross")}${t(`outcome.${outcome}`)}
        ${solved && ms !== null && ` · ${seconds(ms)}`}
      </span>
      <span class="expression">${written((solved && expression) || solution)}</span>
    </li>`;
  });
  const again =
    missed.length > 0 &&
    html`<button onClick=${() => replayMissed(missed, room.settings)}>
      ${icon("restart")}${t("recap.replay", { n: missed.length })}
    </button>`;
  return box(t("recap.title"), html`${again}<ol class="recap">${lines}</ol>`);
}

const afterSolo = () =>
  html`<div class="row centred">
    <a class="button primary" href="#/solo">${t("lesson.play")}</a>
    <button onClick=${() => command("start")}>${t("start.again")}</button>
  </div>`;

/** Equal points in different places would look like a mistake. @param {Leader[]} leaders */
export const tieNote = (leaders) =>
  leaders.some(({ score, place }, index) => {
    const above = leaders[index - 1];
    return above?.score === score && above.place !== place;
  }) && html`<p class="tie muted">${t("finish.tie")}</p>`;

/** @param {{room: Room, finished: Finished}} props */
export function Standings({ room, finished }) {
  useAsk(room.you ? { type: "recap", match: finished.match } : null);
  const leaders = isSolo() ? [] : worthListing(room, finished.leaders);
  const rest = withYou(room, leaders, finished.you).slice(3);
  const solved =
    finished.you && finished.you.solved > 0 && t("finish.solved", { n: finished.you.solved });
  const boxes = [
    finished.teams.length > 0 && box(t("team.scores"), teamList(finished.teams)),
    room.recap && room.recap.rounds.length > 0 && recapBox(room, room.recap),
  ];
  return html`<section class="reveal">
    ${room.you !== null && finished.champion?.id === room.you && confetti()}
    <header class="headline">
      <h1>${icon("trophy")}${finishTitle(room, finished)}</h1>
      <p>${solved} ${!isSolo() && finishDetail(finished)}</p>
    </header>
    <div class="columns">
      <div class="stack">
        ${leaders.length > 0 && podium(leaders)} ${rest.length > 0 && leaderList(rest, room.you)}
        ${tieNote(leaders)}
        ${isSolo() ? afterSolo() : html`<${StartButton} room=${room} />`}
      </div>
      ${boxes.some(Boolean) && html`<div class="stack">${boxes}</div>`}
    </div>
  </section>`;
}
