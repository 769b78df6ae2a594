// The teams' scores, and the host's buttons that change them.

import { t } from "../../lang/i18n.js";
import { command } from "../../room/commands.js";
import { fitted, teamPoints } from "../../room/rankings.js";
import { announce, cue } from "../../ui/feedback.js";
import { classes, teamLabel, teamName } from "../../ui/parts.js";
import { html } from "../../vendor/preact.js";

const MOST_LARGE = 4;

/** @param {Room} room @param {number} team */
const scoreOf = ({ mode }, team) => (mode?.type === "wall_scores" && mode.scores[team]) || 0;

/** Pupils' own points come with a result, which has its own sound.
 * @param {Room | null} before @param {Room} room @param {Incoming} message */
export function followScores(before, room, { type }) {
  if (type !== "update" || before?.match !== room.match || (room.you && !room.host)) return;
  if (before.settings.hide_ranking || room.settings.hide_ranking) return;
  for (let team = 0; team < room.settings.teams; team++) {
    const score = scoreOf(room, team);
    const change = score - scoreOf(before, team);
    if (!change) continue;
    cue(change > 0 ? "hint" : "undo");
    announce(`${teamName(team)}: ${teamPoints(score)}`);
  }
}

/** @param {Room} room @param {number} team */
function tile(room, team) {
  const score = scoreOf(room, team);
  const text = teamPoints(score);
  const name = teamName(team);
  const award = (/** @type {number} */ points) => () => command({ type: "award", team, points });
  return html`<li key=${team} style=${{ "--fit": fitted(name).fontSize }}>
    ${teamLabel(team)}
    <b key=${text} style=${{ "--digits": String(Math.max(2, text.length)) }}>${text}</b>
    ${
      room.host &&
      html`<button class="take" aria-label=${t("led.take", { team: name })} aria-disabled=${!score}
          onClick=${score ? award(-1) : null}>−1</button>
        <button class="give team-${team}" aria-label=${t("led.give", { team: name })}
          onClick=${award(1)}>+1</button>`
    }
  </li>`;
}

/** The teams keep their order, so that no button moves from under the host's hand.
 * @param {Room} room */
export function scoreboard(room) {
  const { teams } = room.settings;
  const look = classes("led-scores", teams > 2 && "several", teams > MOST_LARGE && "many");
  return (
    teams > 0 &&
    html`<ul class=${look} aria-label=${t("teams")}>
      ${Array.from({ length: teams }, (_, team) => tile(room, team))}
    </ul>`
  );
}
