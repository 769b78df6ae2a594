// The host's way around the room, and the buttons that run a match.

import { command } from "../game/actions.js";
import { t } from "../i18n.js";
import { showTab } from "../state.js";
import { html } from "../vendor/preact.js";
import { Confirm, icon } from "../views/parts.js";

/** @param {Room} room */
export const isRunning = ({ phase }) => phase !== "lobby" && phase !== "finished";

/**
 * @param {import("../views/parts.js").IconName} name @param {string} label @param {string} type
 * @param {object} [fields] @param {string} [look]
 */
const control = (name, label, type, fields, look) =>
  html`<button key=${type} class=${look} onClick=${() => command(type, fields)}>
    ${icon(name)}<span>${label}</span>
  </button>`;

/** Start, or move on: whichever is due. @param {Room} room */
export function mainControl({ phase, last, round }) {
  if (phase === "reveal") {
    return control("next", t(last ? "next.standings" : "next.hand"), "next", { round }, "primary");
  }
  const label = { lobby: t("start"), finished: t("start.again") }[String(phase)];
  return label && control("play", label, "start", {}, "primary");
}

/** @param {Room} room */
export function clockControls(room) {
  const { phase, paused, round } = room;
  const waitsForHost = phase === "reveal" && room.ends_in_ms === null && !room.settings.minutes;
  if (!isRunning(room) || (waitsForHost && !paused)) return null;
  return [
    paused
      ? control("play", t("host.resume"), "pause", { paused: false })
      : control("pause", t("host.pause"), "pause", { paused: true }),
    phase === "round" && control("add", t("host.addTime", { n: 30 }), "add_time", { seconds: 30 }),
    phase === "round" && control("skip", t("host.skip"), "skip", { round }),
  ];
}

/** @param {Room} room */
export const endControl = (room) =>
  isRunning(room) &&
  html`<${Confirm} key="end" label=${t("host.end")} question=${t("host.end.sure")}
    onConfirm=${() => command("end")} />`;

/** @param {{room: Room, shown: HostTab}} props */
export function HostBar({ room, shown }) {
  /** @type {HostTab[]} */
  const tabs = ["play", "console", "projector", "settings", "reports"];
  const tab = (/** @type {HostTab} */ name) =>
    html`<button key=${name} aria-current=${name === shown ? "page" : null}
      onClick=${() => showTab(name)}>${t(`tab.${name}`)}</button>`;
  // At the table there is room for one row, and the clock's controls matter most.
  const racing = shown === "play" && isRunning(room);
  return html`<nav class=${racing ? "host-bar racing" : "host-bar"} aria-label=${t("host.controls")}>
    ${racing ? [tab("console"), clockControls(room)] : tabs.slice(room.you ? 0 : 1).map(tab)}
  </nav>`;
}
