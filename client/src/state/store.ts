// The state that the screens share. Each field is a signal: a screen that reads one is drawn again
// when it changes, and no other screen is.

import { batch, computed, signal } from "@preact/signals";
import type { Board } from "../board/types.ts";
import { loadLanguage, t } from "../lang/i18n.ts";
import { reloadIfUpgraded } from "../net/reloading.ts";
import { toast } from "../ui/feedback.tsx";
import { inSet } from "./in-set.ts";
import { deviceStorage, tabStorage } from "./storage.ts";
import type { HostScreen, Panel, Prefs, State } from "./types.ts";

const DEFAULT_PREFS: Prefs = {
  language: null,
  theme: "auto",
  faces: "numerals",
  sound: null,
  shortcuts: true,
  taught: false,
  name: "",
  solo: { difficulty: "easy" },
};

const INITIAL: State = {
  route: { page: "home", code: "", rest: "", query: new URLSearchParams() },
  prefs: { ...DEFAULT_PREFS, ...deviceStorage.get("prefs", {}) },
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

const fields = {} as State;
for (const [name, first] of Object.entries(INITIAL)) {
  const field = signal(first);
  Object.defineProperty(fields, name, {
    get: () => field.value,
    set: (value) => (field.value = value),
  });
}

export const state: Readonly<State> = fields;

export function update(change: Partial<State>) {
  batch(() => Object.assign(fields, change));
}

let lastDealt: Board | null = null;

/**
 * The board as it was when its hand came up. A screen that reads this is not drawn again by a move,
 * so a tap waits for the board alone.
 */
export const dealtBoard = computed(() => {
  const { board } = state;
  // Each hand gets its own copy of the rules, which its moves keep.
  if (board?.rules !== lastDealt?.rules) lastDealt = board;
  return lastDealt;
});

/** What the board's hand belongs to: the set that is being played, or else the room's match. */
export function inPlay() {
  const { room, sitting } = state;
  return room && sitting ? inSet(room, sitting.set) : room;
}

export function prefer(change: Partial<Prefs>) {
  deviceStorage.set("prefs", { ...deviceStorage.get("prefs", {}), ...change });
  update({ prefs: { ...state.prefs, ...change } });
}

export function showHostScreen(name: HostScreen) {
  tabStorage.set(`tab.${state.room?.code}`, name);
  update({ hostScreen: name, panel: null });
}

export function setLanguage(language: string | null) {
  prefer({ language });
  loadLanguage(language).catch(() => {
    toast(t("load.failed"));
    reloadIfUpgraded();
  });
}

/** @param panel Null closes the one that is open. */
export const showPanel = (panel: Panel | null) => update({ panel });

/** Thirty phones in one classroom stay silent unless their owners say otherwise. */
export const soundIsOn = () =>
  state.prefs.sound ?? Boolean(state.room?.traits.private || state.room?.host);
