// The host's desk: what is happening, the controls, and who is here.

import { command } from "../game/actions.js";
import { finishTitle, handTitle, resultTitle } from "../game/room.js";
import { t, written } from "../i18n.js";
import { remaining, showTab, state } from "../state.js";
import { html } from "../vendor/preact.js";
import { smallHand, solutionSteps } from "../views/cards.js";
import { invitation, NobodyCame, summary } from "../views/lobby.js";
import { Clock, checkField, clockFace, useTicks } from "../views/parts.js";
import { leaderList, teamList } from "../views/result.js";
import { clockControls, endControl, mainControl } from "./controls.js";
import { Roster } from "./roster.js";

/** @param {{room: Room}} props */
export function MatchClock({ room }) {
  useTicks(1000);
  if (room.match_ends_in_ms === null) return null;
  const time = clockFace(remaining(room, room.match_ends_in_ms, room.stateStamp));
  return html`<span class="muted">${t("host.matchLeft", { time })}</span>`;
}

/** @param {Room} room */
function stage(room) {
  const { phase, deal, result, finished, crowd, paused } = room;
  if (phase === "lobby") return null;
  if (phase === "finished" && finished) {
    const ranked = room.seats.filter(({ place }) => place && place <= 5);
    const leaders = /** @type {Leader[]} */ (ranked).sort((a, b) => a.place - b.place);
    return html`<section class="stage felt">
      <h2>${finishTitle(room, finished)}</h2>
      ${finished.teams.length > 0 && teamList(finished.teams)} ${leaderList(leaders, room.you)}
      <button onClick=${() => showTab("reports")}>${t("host.seeReport")}</button>
    </section>`;
  }
  const done = t("hand.done", { done: crowd.done, total: crowd.done + crowd.racing });
  const body =
    phase === "reveal" && result
      ? html`<h2>${resultTitle(room, result)}</h2>
          ${smallHand(result.cards)}${solutionSteps(result.cards, result.merges)}
          <p>${written(result.solution)} · ${t("result.solvedBy", { n: result.solved })}</p>
          ${crowd.ready > 0 && t("next.readyCount", { n: crowd.ready, total: crowd.present })}`
      : phase === "round" && deal
        ? html`<h2>${paused ? t("status.paused") : done}</h2>
            ${!paused && smallHand(deal.cards)}<${Clock} room=${room} />`
        : html`<h2>${t(paused ? "status.paused" : "hand.getReady")}</h2>`;
  return html`<section class="stage felt">${body}<${MatchClock} room=${room} /></section>`;
}

/** @param {Room} room */
function switches({ settings }) {
  /** @type {LiveSetting[]} */
  const keys = ["locked", "generated_names", "hide_ranking"];
  if (state.info?.lan_urls.length) keys.push("offered");
  return html`<section class="box">
    <h2>${t("host.room")}</h2>
    ${keys.map((key) =>
      checkField(t(`set.${key}`), settings[key], (on) => {
        if (command("configure", { settings: { [key]: on } })) settings[key] = on;
      }),
    )}
  </section>`;
}

/** @param {{room: Room}} props */
export function Console({ room }) {
  const title = { lobby: t("invite.title"), finished: t("finish.over") }[String(room.phase)];
  return html`<section class=${room.match ? "console begun" : "console"}>
    <header>
      <div><h1>${title ?? handTitle(room)}</h1>${summary(room.settings)}</div>
      <div class="row">${mainControl(room)}${clockControls(room)}${endControl(room)}</div>
    </header>
    <div class="stack">
      ${stage(room)} ${invitation(room)}<${NobodyCame} room=${room} />
    </div>
    <div class="stack"><${Roster} room=${room} />${switches(room)}</div>
  </section>`;
}
