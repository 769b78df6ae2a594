// The page's one state object. Change it, call `update`, and the page is drawn again.

import { loadLanguage, t } from "../lang/i18n.js";
import { toast } from "../ui/feedback.js";
import { inSet } from "./in-set.js";
import { deviceStorage, tabStorage } from "./storage.js";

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
  prefs: { ...DEFAULT_PREFS, ...deviceStorage.get("prefs", {}) },
  info: null,
  modes: {},
  address: tabStorage.get("address", null),
  panel: null,
  hostScreen: "play",
  secondTab: false,
  connection: "idle",
  poor: false,
  updated: false,
  ending: null,
  refusal: null,
  room: null,
  sitting: null,
  handover: null,
  board: null,
  cheer: null,
};

/** What the board's hand belongs to: the set that is being played, or else the room's match. */
export function inPlay() {
  const { room, sitting } = state;
  return room && sitting ? inSet(room, sitting.set) : room;
}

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

/**
 * As `update`, but only the board is drawn again: a tap need not wait for the rest.
 * @param {Board} board
 */
export function updateBoard(board) {
  state.board = board;
  drawBoard();
}

/** @param {Partial<Prefs>} change */
export function prefer(change) {
  deviceStorage.set("prefs", { ...deviceStorage.get("prefs", {}), ...change });
  update({ prefs: { ...state.prefs, ...change } });
}

/** @param {HostScreen} name */
export function showHostScreen(name) {
  tabStorage.set(`tab.${state.room?.code}`, name);
  update({ hostScreen: name, panel: null });
}

/** @type {string | null} */
let chosenLast = null;

/** @param {string | null} chosen */
export function setLanguage(chosen) {
  chosenLast = chosen;
  return loadLanguage(chosen).then(
    () => chosen === chosenLast && prefer({ language: chosen }),
    () => toast(t("load.failed")),
  );
}

/** Thirty phones in one classroom stay silent unless their owners say otherwise. */
export const soundIsOn = () =>
  state.prefs.sound ?? Boolean(state.room?.traits.private || state.room?.host);

/** The hooks of a room's mode. An unknown mode has none.
 * @param {Room | Finished} match @returns {ModeHooks} */
export const modeOf = (match) => state.modes[match.settings.mode] ?? {};

/** For a screen that is drawn only once `api/info` has come. */
export const serverInfo = () => /** @type {ServerInfo} */ (state.info);

const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/** Whether this is the server's own computer, in a browser that has not opened the owner's link. */
export const lacksOwnersLink = () =>
  state.info?.owner === false && LOOPBACK.test(location.hostname);

/** @returns {string[]} Where others may reach this page, likeliest first. */
export function addresses() {
  const own = location.origin + location.pathname;
  const { public_url: publicUrl, lan_urls: lan = [] } = state.info ?? {};
  const slashed = (/** @type {string} */ url) => url.replace(/\/?$/, "/");
  if (publicUrl) return [slashed(publicUrl)];
  return LOOPBACK.test(location.hostname) && lan.length ? lan.map(slashed) : [own];
}

export function baseAddress() {
  const known = addresses();
  return known.find((address) => address === state.address) ?? known[0];
}
