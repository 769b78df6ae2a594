// The view for the back of the room. It never shows reports, the host link or the last places.

import { t } from "../lang/i18n.js";
import { useInterval } from "../room/between.js";
import { discreet } from "../room/discreet.js";
import { extraTimeLegend } from "../room/handicap-notes.js";
import { qrCode, shortAddress } from "../room/invitation.js";
import { MatchClock } from "../room/match-clock.js";
import { NextGame } from "../room/night.js";
import { Countdown } from "../room/play.js";
import { FloatingReactions, ReactionBar } from "../room/reactions.js";
import { useReveal } from "../room/reveal.js";
import { revealed, waitsForHost } from "../room/view.js";
import { modeOf, showHostScreen, state } from "../state/store.js";
import { classes, iconButton, roomCode, teamLabel } from "../ui/parts.js";
import { html } from "../vendor/preact.js";
import { clockControls, endControl, lobbyControl, mainControl } from "./controls.js";
import { Ending } from "./screen/ending.js";
import { lobby } from "./screen/lobby.js";
import { Noise } from "./screen/noise.js";
import { onPhone, roomTitle, scoreboardOf } from "./screen/parts.js";
import { race } from "./screen/race.js";
import { AnimatedResult } from "./screen/result.js";
import { standingsSoFar, useEarlierLeaders } from "./screen/standings.js";

/** @param {Room} room @param {import("../room/between.js").Interval} interval
 * @param {Leader[] | null} earlier */
function scene(room, interval, earlier) {
  const { phase, deal, finished } = room;
  const result = revealed(room);
  if (interval.lobby) return lobby(room);
  if (phase === "round" && deal) return race(room, deal);
  if (result) {
    return html`<${AnimatedResult} key=${result.round} room=${room} result=${result} earlier=${earlier} />`;
  }
  if (phase === "finished" && finished) {
    return html`<${Ending} key=${finished.match} room=${room} finished=${finished} old=${interval.old} />`;
  }
  // The score and the table of a host who plays are not for the wall.
  return html`<${Countdown} room=${{ ...room, me: null }} />`;
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

/** @param {{room: Room}} props */
export function Projector(props) {
  const room = discreet(props.room);
  const { code, host, crowd } = room;
  const interval = useInterval(room);
  const announced = useReveal(room, room.finished) === 1;
  const watching = !host && (state.route.page === "watch" || onPhone());
  const earlier = useEarlierLeaders(room);
  const scoreboard = scoreboardOf(room);
  const nobody = !waitsForHost(room.traits) && t("lobby.empty");
  const count = crowd.present ? t("lobby.players", { n: crowd.present }) : nobody;
  const joining = interval.lobby
    ? html`${count && html`<p class="wall-count">${count}</p>`}
        <p class="row wall-teams">${Array.from({ length: room.settings.teams }, (_, team) => teamLabel(team))}</p>
        ${!room.is_class && extraTimeLegend(room)}`
    : html`<div class="wall-door">
          ${qrCode(code)}
          <p>${roomTitle(room)}<b>${shortAddress()}</b>${roomCode(code)}</p>
        </div>`;
  // The keys keep the sound and the reactions from starting afresh when the scene changes.
  return html`<section class=${classes("wall", scoreboard && "scored", watching && "watching")}>
    ${modeOf(room).projectorScene?.(room) ?? scene(room, interval, earlier)} ${scoreboard}
    ${onPhone() && !scoreboard && standingsSoFar(room)}
    <footer key="footer">
      ${joining}${announced && html`<${NextGame} room=${room} />`}
      ${watching && html`<${ReactionBar} room=${room} />`}
      <div key="controls" class="row">
        <${MatchClock} room=${room} />
        ${lobbyControl(room, interval)}
        ${host && !room.settings.rounds && !room.settings.own_hands && endControl(room)}
        ${host && [clockControls(room), mainControl(room, interval)]}
        <${Noise} key="noise" room=${room} />
        ${document.fullscreenEnabled && iconButton("expand", t("wall.full"), toggleFullScreen)}
        ${host && iconButton("cross", t("wall.leave"), () => showHostScreen("console"))}
      </div>
    </footer>
    <${FloatingReactions} key="reactions" room=${room} />
  </section>`;
}
