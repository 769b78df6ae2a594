// A hand's clock, and the button that starts it again after a pause.

import { useEffect } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { mayActForHost, remaining } from "../room/view.ts";
import { announce } from "../ui/feedback.tsx";
import { icon } from "../ui/icons.tsx";
import { classes, clockFace, screenReaderText } from "../ui/parts.tsx";
import { useSecondsOf, useTicks } from "../ui/redraw.ts";

const HURRY_MS = 10000;

/** The round's clock. It speaks only once, when time is short. */
export function Clock({ room }: { room: Room }) {
  const left = remaining(room, room.ends_at, performance.now());
  useSecondsOf(left);
  const hurry = left > 0 && left <= HURRY_MS;
  useEffect(() => {
    if (hurry && room.you && !room.mine.accepted && !room.mine.sat_out) {
      announce(t("say.hurry", { n: Math.ceil(left / 1000) }));
    }
  }, [hurry]);
  if (room.ends_at === null) return null;
  const whole = room.settings[room.traits.own_pace ? "sprint_seconds" : "round_seconds"];
  const share = Math.min(1, Math.ceil(left / 1000) / whole);
  return (
    <div class={classes("clock", hurry && "hurry")} role="timer">
      <span class="track">
        <span style={{ transform: `scaleX(${share})` }} />
      </span>
      {screenReaderText(t("hand.timeLeft"))}
      <b>{clockFace(left)}</b>
    </div>
  );
}

/** A host who paused and then left must not strand the room. */
export function StandInResume({ room }: { room: Room }) {
  useTicks(1000);
  // After an outage the match goes on by itself, and a tap would leave behind those not yet back.
  if (room.host && room.outage) return null;
  if (!room.host && !mayActForHost(room, "next", performance.now())) return null;
  const resume = () => command(room.host ? { type: "pause", paused: false } : { type: "next" });
  return (
    <button class={classes("primary stand-in", room.host && "own-resume")} onClick={resume}>
      {icon("play")}
      {t("host.resume")}
    </button>
  );
}
