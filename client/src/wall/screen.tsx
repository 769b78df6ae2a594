// The view for the back of the room. It never shows reports, the host link or the last places.

import { clockControls, endControl, lobbyControl, mainControl } from "../console/controls.tsx";
import { t } from "../lang/i18n.ts";
import { type Interval, useInterval } from "../lobby/between.ts";
import { qrCode, shortAddress } from "../lobby/invitation.tsx";
import { hasClassTabs } from "../modes/occasions.ts";
import type { Leader } from "../net/protocol.ts";
import { extraTimeLegend } from "../race/handicap-notes.tsx";
import { MatchClock } from "../race/match-clock.tsx";
import { FloatingReactions, ReactionBar } from "../race/reactions.tsx";
import { Countdown } from "../race/screen.tsx";
import { NextGame } from "../results/night.tsx";
import { useReveal } from "../results/reveal.ts";
import { discreet } from "../room/discreet.ts";
import { modeOf } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import { isRunning, revealed, waitsForHost } from "../room/view.ts";
import { showHostScreen, state } from "../state/store.ts";
import { iconButton } from "../ui/icons.tsx";
import { classes, roomCode } from "../ui/parts.tsx";
import { teamLabel } from "../ui/teams.tsx";
import { Remote, windowButton } from "./elsewhere.tsx";
import { WallEnding } from "./ending.tsx";
import { WorkedExample } from "./example.tsx";
import { lobby } from "./lobby.tsx";
import { Noise } from "./noise.tsx";
import { onPhone, roomTitle, scoreboardOf } from "./parts.tsx";
import { race } from "./race.tsx";
import { AnimatedResult } from "./result.tsx";
import { standingsSoFar, useEarlierLeaders } from "./standings.tsx";
import "./wall.css";

function scene(room: Room, interval: Interval, earlier: Leader[] | null) {
  const { phase, deal, finished } = room;
  const result = revealed(room);
  const { example } = room.settings;
  if (example && !isRunning(room)) {
    return <WorkedExample key={example[1]} room={room} cards={example[0]} solution={example[1]} />;
  }
  if (interval.lobby) return lobby(room);
  if (phase === "round" && deal) return race(room, deal);
  if (result) {
    return <AnimatedResult key={result.round} room={room} result={result} earlier={earlier} />;
  }
  if (phase === "finished" && finished) {
    const own = modeOf(finished).ending?.(room, true);
    return (
      own ?? <WallEnding key={finished.match} room={room} finished={finished} old={interval.old} />
    );
  }
  // The score and the table of a host who plays are not for the wall.
  return <Countdown room={{ ...room, me: null }} />;
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

export function Projector(props: { room: Room }) {
  const room = discreet(props.room);
  const { code, host, crowd } = room;
  const interval = useInterval(room);
  const announced = useReveal(room, room.finished) === 1;
  const watching = !host && (state.route.page === "watch" || onPhone());
  const cheering = watching && room.settings.reactions;
  const hasNextGame =
    announced && room.next_game_at !== null && room.queue.length > 0 && !isRunning(room);
  const earlier = useEarlierLeaders(room);
  const scoreboard = scoreboardOf(room);
  const nobody = !waitsForHost(room.traits) && t("lobby.empty");
  const count = crowd.present ? t("lobby.players", { n: crowd.present }) : nobody;
  const joining = interval.lobby ? (
    <>
      {count && <p class="wall-count">{count}</p>}
      <p class="row wall-teams">
        {Array.from({ length: room.settings.teams }, (_, team) => teamLabel(team))}
      </p>
      {!room.is_class && extraTimeLegend(room)}
    </>
  ) : (
    <div class="wall-door">
      {qrCode(code)}
      <p>
        {roomTitle(room)}
        <b>{t("wall.joinAt", { address: shortAddress() })}</b>
        {roomCode(code)}
      </p>
    </div>
  );
  // The keys keep the sound and the reactions from starting afresh when the scene changes.
  return (
    <section
      class={classes(
        "wall",
        scoreboard && "scored",
        watching && "watching",
        cheering && "cheering",
      )}
    >
      {modeOf(room).projectorScene?.(room) ?? scene(room, interval, earlier)} {scoreboard}
      {onPhone() && !scoreboard && standingsSoFar(room)}
      <footer key="footer" class={classes(hasNextGame && "with-game")}>
        {joining}
        {hasNextGame && <NextGame room={room} />}
        <FloatingReactions key="reactions" room={room} />
        {cheering && <ReactionBar room={room} />}
        <div key="controls" class="row">
          <MatchClock room={room} />
          {host && !room.you && !hasClassTabs(room) && interval.lobby && !onPhone() && (
            <Remote room={room} />
          )}
          {lobbyControl(room, interval)}
          {host && !room.settings.rounds && !room.settings.own_hands && endControl(room)}
          {host && [clockControls(room), mainControl(room, interval)]}
          <Noise key="noise" room={room} startsMuted={onPhone() || state.prefs.sound === false} />
          {document.fullscreenEnabled && iconButton("expand", t("wall.full"), toggleFullScreen)}
          {host && !onPhone() && windowButton(room)}
          {host && iconButton("cross", t("wall.leave"), () => showHostScreen("console"))}
        </div>
      </footer>
    </section>
  );
}
