// The host's console: what is happening, the controls, and who is here.

import { written } from "../board/arithmetic.js";
import { smallHand, solutionSteps } from "../board/cards.js";
import { t } from "../lang/i18n.js";
import { useInterval } from "../room/between.js";
import { BotPicker } from "../room/bots.js";
import { dailySettings } from "../room/circle/daily.js";
import { tunnelNote } from "../room/circle/sharing.js";
import { command } from "../room/commands.js";
import { invitation, JoinTroubleshooting } from "../room/invitation.js";
import { MatchClock } from "../room/match-clock.js";
import { handicapOffer, matchSummary } from "../room/next-match.js";
import { NextGame, nightBox } from "../room/night.js";
import { Clock } from "../room/play.js";
import { deserving, leaderList, teamList, whyNote, withNotes } from "../room/rankings.js";
import { useReveal } from "../room/reveal.js";
import { goalNote } from "../room/run-summary.js";
import { isRunning, revealed, waitsForHost } from "../room/view.js";
import { doneCount, finishTitle, handTitle, resultTitle } from "../room/wording.js";
import { modeOf, showHostScreen, state } from "../state/store.js";
import { checkField } from "../ui/forms.js";
import { classes, icon } from "../ui/parts.js";
import { html, useState } from "../vendor/preact.js";
import { clockControls, endControl, lobbyControl, mainControl } from "./controls.js";
import { KeepLinkPrompt } from "./host-link.js";
import { NightPlanner } from "./queue.js";
import { Roster } from "./roster.js";

/** The wall's ranking. When that is hidden, the host still reads it from the seats.
 * @param {Room} room @param {Finished} finished */
function ending(room, finished) {
  const hidden = room.settings.hide_ranking;
  const names = finished.settings.team_names;
  const fromSeats = room.seats
    .flatMap(({ id, name, score = 0, place }) =>
      place && place <= 5 ? { id, name, score, place, team: null } : [],
    )
    .sort((a, b) => a.place - b.place);
  const leaders = deserving(hidden ? fromSeats : finished.leaders, finished);
  return html`<section class="stage felt">
    <h2>${finishTitle(room, finished)}</h2>
    ${teamList(hidden ? (room.parts.roster?.hidden_teams ?? []) : finished.teams, undefined, names)}
    ${leaders.length > 0 && leaderList(hidden ? leaders : withNotes(room, finished, leaders), room.you, names)}
    ${hidden ? html`<p class="muted">${t("host.onlyYou")}</p>` : whyNote(finished, leaders)}
    ${goalNote(finished)}${modeOf(finished).afterPodium?.(room, finished)}
    <button onClick=${() => showHostScreen("reports")}>${t("host.seeReport")}</button>
  </section>`;
}

/** @param {Room} room */
function stage(room) {
  const { phase, deal, finished, crowd, paused } = room;
  if (phase === "finished" && finished) return ending(room, finished);
  const result = revealed(room);
  const line = modeOf(room).projectorLine?.(room);
  const counted = !waitsForHost(room.traits) || crowd.present > 0;
  const body = result
    ? html`<h2>${resultTitle(room, result)}</h2>
          ${smallHand(result.cards)}${solutionSteps(result.cards, result.merges)}
          <p>${written(result.solution)}${counted && ` · ${t("result.solvedBy", { n: result.solved })}`}</p>
          ${crowd.ready > 0 && t("next.readyCount", { n: crowd.ready, total: crowd.present })}`
    : phase === "round" && deal
      ? html`<h2>${paused ? t("status.paused") : doneCount(room)}</h2>
            ${!paused && smallHand(deal.cards)}<${Clock} room=${room} />`
      : html`<h2>${t(paused ? "status.paused" : "hand.getReady")}</h2>`;
  return html`<section class="stage felt">
    ${body}${line && html`<p>${line}</p>`}<${MatchClock} room=${room} />
  </section>`;
}

/**
 * A setting that takes effect at once. It shows what was asked for until the room agrees, or the
 * server refuses.
 * @param {{name: LiveSetting, value: boolean}} props
 */
function Switch({ name, value }) {
  const [asked, setAsked] = useState(/** @type {{on: boolean, stored: boolean} | null} */ (null));
  if (asked?.stored && asked.on === value) setAsked(null);
  return checkField(t(`set.${name}`), asked?.on ?? value, async (on) => {
    const request = { on, stored: false };
    setAsked(request);
    const settings = name === "daily" ? dailySettings(on) : { [name]: on };
    const stored = await command({ type: "configure", settings });
    setAsked((latest) => (latest !== request ? latest : stored ? { on, stored } : null));
  });
}

/** @param {Room} room */
function switches({ settings }) {
  /** @type {LiveSetting[]} */
  const names = ["locked", "generated_names", "hide_ranking", "all_places", "reactions", "daily"];
  if (state.info?.lan_urls.length) names.push("offered");
  return html`<section class="box">
    <h2>${t("host.room")}</h2>
    ${names.map((name) => html`<${Switch} key=${name} name=${name} value=${settings[name]} />`)}
    ${settings.daily && tunnelNote()}
  </section>`;
}

/** The window only watches, so this one keeps the host's seat. @param {Room} room */
function projectorButton({ code, projector }) {
  const show = () =>
    open(`#${code}/projector/${projector}`, `wall-${code}`, "width=1280,height=720");
  return html`<button onClick=${show}>${icon("expand")}${t("wall.window")}</button>`;
}

/** @param {{room: Room}} props */
export function Console({ room }) {
  const interval = useInterval(room);
  const { lobby } = interval;
  const over = !lobby && room.phase === "finished" ? room.finished : null;
  // Somebody may be looking over the host's shoulder.
  const known = useReveal(room, over) === 1;
  const led = waitsForHost(room.traits);
  const running = isRunning(room);
  const name = room.settings.title;
  const title = lobby
    ? t(led ? "led.ready" : "invite.title")
    : over
      ? t("finish.over")
      : handTitle(room);
  return html`<section class=${classes("console", !lobby && "begun", led && running && "led")}>
    <header>
      <div>${name && html`<p class="room-name" dir="auto">${name}</p>`}<h1>${title}</h1>${matchSummary((over ?? room).settings)}</div>
      <div class="row">
        ${mainControl(room, interval)}${handicapOffer(room)}${lobbyControl(room, interval)}${clockControls(room)}${endControl(room)}
      </div>
    </header>
    <div class="stack">
      ${!lobby && known && (modeOf(room).consoleStage?.(room) ?? stage(room))}
      <${NextGame} room=${room} />${over && known && nightBox(room, over)}
      ${running && modeOf(room).scoreboard?.(room)} ${invitation(room)}${projectorButton(room)}
      <${JoinTroubleshooting} room=${room} /><${NightPlanner} room=${room} />
    </div>
    <div class="stack">
      ${!running && html`<${KeepLinkPrompt} room=${room} />`}
      <${Roster} room=${room} scored=${!lobby} /><${BotPicker} room=${room} />${switches(room)}
    </div>
  </section>`;
}
