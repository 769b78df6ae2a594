// The host's way around the room, and the buttons that run a match.

import { t } from "../lang/i18n.js";
import { command } from "../room/commands.js";
import { keepTitle } from "../room/kept-rooms.js";
import { isRunning, waitsForHost } from "../room/view.js";
import { showHostScreen } from "../state/store.js";
import { Confirm } from "../ui/forms.js";
import { icon } from "../ui/parts.js";
import { html, useEffect, useRef, useState } from "../vendor/preact.js";

/** @typedef {import("../room/between.js").Interval} Interval */

/**
 * @param {import("../ui/parts.js").IconName} name @param {string} label
 * @param {Command} message @param {string} [look]
 */
const control = (name, label, message, look) =>
  html`<button key=${message.type} class=${look} onClick=${() => command(message)}>
    ${icon(name)}<span>${label}</span>
  </button>`;

/** Start, or move on: whichever is due. @param {Room} room @param {Interval} interval */
export function mainControl({ phase, last, round }, { lobby }) {
  if (phase === "reveal") {
    return control(
      "next",
      t(last ? "next.standings" : "next.hand"),
      { type: "next", round },
      "primary",
    );
  }
  const label = lobby ? t("start") : phase === "finished" && t("start.again");
  return label && control("play", label, { type: "start" }, "primary");
}

/** From the result to the lobby, and back. Only the host takes a fresh result down.
 * @param {Room} room @param {Interval} interval */
export function lobbyControl({ phase, host }, { lobby, old, flip }) {
  if (phase !== "finished" || !(old || host)) return null;
  const onClick = old ? flip : () => command({ type: "lobby" });
  const label = t(lobby ? "lobby.lastResult" : "lobby.open");
  return html`<button key=${label} onClick=${onClick}>${label}</button>`;
}

/** @param {Room} room */
export function clockControls(room) {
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

/** @param {Room} room */
export const endControl = (room) =>
  isRunning(room) &&
  html`<${Confirm} key="end" label=${t("host.end")} question=${t("host.end.sure")}
    onConfirm=${() => command({ type: "end" })} />`;

/** @param {HostScreen} name @param {HostScreen} shown */
const tab = (name, shown) =>
  html`<button key=${name} aria-current=${name === shown ? "page" : null}
    onClick=${() => showHostScreen(name)}>${t(`tab.${name}`)}</button>`;

/** The clock's controls matter most in a race. On a phone they fold away behind one button.
 * @param {{room: Room}} props */
function RacingBar({ room }) {
  // Open for one phase only, so that it never lies over a new hand.
  const moment = `${room.round} ${room.phase}`;
  const [openAt, setOpenAt] = useState("");
  const toggle = useRef(/** @type {HTMLElement | null} */ (null));
  const open = openAt === moment;
  const close = () => {
    if (open) toggle.current?.focus();
    setOpenAt("");
  };
  const onKeyDown = (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && close();
  return html`<nav class="host-bar racing" aria-label=${t("host.controls")} onKeyDown=${onKeyDown}>
    <button ref=${toggle} class="round host-menu" aria-label=${t("host.controls")} aria-expanded=${open}
      onClick=${() => setOpenAt(open ? "" : moment)}>${icon(open ? "cross" : "menu")}</button>
    <div class="host-actions" onClick=${close}>${tab("console", "play")}${clockControls(room)}</div>
  </nav>`;
}

/** @param {{room: Room, shown: HostScreen, racing: boolean}} props */
export function HostBar({ room, shown, racing }) {
  const { title } = room.settings;
  useEffect(() => keepTitle(room.code, title), [room.code, title]);
  if (racing) return html`<${RacingBar} room=${room} />`;
  /** @type {HostScreen[]} */
  const screens = ["play", "console", "projector", "settings", "reports", "term"];
  return html`<nav class="host-bar" aria-label=${t("host.controls")}>
    ${screens.slice(room.you ? 0 : 1).map((name) => tab(name, shown))}
  </nav>`;
}
