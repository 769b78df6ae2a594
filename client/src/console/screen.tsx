// The host's console: what is happening, the controls, and who is here.

import { useState } from "preact/hooks";
import { written } from "../board/arithmetic.ts";
import { smallHand, solutionSteps } from "../board/cards.tsx";
import { dailySettings } from "../friends/daily.tsx";
import { tunnelNote } from "../friends/share-buttons.tsx";
import { t } from "../lang/i18n.ts";
import { useInterval } from "../lobby/between.ts";
import { BotPicker } from "../lobby/bots.tsx";
import { invitation, JoinTroubleshooting } from "../lobby/invitation.tsx";
import { comingSummary, handicapOffer, matchSummary } from "../lobby/next-match.tsx";
import type { Finished } from "../net/protocol.ts";
import { Clock } from "../race/clock.tsx";
import { MatchClock } from "../race/match-clock.tsx";
import { NextGame, nightBox } from "../results/night.tsx";
import { deserving, leaderList, teamList, whyNote, withNotes } from "../results/rankings.tsx";
import { useReveal } from "../results/reveal.ts";
import { goalNote } from "../results/run-summary.tsx";
import { command } from "../room/commands.ts";
import { modeOf } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import { isRunning, revealed, waitsForHost } from "../room/view.ts";
import { doneCount, finishTitle, handTitle, resultTitle } from "../room/wording.ts";
import { KeepLinkPrompt } from "../setup/host-link.tsx";
import { server } from "../state/server.ts";
import { showHostScreen } from "../state/store.ts";
import { checkField } from "../ui/forms.tsx";
import { icon } from "../ui/icons.tsx";
import { classes } from "../ui/parts.tsx";
import { clockControls, endControl, lobbyControl, mainControl } from "./controls.tsx";
import { NightPlanner } from "./queue.tsx";
import { SeatList } from "./roster.tsx";
import "./console.css";

type LiveSetting =
  "locked" | "generated_names" | "hide_ranking" | "all_places" | "reactions" | "daily" | "offered";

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
      <button onClick={() => showHostScreen("reports")}>{t("host.seeReport")}</button>
    </section>
  );
}

function stage(room: Room) {
  const { phase, deal, finished, crowd, paused } = room;
  if (phase === "finished" && finished) return ending(room, finished);
  const result = revealed(room);
  const line = modeOf(room).projectorLine?.(room);
  const counted = !waitsForHost(room.traits) || crowd.present > 0;
  const body = result ? (
    <>
      <h2>{resultTitle(room, result)}</h2>
      {smallHand(result.cards)}
      {solutionSteps(result.cards, result.merges)}
      <p>
        {written(result.solution)}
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
      {line && <p>{line}</p>}
      <MatchClock room={room} />
    </section>
  );
}

/**
 * A setting that takes effect at once. It shows what was asked for until the room agrees, or the
 * server refuses.
 */
function Switch({ name, value }: { name: LiveSetting; value: boolean }) {
  const [asked, setAsked] = useState<{ on: boolean; stored: boolean } | null>(null);
  if (asked?.stored && asked.on === value) setAsked(null);
  return checkField(t(`set.${name}`), asked?.on ?? value, async (on) => {
    const request = { on, stored: false };
    setAsked(request);
    const settings = name === "daily" ? dailySettings(on) : { [name]: on };
    const stored = await command({ type: "configure", settings });
    setAsked((latest) => (latest !== request ? latest : stored ? { on, stored } : null));
  });
}

function switches({ settings }: Room) {
  const names: LiveSetting[] = [
    "locked",
    "generated_names",
    "hide_ranking",
    "all_places",
    "reactions",
    "daily",
  ];
  if (server.value?.lan_urls.length) names.push("offered");
  return (
    <section class="box">
      <h2>{t("host.room")}</h2>
      {names.map((name) => (
        <Switch key={name} name={name} value={settings[name]} />
      ))}
      {settings.daily && tunnelNote()}
    </section>
  );
}

/** The window only watches, so this one keeps the host's seat. */
function projectorButton({ code, projector }: Room) {
  const show = () =>
    open(`#${code}/projector/${projector}`, `wall-${code}`, "width=1280,height=720");
  return (
    <button onClick={show}>
      {icon("expand")}
      {t("wall.window")}
    </button>
  );
}

export function Console({ room }: { room: Room }) {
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
  return (
    <section class={classes("console", !lobby && "begun", led && running && "led")}>
      <header>
        <div>
          {name && (
            <p class="room-name" dir="auto">
              {name}
            </p>
          )}
          <h1>{title}</h1>
          {lobby
            ? comingSummary(room)
            : matchSummary((over ?? room).settings, (over ?? room).traits)}
        </div>
        <div class="row">
          {mainControl(room, interval)}
          {handicapOffer(room)}
          {lobbyControl(room, interval)}
          {clockControls(room)}
          {endControl(room)}
        </div>
      </header>
      <div class="stack">
        {!lobby && known && (modeOf(room).consoleStage?.(room) ?? stage(room))}
        <NextGame room={room} />
        {over && known && nightBox(room, over)}
        {running && modeOf(room).scoreboard?.(room)} {invitation(room)}
        {projectorButton(room)}
        <JoinTroubleshooting room={room} />
        <NightPlanner room={room} />
      </div>
      <div class="stack">
        {!running && <KeepLinkPrompt room={room} />}
        <SeatList room={room} scored={!lobby} />
        <BotPicker room={room} />
        {switches(room)}
      </div>
    </section>
  );
}
