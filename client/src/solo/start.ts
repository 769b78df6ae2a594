// From an address to a private room.

import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import type { Settings } from "../net/protocol.ts";
import type { Refusal } from "../net/types.ts";
import { raceInProgress } from "../room/commands.ts";
import { connect, leaveRoom } from "../room/entry.ts";
import {
  deviceStorage,
  heldByAnotherTab,
  keptBoards,
  randomKey,
  tabStorage,
} from "../state/storage.ts";
import { prefer, state, update } from "../state/store.ts";
import type { Route } from "../state/types.ts";
import { toast } from "../ui/feedback.tsx";
import { handsIn, timesIn } from "./address.ts";
import { keepChallenge, takenChallenge } from "./challenges.ts";
import { type OpenHand, openHands, records } from "./records.ts";
/** Whether an address leads into solo play. A sprint's does once it has a length. */
export const leadsToSolo = ({ page, query }: Route) =>
  page === "solo" || page === "hand" || (page === "sprint" && query.has("seconds"));

/** The lengths that a solo sprint is offered in, in seconds. An address may ask for any. */
export const SPRINT_LENGTHS = [60, 180, 300];

const USUAL_SPRINT = 180;

/** @param length In seconds. */
export const sprintAddress = (length: number) => `#/sprint?seconds=${length}`;

function sprintSettings(query: URLSearchParams): Partial<Settings> {
  const asked = Math.round(Number(query.get("seconds"))) || USUAL_SPRINT;
  const length = Math.min(1800, Math.max(10, asked));
  return { mode: "solo_sprint", countdown_seconds: 3, sprint_seconds: length, hints: "off" };
}

const FACES: Record<string, number> = { A: 1, J: 11, Q: 12, K: 13 };

/** @returns Null if its cards cannot be read. */
function soloSettings(route: Route): Partial<Settings> | null {
  const { page, query } = route;
  if (page !== "hand") return state.prefs.solo;
  const card = (word: string) =>
    /^-?\d+$/.test(word) ? Number(word) : /^-?\d+[./]\d+$/.test(word) ? word : FACES[word];
  const hands = handsIn(route).map((hand) => hand.map(card));
  const isOn = (name: string) => !/^(0|false|no|off)$/i.test(query.get(name) ?? "0");
  const deck = query.get("deck") as Settings["deck"] | null;
  if (!hands.length || !hands.flat().every(Boolean)) return null;
  return {
    hands,
    cards: hands[0].length,
    target: Number(query.get("target") ?? 24),
    // A + that was typed, and not escaped, arrives as a space.
    ops: query.get("ops")?.replace(/ /g, "+") ?? "+-*/",
    whole: isOn("whole"),
    ...(deck && { deck }),
    ...(isOn("no_negatives") && { no_negatives: true }),
  };
}

/** The address that the page was loaded at, until solo play has begun. */
let loadedAt = location.hash;

/** Goes on with this tab's solo room, or a closed tab's, or else makes one. */
export async function playSolo() {
  const { route } = state;
  const wanted = soloSettings(route);
  leaveRoom();
  if (!wanted) return update({ refusal: { code: "bad_address" } });
  const sprint = route.page === "sprint" ? sprintSettings(route.query) : null;
  const settings = {
    ...wanted,
    mode: "solo",
    countdown_seconds: 0,
    reveal_seconds: null,
    ...sprint,
  };
  const text = JSON.stringify(settings);
  // Creating with the same key again returns the same seat.
  const kept = timesIn(route)
    ? { settings: text, key: keepChallenge(takenChallenge(route)).key }
    : tabStorage.get("solo", { settings: "", key: "" });
  const [racing, key] = await Promise.all([
    raceInProgress(),
    kept.settings === text ? kept.key : keyForNewTab(text),
  ]);
  if (state.route !== route) return;
  if (racing) return update({ ending: "racing" });
  tabStorage.set("solo", { settings: text, key });
  // A reload must not start the clock again under somebody who is reading their result.
  const waits = timesIn(route) || (sprint && key === kept.key && loadedAt === location.hash);
  loadedAt = "";
  connect({ type: "create", name: "Solo", settings, key }, !waits, dropUnplayableRules);
}

/** A hand that was left untouched is not taken up. */
async function keyForNewTab(settings: string) {
  const begun = ({ room, round }: OpenHand) =>
    keptBoards().some((board) => board.room === room && board.round === round);
  const left = openHands().find((hand) => hand.settings === settings && begun(hand));
  return left && !(await heldByAnotherTab(left.room)) ? left.key : randomKey();
}

const FIRST_RULES = { difficulty: "easy" } as const;

/** Saved rules that the server will not deal must not lock the player out. */
function dropUnplayableRules(refusal: Refusal) {
  const { route, prefs } = state;
  const isDefault = JSON.stringify(prefs.solo) === JSON.stringify(FIRST_RULES);
  if (route.page === "hand" || refusal.code !== "bad_settings" || isDefault) return;
  toast(`${explain({ code: refusal.code })} ${t("solo.reset")}`);
  practise(FIRST_RULES);
}

/** Plays under other rules, which are kept for next time. */
export function practise(solo: Partial<Settings>) {
  // The times from before there was a record for each set of rules stay with the old rules.
  deviceStorage.set("records", records());
  prefer({ solo });
  update({ refusal: null });
  if (leadsToSolo(state.route) && state.route.page !== "hand") playSolo();
  else location.hash = "/solo";
}

export const isChallenge = () => Boolean(timesIn(state.route));

export const COMPUTER_PAGE = "computer";

export const SPRINT_PAGE = "sprint";
