// When the big screen makes a sound, and its volume control.

import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { inLobby } from "../lobby/between.ts";
import { untilChampion, useReveal } from "../results/reveal.ts";
import { connectionStatus } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { isRunning, remaining } from "../room/view.ts";
import { deviceStorage } from "../state/storage.ts";
import { iconButton } from "../ui/icons.tsx";
import type { FieldEvent } from "../ui/parts.tsx";
import { useRedraw, useSecondsOf } from "../ui/redraw.ts";
import { divertCues, WALL_BEAT_MS, wallChannel, wallIsHeard } from "../ui/sound.ts";
import * as synth from "./synth.ts";

const [USUAL_VOLUME, BUILD_SECONDS] = [70, 10];
const GESTURES = ["click", "keydown", "touchend"];

/** @returns What is counted, and how many so far. */
function solvesOf(room: Room): [string, number | undefined] {
  const { traits, match, round, phase, result, lanes } = room;
  if (traits.own_pace) return [`match ${match}`, phase === "countdown" ? 0 : lanes?.goal.solved];
  const count = phase === "reveal" ? result?.solved : room.track?.solved;
  return [`round ${round}`, count];
}

/** What was solved before this screen came up is no news. */
function useSolveSounds(room: Room) {
  const [subject, count] = solvesOf(room);
  const heard = useRef({ subject, count: room.phase === "countdown" ? 0 : count }).current;
  useEffect(() => {
    if (heard.subject !== subject) Object.assign(heard, { subject, count: 0 });
    if (count === undefined) return;
    const before = heard.count ?? count;
    // With a stage, the result also counts those who are out, whom the race left out.
    const isNews =
      isRunning(room) && !room.paused && !(room.stage && room.phase === "reveal" && before);
    if (isNews) synth.playSolves(before, count);
    heard.count = Math.max(before, count);
  }, [subject, count]);
}

function useBuild(room: Room) {
  const ticking = room.phase === "round" && !room.paused && connectionStatus() === "open";
  const ms = ticking ? remaining(room, room.ends_at, performance.now()) : 0;
  useSecondsOf(ms);
  const [left, heard] = [Math.ceil(ms / 1000), useRef("")];
  useEffect(() => {
    const beat = `${room.round} ${left}`;
    if (!left || heard.current === beat) return;
    heard.current = beat;
    if (left <= BUILD_SECONDS) synth.playHurry(left);
  }, [left]);
}

/** Only for a match whose end this screen was waiting for. */
function useEndingSounds(room: Room) {
  const finished = room.phase === "finished" && !inLobby(room) ? room.finished : null;
  const shown = useReveal(room, finished);
  const awaited = useRef(0);
  if (isRunning(room) || shown > 1) awaited.current = room.match;
  useEffect(() => {
    if (finished?.match !== awaited.current) return;
    if (shown === 1) {
      awaited.current = 0;
      return synth.playFanfare();
    }
    if (finished.leaders.some(({ place, score }) => place === shown && score)) synth.playCrash();
    return synth.playRoll(untilChampion(room, finished) / 1000 - 2 * (shown - 2));
  }, [shown, finished?.match]);
}

/** @returns Whether it waits for a click. */
function useSpeakers({ host, phase }: Room, loudness: number): boolean {
  const latestPhase = useRef(phase);
  latestPhase.current = phase;
  const [audio, redraw] = [loudness ? synth.openSpeakers() : undefined, useRedraw()];
  useEffect(() => {
    // Where the host has the wall up twice, the one in a window of its own makes the noise.
    const share = () => {
      synth.setLoudness(host && wallIsHeard() ? 0 : loudness);
      if (!host && audio?.state === "running") wallChannel?.postMessage(null);
    };
    share();
    if (!audio) return;
    const wake = () => audio.resume();
    const timer = setInterval(share, WALL_BEAT_MS);
    audio.onstatechange = redraw;
    wake().then(redraw);
    for (const gesture of GESTURES) addEventListener(gesture, wake, true);
    return () => {
      clearInterval(timer);
      for (const gesture of GESTURES) removeEventListener(gesture, wake, true);
    };
  }, [loudness, host]);
  useEffect(() => {
    // A result and an ending have sounds of their own here.
    divertCues((name, notes) => {
      const replaced = name === "podium" ? "finished" : name === "win" && "reveal";
      // The cue comes with its message, and the phase only with the next drawing.
      queueMicrotask(() => latestPhase.current !== replaced && synth.playNotes(notes));
    });
    return () => divertCues(null);
  }, []);
  return audio !== undefined && audio.state !== "running";
}

export function Noise({ room, startsMuted }: { room: Room; startsMuted: boolean }) {
  const usual = () => ({ volume: USUAL_VOLUME, muted: startsMuted });
  const [{ volume, muted }, setChoice] = useState(() => deviceStorage.get("noise", usual()));
  const choose = (choice: ReturnType<typeof usual>) => {
    deviceStorage.set("noise", choice);
    setChoice(choice);
  };
  const level = muted ? 0 : volume;
  const waiting = useSpeakers(room, level / 100);
  useSolveSounds(room);
  useBuild(room);
  useEndingSounds(room);
  const toggle = () => choose({ volume: volume || USUAL_VOLUME, muted: level > 0 });
  const slide = (event: FieldEvent) =>
    choose({ volume: Number(event.currentTarget.value), muted: false });
  return (
    <div class="wall-volume">
      {waiting && <small>{t("noise.click")}</small>}
      {iconButton(level ? "sound" : "mute", t(level ? "sound.off" : "sound.on"), toggle)}
      <input
        type="range"
        step="5"
        value={level}
        aria-label={t("noise.volume")}
        onInput={slide}
        onChange={() => synth.playSolves(0, 1)}
      />
    </div>
  );
}
