// The host's console: what is happening, the controls, and who is here.

import { useState } from "preact/hooks";
import { written } from "../board/arithmetic.ts";
import { smallHand, solutionSteps } from "../board/small.tsx";
import { thought } from "../board/telling.tsx";
import { t } from "../lang/i18n.ts";
import type { Interval } from "../lobby/between.ts";
import { useInterval } from "../lobby/between.ts";
import { whoIsHere } from "../lobby/everybody.tsx";
import { invitation, JoinTroubleshooting } from "../lobby/invitation.tsx";
import { handicapOffer, matchSummary } from "../lobby/next-match.tsx";
import { occasionOf } from "../modes/occasions.ts";
import type { Finished } from "../net/protocol.ts";
import { claimLine } from "../race/buzzer.tsx";
import { Clock } from "../race/clock.tsx";
import { MatchClock } from "../race/match-clock.tsx";
import { drawPages } from "../reports/competition.tsx";
import { Printout } from "../reports/printout.tsx";
import { NextGame, nightBox } from "../results/night.tsx";
import { deserving, leaderList, teamList, whyNote, withNotes } from "../results/rankings.tsx";
import { useReveal } from "../results/reveal.ts";
import { goalNote } from "../results/run-summary.tsx";
import { finishTitle } from "../room/finish-wording.ts";
import { modeOf } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import { revealed, waitsForHost } from "../room/view.ts";
import { doneCount, handTitle, resultTitle } from "../room/wording.ts";
import { GamePicker } from "../setup/game-picker.tsx";
import { showHostScreen } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";
import type { View } from "../ui/parts.tsx";
import { classes } from "../ui/parts.tsx";
import { onPhone } from "../wall/parts.tsx";
import { missingClasses } from "./classes.tsx";
import { clockControls, endControl, lobbyControl, mainControl, voidControl } from "./controls.tsx";
import { missingLine, SeatList } from "./roster.tsx";
import "./console.css";

/** The wall's ranking. When that is hidden, the host still reads it from the seats. */
function ending(room: Room, finished: Finished) {
  const hidden = room.settings.hide_ranking;
  const names = finished.settings.team_names;
  const fromSeats = room.seats
    .flatMap(({ id, name, score = 0, place }) =>
      place && place <= 5 ? { id, name, score, place, team: null } : [],
    )
    .sort((a, b) => a.place - b.place);
  const leaders = deserving(hidden ? fromSeats : finished.leaders, finished);
  const toReport = <button onClick={() => showHostScreen("reports")}>{t("host.seeReport")}</button>;
  const own = modeOf(finished).ending?.(room, false);
  if (own)
    return (
      <section class="stage felt">
        {own}
        {toReport}
      </section>
    );
  return (
    <section class="stage felt">
      <h2>{finishTitle(room, finished)}</h2>
      {teamList(
        hidden ? (room.parts.roster?.hidden_teams ?? []) : finished.teams,
        undefined,
        names,
      )}
      {leaders.length > 0 &&
        leaderList(hidden ? leaders : withNotes(room, finished, leaders), room.you, names)}
      {hidden ? <p class="muted">{t("host.onlyYou")}</p> : whyNote(finished, leaders)}
      {goalNote(finished)}
      {modeOf(finished).afterPodium?.(room, finished)}
      {toReport}
    </section>
  );
}

