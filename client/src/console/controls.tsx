// The buttons that run a match.

import { t } from "../lang/i18n.ts";
import type { Interval } from "../lobby/between.ts";
import { startLabel } from "../lobby/next-match.tsx";
import type { Command } from "../net/types.ts";
import { command } from "../room/commands.ts";
import { modeOf } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import { isRunning, waitsForHost } from "../room/view.ts";
import { Confirm } from "../ui/forms.tsx";
import { type IconName, icon } from "../ui/icons.tsx";

const control = (name: IconName, label: string, message: Command, look?: string) => (
  <button key={message.type} class={look} onClick={() => command(message)}>
    {icon(name)}
    <span>{label}</span>
  </button>
);

/**
 * Start, or move on: whichever is due.
 * @param leads Whether it is the screen's main action.
 */
export function mainControl(room: Room, { lobby }: Interval, leads = true) {
  const { phase, last, round } = room;
  if (phase === "reveal") {
    return control(
      "next",
      modeOf(room).nextLabel?.(room) ?? t(last ? "next.standings" : "next.hand"),
      { type: "next", round },
      "primary",
    );
  }
  if (isRunning(room)) return null;
  return control("play", startLabel(room, !lobby), { type: "start" }, leads ? "primary" : "");
}

/** From the result to the lobby, and back. Only the host takes a fresh result down. */
export function lobbyControl({ phase, host }: Room, { lobby, old, flip }: Interval) {
  if (phase !== "finished" || !(old || host)) return null;
  const onClick = old ? flip : () => command({ type: "lobby" });
  const label = t(lobby ? "lobby.lastResult" : host ? "lobby.change" : "lobby.open");
  return (
    <button key={label} onClick={onClick}>
      {label}
    </button>
  );
}

export function clockControls(room: Room) {
  const { phase, paused, round } = room;
  if (waitsForHost(room.traits) && !paused) {
    const reveal = control("hint", t("host.showSolution"), { type: "skip", round });
    return phase === "round" && reveal;
  }
  const hasNoClock = phase === "reveal" && room.ends_at === null && room.match_ends_at === null;
  if (!isRunning(room) || (hasNoClock && !paused)) return null;
  return [
    paused
      ? control("play", t("host.resume"), { type: "pause", paused: false })
      : control("pause", t("host.pause"), { type: "pause", paused: true }),
    phase === "round" &&
      control("add", t("host.addTime", { n: 30 }), { type: "add_time", seconds: 30 }),
    phase === "round" &&
      !room.traits.own_pace &&
      control("skip", t("host.skip"), { type: "skip", round }),
  ];
}

/** The question goes with its hand, so that a late Yes cannot strike out the next. */
export const voidControl = ({ phase, result, round, traits }: Room) =>
  traits.stages &&
  (phase === "round" || (phase === "reveal" && !result?.is_void)) && (
    <Confirm
      key={round}
      label={t("stage.replay")}
      question={t("stage.replay.sure")}
      onConfirm={() => command({ type: "void", round })}
    />
  );

export const endControl = (room: Room) =>
  isRunning(room) && (
    <Confirm
      key="end"
      label={t("host.end")}
      question={t(room.settings.stages ? "stage.end.sure" : "host.end.sure")}
      onConfirm={() => command({ type: "end" })}
    />
  );
