// A sprint alone, against a personal best that stays on the device.

import { useEffect } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Finished } from "../net/protocol.ts";
import { Countdown } from "../race/screen.tsx";
import { confetti } from "../results/rankings.tsx";
import { runSummary } from "../results/run-summary.tsx";
import { command } from "../room/commands.ts";
import type { ModeHooks } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import { ownRounds } from "../room/view.ts";
import { SendChallenge } from "../solo/challenge-screen.tsx";
import { recordSprint, type SprintRecord, sprintRecord } from "../solo/records.ts";
import { SPRINT_LENGTHS, sprintAddress } from "../solo/start.ts";
import { tabStorage } from "../state/storage.ts";
import { showPanel } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";
import { classes } from "../ui/parts.tsx";
import { runScreen } from "./sprint/run.tsx";

/**
 * Records a sprint, once however often a reload brings its result.
 * @returns The record as it stood before.
 */
function recordOnce({ code, me }: Room, { match, settings }: Finished): SprintRecord | null {
  const you = me?.finish;
  const id = `${code} ${match}`;
  const kept = tabStorage.get("recordedSprint", { id: "", before: null });
  if (kept.id === id) return kept.before;
  const before = sprintRecord(settings);
  tabStorage.set("recordedSprint", { id, before });
  if (you?.score) recordSprint(settings, you.score);
  return before;
}

/** The sprint that is cut short is in no record. */
async function startOver({ code, match }: Room) {
  tabStorage.set("recordedSprint", { id: `${code} ${match}`, before: null });
  if (await command({ type: "end" })) command({ type: "start" });
}

function bestToBeat(room: Room) {
  const { settings, me } = room;
  const best = sprintRecord(settings)?.best;
  const beaten = best && me && me.score > best;
  const words = beaten
    ? t("sprint.beaten")
    : t(best ? "sprint.best" : "sprint.noBest", { n: best });
  return (
    <ul class="rivals near">
      <li class={classes(beaten && "you")}>
        {icon("trophy")}
        {words}
      </li>
      <li class="bare">
        <button onClick={() => startOver(room)}>
          {icon("timer")}
          {t("sprint.restart")}
        </button>
      </li>
    </ul>
  );
}

const finishedHands = (room: Room) =>
  ownRounds(room).filter(({ outcome }) => outcome !== "unfinished");

function ending(room: Room) {
  const { finished, settings } = room;
  const you = room.me?.finish;
  if (!finished || !you?.run) return null;
  const before = recordOnce(room, finished);
  const run = {
    ...you.run,
    best_score: before?.best ?? null,
    last_score: before?.last ?? null,
  };
  const lengths = SPRINT_LENGTHS.filter((length) => length !== settings.sprint_seconds).map(
    (length) => (
      <a class="button" href={sprintAddress(length)}>
        {t("summary.minutes", { n: length / 60 })}
      </a>
    ),
  );
  return (
    <>
      {before && you.score > before.best && confetti()}
      {runSummary(you, run)}
      <div class="stack">
        <button class="primary" onClick={() => command({ type: "start" })}>
          {icon("play")}
          {t("sprint.again")}
        </button>
        <SendChallenge room={room} hands={finishedHands(room)} />
        <div class="row centred" role="group" aria-label={t("sprint.lengths")}>
          {lengths}
        </div>
        <div class="row centred">
          <button onClick={() => showPanel("practice")}>{t("rules")}</button>
          <a class="button" href="#/solo">
            {t("sprint.untimed")}
          </a>
        </div>
      </div>
    </>
  );
}

/** A reload starts no sprint, so one that finds its room new must start it here. */
function Starting({ room }: { room: Room }) {
  useEffect(() => void command({ type: "start" }), []);
  return <Countdown room={room} />;
}

export default {
  finishTitle: () => t("sprint.timeUp"),
  countdownLine: () => t("sprint.rule"),
  strip: bestToBeat,
  playerScreen: (room) => (room.phase === "lobby" ? <Starting room={room} /> : runScreen(room)),
  afterMatch: ending,

  onMessage(_before, room) {
    if (room.finished) recordOnce(room, room.finished);
  },
} satisfies ModeHooks;