function stage(room: Room) {
  const { phase, deal, finished, crowd, paused } = room;
  if (phase === "finished" && finished) return ending(room, finished);
  const result = revealed(room);
  const line = modeOf(room).projectorLine?.(room);
  const claim = phase === "round" && claimLine(room);
  const counted = !waitsForHost(room.traits) || crowd.present > 0;
  const body = result ? (
    <>
      <h2>{resultTitle(room, result)}</h2>
      {smallHand(result.cards)}
      {thought(result.cards, result.merges)}
      {solutionSteps(result.cards, result.merges)}
      <p>
        {written(result.solution, result.cards)}
        {counted && ` · ${t("result.solvedBy", { n: result.solved })}`}
      </p>
      {crowd.ready > 0 && t("next.readyCount", { n: crowd.ready, total: crowd.present })}
    </>
  ) : phase === "round" && deal ? (
    <>
      <h2>{paused ? t("status.paused") : doneCount(room)}</h2>
      {!paused && smallHand(deal.cards)}
      <Clock room={room} />
    </>
  ) : (
    <h2>{t(paused ? "status.paused" : "hand.getReady")}</h2>
  );
  return (
    <section class="stage felt">
      {body}
      {claim && <p>{claim}</p>}
      {line && <p>{line}</p>}
      <MatchClock room={room} />
    </section>
  );
}

/** Until somebody has come, the thing to do is to show the way in. */
function Waiting({ room, interval }: { room: Room; interval: Interval }) {
  const led = waitsForHost(room.traits);
  const isEmpty = !room.crowd.present && !led;
  const [printing, setPrinting] = useState(false);
  const programme = room.parts.roster?.programme;
  if (printing && programme) {
    return (
      <Printout title={t("stage.draw")} onBack={() => setPrinting(false)}>
        {drawPages(room, programme)}
      </Printout>
    );
  }
  return (
    <section class="console">
      <header>
        {titles(room, t(led ? "led.ready" : "invite.title"))}
        <div class="row">
          {!isRemote(room) && wallButton(isEmpty)}
          {mainControl(room, interval, !isEmpty || isRemote(room))}
          {lobbyControl(room, interval)}
        </div>
      </header>
      <div class="stack">
        {room.next_game_at !== null && <NextGame room={room} />}
        {missingClasses(room)}
        <GamePicker room={room} onPrint={() => setPrinting(true)} />
        {led && !room.crowd.present ? <p class="muted">{t("led.noDevices")}</p> : whoIsHere(room)}
        {missingLine(room)}
        <JoinTroubleshooting room={room} />
      </div>
      {invitation(room, false)}
    </section>
  );
}

/** A party's phone is no use as its TV. */
const isRemote = (room: Room) => occasionOf(room) === "party" && onPhone();

const wallButton = (leads: boolean) => (
  <button class={classes(leads && "primary")} onClick={() => showHostScreen("projector")}>
    {icon("expand")}
    {t("tab.projector")}
  </button>
);

const titles = ({ settings }: Room, title: string, summary?: View) => (
  <div>
    {settings.title && (
      <p class="room-name" dir="auto">
        {settings.title}
      </p>
    )}
    <h1>{title}</h1>
    {summary}
  </div>
);

export function Console({ room }: { room: Room }) {
  const interval = useInterval(room);
  const over = !interval.lobby && room.phase === "finished" ? room.finished : null;
  // Somebody may be looking over the host's shoulder.
  const known = useReveal(room, over) === 1;
  if (interval.lobby) return <Waiting room={room} interval={interval} />;
  const { settings, traits } = over ?? room;
  const led = waitsForHost(room.traits);
  return (
    <section class={classes("console", over ? "over" : "begun", led && !over && "led")}>
      <header>
        {titles(room, over ? t("finish.over") : handTitle(room), matchSummary(settings, traits))}
        <div class="row">
          {mainControl(room, interval)}
          {known && handicapOffer(room)}
          {lobbyControl(room, interval)}
          {clockControls(room)}
          {voidControl(room)}
          {endControl(room)}
          {!isRemote(room) && wallButton(false)}
        </div>
      </header>
      <div class="stack">
        {known && (modeOf(room).consoleStage?.(room) ?? stage(room))}
        <NextGame room={room} />
        {over && known && nightBox(room, over)}
        {!over && modeOf(room).scoreboard?.(room)}
        {!over && invitation(room, false)}
      </div>
      {!over && <SeatList room={room} />}
    </section>
  );
}
