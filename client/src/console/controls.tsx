// The host's way around the room, and the buttons that run a match.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Interval } from "../lobby/between.ts";
import type { Command } from "../net/types.ts";
import { command } from "../room/commands.ts";
import { keepTitle } from "../room/kept-rooms.ts";
import type { Room } from "../room/types.ts";
import { isRunning, waitsForHost } from "../room/view.ts";
import { showHostScreen } from "../state/store.ts";
import type { HostScreen } from "../state/types.ts";
import { Confirm } from "../ui/forms.tsx";
import { type IconName, icon } from "../ui/icons.tsx";
import "./controls.css";

const control = (name: IconName, label: string, message: Command, look?: string) => (
  <button key={message.type} class={look} onClick={() => command(message)}>
    {icon(name)}
    <span>{label}</span>
  </button>
);

/** Start, or move on: whichever is due. */
export function mainControl({ phase, last, round, queue }: Room, { lobby }: Interval) {
  if (phase === "reveal") {
    return control(
      "next",
      t(last ? "next.standings" : "next.hand"),
      { type: "next", round },
      "primary",
    );
  }
  const label = lobby
    ? t("start")
    : phase === "finished" && t(queue.length ? "start" : "start.again");
  return label && control("play", label, { type: "start" }, "primary");
}

/** From the result to the lobby, and back. Only the host takes a fresh result down. */
export function lobbyControl({ phase, host }: Room, { lobby, old, flip }: Interval) {
  if (phase !== "finished" || !(old || host)) return null;
  const onClick = old ? flip : () => command({ type: "lobby" });
  const label = t(lobby ? "lobby.lastResult" : "lobby.open");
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
  const hasNoClock = phase === "reveal" && room.ends_at === null && !room.settings.minutes;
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

export const endControl = (room: Room) =>
  isRunning(room) && (
    <Confirm
      key="end"
      label={t("host.end")}
      question={t("host.end.sure")}
      onConfirm={() => command({ type: "end" })}
    />
  );

const tab = (name: HostScreen, shown: HostScreen) => (
  <button
    key={name}
    aria-current={name === shown ? "page" : undefined}
    onClick={() => showHostScreen(name)}
  >
    {t(`tab.${name}`)}
  </button>
);

/** The clock's controls matter most in a race. On a phone they fold away behind one button. */
function RacingBar({ room }: { room: Room }) {
  // Open for one phase only, so that it never lies over a new hand.
  const moment = `${room.round} ${room.phase}`;
  const [openAt, setOpenAt] = useState("");
  const toggle = useRef<HTMLButtonElement>(null);
  const open = openAt === moment;
  // The cards' own Resume would show beside the menu's.
  useLayoutEffect(() => {
    document.body.classList.toggle("menu-is-open", open);
    return () => document.body.classList.remove("menu-is-open");
  }, [open]);
  const close = () => {
    if (open) toggle.current?.focus();
    setOpenAt("");
  };
  const onKeyDown = ({ key }: KeyboardEvent) => key === "Escape" && close();
  return (
    <nav class="host-bar racing" aria-label={t("host.controls")} onKeyDown={onKeyDown}>
      <button
        ref={toggle}
        class="round host-menu"
        aria-label={t("host.controls")}
        aria-expanded={open}
        onClick={() => setOpenAt(open ? "" : moment)}
      >
        {icon(open ? "cross" : "menu")}
      </button>
      <div class="host-actions" onClick={close}>
        {tab("console", "play")}
        {clockControls(room)}
      </div>
    </nav>
  );
}

export function HostBar({
  room,
  shown,
  racing,
}: {
  room: Room;
  shown: HostScreen;
  racing: boolean;
}) {
  const { title } = room.settings;
  useEffect(() => keepTitle(room.code, title), [room.code, title]);
  if (racing) return <RacingBar room={room} />;
  const screens: HostScreen[] = ["play", "console", "projector", "settings", "reports", "term"];
  return (
    <nav class="host-bar" aria-label={t("host.controls")}>
      {screens.slice(room.you ? 0 : 1).map((name) => tab(name, shown))}
    </nav>
  );
}
