// Every mode that this page knows. types/mode.d.ts says what a mode's file may supply.

import { loadPhrases } from "../lang/i18n.js";
import { state, update } from "../state/store.js";
import { loadStyle } from "../ui/styles.js";
import solo from "./solo.js";

/** @param {Promise<{default: ModeHooks}>} module @param {string} sheet */
const withStyle = async (module, sheet) => (await Promise.all([module, loadStyle(sheet)]))[0];

/**
 * These come with the room's screens, so that they add nothing to the first load.
 * @type {Record<string, () => Promise<{default: ModeHooks}>>}
 */
const RACE_MODES = {
  first: () => import("./first.js"),
  everyone: () => import("./everyone.js"),
  tables: () => import("./tables.js"),
  sprint: () => withStyle(import("./sprint.js"), "modes/sprint/sprint"),
  solo_sprint: () => withStyle(import("./solo_sprint.js"), "modes/sprint/sprint"),
  knockout: () => withStyle(import("./knockout.js"), "modes/knockout"),
  wall: () => withStyle(import("./wall.js"), "modes/wall/wall"),
};

/** What several modes share. */
const SHEETS = ["room/night", "room/final/final"];
const PHRASES = ["more", "party", "stage"];

/** Solo play can be the first screen, so it is here from the start. @type {State["modes"]} */
export const FIRST_MODES = { solo };

/**
 * Addresses that lead straight into a private room, whose mode is fetched on the way.
 * @type {Map<string, () => Promise<{enter(route: Route): void}>>}
 */
export const PRIVATE_PAGES = new Map([["computer", () => import("./computer.js")]]);

/** @param {Route} route */
export function enterPrivatePage(route) {
  const page = PRIVATE_PAGES.get(route.page)?.();
  if (!page) return;
  Promise.all([page, loadPhrases("more")]).then(
    ([{ enter }]) => enter(route),
    () => state.route === route && update({ refusal: { code: "offline" } }),
  );
}

/** Fetches the other modes. A room whose mode has not come plays with the defaults. */
export function loadModes() {
  import("../room/awake.js").catch(() => null);
  const loads = Object.entries(RACE_MODES).map(async ([name, load]) => {
    const hooks = (await Promise.all([load(), ...PHRASES.map(loadPhrases)]))[0].default;
    update({ modes: { ...state.modes, [name]: hooks } });
  });
  return Promise.allSettled([...loads, ...SHEETS.map(loadStyle)]);
}

/** @typedef {"friends" | "class" | "party"} Occasion */

/** The games that lead the list on each occasion. The form opens on the first.
 * @type {Record<Occasion, (keyof typeof import("./games.js").GAMES)[]>} */
export const SUGGESTED = {
  friends: ["first", "knockout"],
  class: ["levelled", "lesson", "wall"],
  party: ["everyone", "knockout"],
};

export const OCCASIONS = /** @type {Occasion[]} */ (Object.keys(SUGGESTED));

/** The server's modes that a host can choose from, in its order. */
export const offeredModes = () =>
  Object.entries(state.info?.modes ?? {}).flatMap(([name, traits]) => (traits.private ? [] : name));
