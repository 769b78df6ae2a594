// The end of a match: the podium, from third place up, and then the awards.

import { t } from "../../lang/i18n.js";
import { Awards } from "../../room/awards.js";
import { nightBox } from "../../room/night.js";
import { confetti, fitted, hasWinner, onPodium, teamBox, whyNote } from "../../room/rankings.js";
import { useReveal } from "../../room/reveal.js";
import { goalNote } from "../../room/run-summary.js";
import { finishTitle } from "../../room/wording.js";
import { modeOf } from "../../state/store.js";
import { classes, person, portrait, teamMark } from "../../ui/parts.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { headline, MAX_TEAMS, topOnly } from "./parts.js";

/** How long the champion has the screen to themselves. */
const APPLAUSE_MS = 2500;
/** What is coming, by the best place that is shown. @type {Record<number, Phrase>} */
const COMING = { 4: "reveal.third", 3: "reveal.second", 2: "reveal.first" };

const CROWN = html`<svg class="wall-crown" viewBox="0 0 24 14" aria-hidden="true">
  <path d="M3 13 1 3l6 4 5-6 5 6 6-4-2 10z" />
</svg>`;

/** The height of a step goes by the place, so that equals stand level.
 * @param {Room} room @param {Leader} leader @param {boolean} shown */
function step(room, leader, shown) {
  const { id, name, score, place, team } = leader;
  const note = modeOf(room).podiumNote?.(room, leader) ?? `${score} ${t("points", { n: score })}`;
  const who = shown
    ? html`<p key="shown" class="wall-placed" style=${{ "--fit": fitted(name).fontSize }}>
        ${place === 1 && CROWN}${portrait(leader)}
        ${teamMark(team, room.settings.team_names)}${person(name || t("player.removed"))}
      </p>`
    : html`<p class="wall-unknown" aria-hidden="true">?</p>`;
  return html`<li key=${id} class="step-${place}">
    ${who}<div><b>${place}</b>${shown && html`<span>${note}</span>`}</div>
  </li>`;
}

/** @param {{room: Room, finished: Finished, old: boolean}} props */
export function Ending({ room, finished, old }) {
  const shown = useReveal(room, finished);
  const known = shown === 1;
  const [after, setAfter] = useState(known);
  useEffect(() => {
    const timer = known ? setTimeout(setAfter, APPLAUSE_MS, true) : undefined;
    return () => clearTimeout(timer);
  }, [known]);
  // The next game may have been picked already.
  const played = { ...room, you: null, settings: finished.settings, traits: finished.traits };
  const leaders = topOnly(onPodium(finished.leaders, finished), finished.players);
  const won = known && hasWinner(finished);
  const next = Math.min(shown, leaders.length + 1);
  const teams = Math.max(MAX_TEAMS, finished.winning_teams.length);
  return html`<div class=${classes("wall-finish", won && "won", after && "after")}>
    ${won && !old && confetti()}
    ${headline(known ? finishTitle(played, finished) : t(COMING[Math.max(2, next)]), won)}
    ${leaders.length > 0 && html`<ol class="wall-podium">${leaders.map((one) => step(played, one, one.place >= shown))}</ol>`}
    ${
      after &&
      html`${teamBox(finished.teams, finished, teams)}
        <div class="wall-notes">${whyNote(finished, leaders)}${goalNote(finished)}</div>
        <${Awards} room=${room} finished=${finished} />
        <div class="wall-aside">${modeOf(played).afterPodium?.(played, finished)}${nightBox(played, finished)}</div>`
    }
  </div>`;
}
