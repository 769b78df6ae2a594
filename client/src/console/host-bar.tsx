// The host's way around the room. Only a class has tabs: other hosts find the rest in the menu.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Phrase } from "../lang/phrases.ts";
import { hasClassTabs } from "../modes/occasions.ts";
import { keepTitle } from "../room/kept-rooms.ts";
import type { Room } from "../room/types.ts";
import { showHostScreen } from "../state/store.ts";
import type { HostScreen } from "../state/types.ts";
import { icon } from "../ui/icons.tsx";
import { clockControls, endControl, voidControl } from "./controls.tsx";
import "./host-bar.css";

type Tab = [label: Phrase, screens: HostScreen[]];

/** A tab opens its first screen. */
const CLASS_TABS: Tab[] = [
  ["tab.lesson", ["play", "console"]],
  ["tab.pupils", ["players", "cards"]],
  ["term.homework", ["homework"]],
  ["term.progress", ["reports", "term"]],
];

const tabs = (all: Tab[], shown: HostScreen) =>
  all.map(([label, screens]) =>
    screens.includes(shown) ? (
      <b aria-current="page">{t(label)}</b>
    ) : (
      <button onClick={() => showHostScreen(screens[0])}>{t(label)}</button>
    ),
  );

const SIDES = {
  pupils: [
    ["tab.names", ["players"]],
    ["term.cards", ["cards"]],
  ],
  progress: [
    ["report.matches", ["reports"]],
    ["tab.term", ["term"]],
  ],
} satisfies Record<string, Tab[]>;

/** The two sides of one tab. */
export const sides = (tab: keyof typeof SIDES, shown: HostScreen) => (
  <nav class="sides unprinted" aria-label={t("tab.sides")}>
    {tabs(SIDES[tab], shown)}
  </nav>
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
  useEffect(() => {
    const leave = ({ target }: Event) =>
      (target as Element).closest(".top") &&
      !(target as Element).closest(".host-bar") &&
      setOpenAt("");
    addEventListener("pointerdown", leave);
    return () => removeEventListener("pointerdown", leave);
  }, []);
  // End match asks first, in the menu.
  const closeUnlessAsking = (event: Event) =>
    event.composedPath().some((part) => (part as Element).matches?.(".ending")) || close();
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
        {icon(open ? "cross" : "sliders")}
      </button>
      <div class="host-actions" onClick={closeUnlessAsking}>
        <button onClick={() => showHostScreen("players")}>{t("tab.players")}</button>
        {clockControls(room)}
        {[voidControl(room), endControl(room)].map(
          (control) => control && <div class="ending">{control}</div>,
        )}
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
  if (!hasClassTabs(room) && (shown === "play" || shown === "console")) return null;
  return (
    <nav class="host-bar" aria-label={t("host.controls")}>
      {hasClassTabs(room) ? (
        tabs(CLASS_TABS, shown)
      ) : (
        <button onClick={() => showHostScreen("play")}>
          {icon("back")}
          {t("backToRoom")}
        </button>
      )}
    </nav>
  );
}
