// A sprint as the projector and the console show it: the front runners, the clock and the goal.
// Neither shows cards, since a neighbour may yet be dealt them.

import { t } from "../../lang/i18n.js";
import { Clock } from "../../room/play.js";
import { confetti, teamList } from "../../room/rankings.js";
import { classes, player, teamMark } from "../../ui/parts.js";
import { html } from "../../vendor/preact.js";
import { goalBar, isReached } from "./goal.js";

const [MOST_LANES, MOST_BESIDE_TEAMS, MOST_ON_CONSOLE, IN_A_COLUMN] = [12, 10, 5, 6];
const MOST_TEAMS = 3;

/** @param {Lane[]} runners */
function laneList(runners) {
  if (!runners.length) return null;
  // The track grows in steps, so that the leader is seen to move too.
  const length = (Math.floor(runners[0].score / 10) + 1) * 10;
  const columns = runners.length > IN_A_COLUMN ? 2 : 1;
  const style = { "--rows": String(Math.ceil(runners.length / columns)) };
  return html`<ol class=${classes("lanes", columns > 1 && "double")} style=${style}>
    ${runners.map(
      ({ id, name, face, score, place, team }) =>
        html`<li key=${id} class=${classes(place === 1 && "leading")}>
          <span class="place-number">${place}</span>
          <span class="runner">${teamMark(team)}${player({ id, name, face })}</span>
          <span class="lane"><span style=${{ "--share": String(score / length) }}><b key=${score}>${score}</b></span></span>
        </li>`,
    )}
  </ol>`;
}

/** @param {Room} room */
const teamScores = ({ lanes, settings }) =>
  !settings.hide_ranking && teamList(lanes?.teams ?? [], MOST_TEAMS);

/** @param {Room} room */
export function wallScene(room) {
  const { lanes, paused, settings } = room;
  const teams = teamScores(room);
  const list = laneList((lanes?.front ?? []).slice(0, teams ? MOST_BESIDE_TEAMS : MOST_LANES));
  const title = paused ? t("status.paused") : t("hand.make", { target: settings.target });
  return html`<div class=${classes("wall-sprint", settings.hide_ranking && "unranked")}>
    <header><h1>${title}</h1><${Clock} room=${room} /></header>
    ${teams}
    ${list ?? (!settings.hide_ranking && html`<p class="starting-line">${t("sprint.go")}</p>`)}
    ${lanes && goalBar(lanes.goal)}
    ${lanes && isReached(lanes.goal) && confetti()}
  </div>`;
}

/** @param {Room} room */
export const consoleStage = (room) =>
  html`<section class="stage felt">
    <h2>${room.paused ? t("status.paused") : t("hand.make", { target: room.settings.target })}</h2>
    <${Clock} room=${room} />
    ${room.lanes && goalBar(room.lanes.goal)}${teamScores(room)}
    ${laneList((room.lanes?.front ?? []).slice(0, MOST_ON_CONSOLE))}
  </section>`;
