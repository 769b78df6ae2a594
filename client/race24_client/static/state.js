// The page's one state object. Change it, call `update`, and the page is drawn again.

import { device, tab } from "./storage.js";

/** @type {Prefs} */
const DEFAULT_PREFS = {
  language: null,
  theme: "auto",
  faces: "numerals",
  sound: null,
  shortcuts: true,
  taught: false,
  name: "",
  solo: { difficulty: "easy" },
};

/** @type {State} */
export const state = {
  route: { page: "home", code: "", rest: "", query: new URLSearchParams() },
  prefs: { ...DEFAULT_PREFS, ...device.get("prefs", {}) },
  info: null,
  address: tab.get("address", null),
  panel: null,
  tab: "play",
  link: "idle",
  poor: false,
  waiting: null,
  updated: false,
  ending: null,
  refusal: null,
  toast: null,
  room: null,
  board: null,
};

let draw = () => {};
let drawIsDue = false;

/** @param {() => void} listener */
export function onUpdate(listener) {
  draw = listener;
}

/** @param {Partial<State>} [change] */
export function update(change) {
  Object.assign(state, change);
  if (drawIsDue) return;
  drawIsDue = true;
  queueMicrotask(() => {
    drawIsDue = false;
    draw();
  });
}

let drawBoard = () => {};

/** @param {() => void} listener */
export function onBoardUpdate(listener) {
  drawBoard = listener;
}

/** As `update`, for a change that shows only on the board: a tap need not wait for the rest. */
export const updateBoard = () => drawBoard();

/** @param {Partial<Prefs>} change */
export function prefer(change) {
  device.set("prefs", { ...device.get("prefs", {}), ...change });
  update({ prefs: { ...state.prefs, ...change } });
}

/** @param {HostTab} name */
export function showTab(name) {
  tab.set(`tab.${state.room?.code}`, name);
  update({ tab: name, panel: null });
}

export const isSolo = () => state.room?.settings.mode === "solo";

/**
 * What is left of one of the current phase's durations. They stand still in a pause.
 * @param {Room} room @param {number} ms @param {number} [stamp] When `ms` was received.
 */
export function remaining(room, ms, stamp = room.phaseStamp) {
  return Math.max(0, room.paused ? ms : ms - (performance.now() - stamp));
}
