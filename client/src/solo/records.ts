// A solo player's record, which stays on the device.

import type { Hand } from "../board/types.ts";
import type { Grade, Result, Settings } from "../net/protocol.ts";
import type { Room } from "../room/types.ts";
import { deviceStorage, tabStorage } from "../state/storage.ts";
import { state } from "../state/store.ts";

type GradeStats = { solved: number; best: number; recent: number[] };

type Grades = Partial<Record<Grade, GradeStats>>;

/** `grades` is from before times were kept for each set of rules. It is read, and never changed. */
type SoloStats = { streak: number; bestStreak: number; grades: Grades };

/** A hand whose result is still to be recorded, and the way back to its room. */
export type OpenHand = { room: string; round: number; settings: string; key: string };

/** The scores of the solo sprints under one set of rules and of one length. */
export type SprintRecord = { best: number; last: number };

/** The typical time is the median of this many of the latest. */
const RECENT_TIMES = 25;

const MAX_OPEN_HANDS = 20;

export const soloStats = (): SoloStats =>
  deviceStorage.get("stats", { streak: 0, bestStreak: 0, grades: {} });

/** Times can be compared only under the same rules. */
function recordName(rules: Partial<Settings>) {
  const { target = 24, cards = 4, max_value: highest = 13, ops = "+-*/", whole } = rules;
  const extras = [
    whole && "whole",
    rules.difficulty === "fractions" && "fractions",
    rules.deck !== "classic" && rules.deck && `deck ${rules.deck}`,
    rules.no_negatives && "no_negatives",
  ];
  return [target, cards, highest, [...ops].sort().join(""), ...extras].filter(Boolean).join(" ");
}

export const records = (): Record<string, Grades> =>
  deviceStorage.get("records", { [recordName(state.prefs.solo)]: soloStats().grades });

export const recordUnder = (rules: Partial<Settings>): Grades => records()[recordName(rules)] ?? {};

/** Scores also depend on the difficulty and the length. */
const sprintName = (settings: Partial<Settings>) =>
  `${recordName(settings)} ${settings.difficulty} ${settings.sprint_seconds}`;

const sprintRecords = (): Record<string, SprintRecord> => deviceStorage.get("sprints", {});

export const sprintRecord = (settings: Partial<Settings>): SprintRecord | null =>
  sprintRecords()[sprintName(settings)] ?? null;

export function recordSprint(settings: Partial<Settings>, score: number) {
  const best = Math.max(score, sprintRecord(settings)?.best ?? 0);
  deviceStorage.set("sprints", {
    ...sprintRecords(),
    [sprintName(settings)]: { best, last: score },
  });
}

export const openHands = (): OpenHand[] => deviceStorage.get("openHands", []);

/** @param hands The room's open hand, or none. */
export function setOpenHand(room: string, ...hands: OpenHand[]) {
  const others = openHands().filter((hand) => hand.room !== room);
  deviceStorage.set("openHands", [...hands, ...others].slice(0, MAX_OPEN_HANDS));
}

export function recordHand({ code, settings, mine }: Room, { grade }: Result) {
  setOpenHand(code);
  if (settings.own_hands || mine.was_helped) return;
  const [stats, ms] = [soloStats(), mine.result?.ms ?? null];
  const streak = ms === null ? 0 : stats.streak + 1;
  deviceStorage.set("stats", { ...stats, streak, bestStreak: Math.max(stats.bestStreak, streak) });
  if (ms === null) return;
  const grades = recordUnder(settings);
  const { solved, best, recent } = grades[grade] ?? { solved: 0, best: ms, recent: [] };
  const latest = [...recent, ms].slice(-RECENT_TIMES);
  grades[grade] = { solved: solved + 1, best: Math.min(best, ms), recent: latest };
  deviceStorage.set("records", { ...records(), [recordName(settings)]: grades });
}

const HANDS_IN_A_RUN = 5;

export const latestHands = ({ code }: Room): { cards: Hand; ms: number | null; hints: number }[] =>
  tabStorage.get(`run.${code}`, []);

export const playedHand = ({ mine }: Room, { cards }: Result) => ({
  cards,
  ms: mine.result?.ms ?? null,
  hints: Number(mine.was_helped),
});

export function noteHand(room: Room, result: Result) {
  // Given hands that are played again are no first try.
  if (room.settings.own_hands && room.match > 1) return;
  const hand = playedHand(room, result);
  tabStorage.set(`run.${room.code}`, [...latestHands(room), hand].slice(-HANDS_IN_A_RUN));
}
