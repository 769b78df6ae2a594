// What the coach keeps on this device of solo play: lessons done, tactics, times and missed hands.

import { thoughtOf } from "../board/thought.ts";
import type { BoardRules, Hand } from "../board/types.ts";
import type { Grade, Tactic, TacticCount } from "../net/protocol.ts";
import { afterEachMessage } from "../room/effects.ts";
import type { Room } from "../room/types.ts";
import { isRunning } from "../room/view.ts";
import { deckOf } from "../rules/rule-sets.ts";
import { handAddress } from "../solo/address.ts";
import { deviceStorage } from "../state/storage.ts";
import { state } from "../state/store.ts";

const HOUR_MS = 3_600_000;
/** The wait after a first miss, a second and any later one. Tomorrow's go may be earlier in the day. */
const WAITS_MS = [1, 3, 7].map((days) => (24 * days - 8) * HOUR_MS);
export const MOST_MISSED = 60;
const MOST_WEEKS = 26;
const TIMES_A_WEEK = 15;
const AT_ONE_SITTING = 5;

export type Missed = { cards: Hand; rules: BoardRules; times: number; dueAt: number };
type RuledHand = Pick<Missed, "cards" | "rules">;

export type Notebook = {
  lessons: Tactic[];
  tactics: Partial<Record<Tactic, TacticCount>>;
  /** The latest unaided times at classic hands, by grade and then by the week's Monday. */
  times: Partial<Record<Grade, Record<string, number[]>>>;
  missed: Missed[];
  /** The hand that was noted last, which a reload brings again. */
  last?: string;
};

export const notebook = (): Notebook =>
  deviceStorage.get("coach", { lessons: [], tactics: {}, times: {}, missed: [] });

export const keepInNotebook = (change: Partial<Notebook>) =>
  deviceStorage.set("coach", { ...notebook(), ...change });

export function finishLesson(tactic: Tactic) {
  keepInNotebook({ lessons: [...new Set([...notebook().lessons, tactic])] });
}

const rulesName = ({ target, ops, whole, deck = "classic", no_negatives = false }: BoardRules) =>
  String([target, ops, whole, deck, no_negatives]);
export const handName = ({ cards, rules }: RuledHand) => `${[...cards].sort()} ${rulesName(rules)}`;

/** A hand that is played before it is due may only have been remembered, and changes nothing. */
function afterAttempt(missed: Missed[], hand: RuledHand, isSolvedAlone: boolean, now: number) {
  const before = missed.find((one) => handName(one) === handName(hand));
  if (before && now < before.dueAt) return missed;
  const others = missed.filter((one) => one !== before);
  if (isSolvedAlone) return others;
  const times = (before?.times ?? 0) + 1;
  const dueAt = now + WAITS_MS[Math.min(times, WAITS_MS.length) - 1];
  return [...others, { ...hand, times, dueAt }].slice(-MOST_MISSED);
}

/** A few of the hands that are due, which go together in one address. */
export function handsDue() {
  const due = notebook().missed.filter(({ dueAt }) => dueAt <= Date.now());
  if (!due.length) return null;
  const [{ cards: first, rules }] = due;
  const alike = due.filter(
    (one) => rulesName(one.rules) === rulesName(rules) && one.cards.length === first.length,
  );
  const sitting = alike.slice(0, AT_ONE_SITTING);
  return {
    n: sitting.length,
    address: handAddress(
      sitting.map(({ cards }) => cards),
      rules,
      { back: "1" },
    ),
  };
}

function mondayOf(now: number) {
  const day = new Date(now);
  const monday = day.getDate() - ((day.getDay() + 6) % 7);
  return new Date(Date.UTC(day.getFullYear(), day.getMonth(), monday)).toISOString().slice(0, 10);
}

function withTime(times: Notebook["times"], grade: Grade, ms: number) {
  const week = mondayOf(Date.now());
  const weeks = {
    ...times[grade],
    [week]: [...(times[grade]?.[week] ?? []), ms].slice(-TIMES_A_WEEK),
  };
  return { ...times, [grade]: Object.fromEntries(Object.entries(weeks).sort().slice(-MOST_WEEKS)) };
}

/** Being beaten to a hand by the computer is no miss. */
function note(room: Room | null) {
  if (!room?.traits.private || !room.result?.merges || !room.mine.result || !isRunning(room))
    return;
  const { code, result, mine, settings, traits } = room;
  const [book, id, ms] = [notebook(), `${code} ${result.round}`, mine.result?.ms ?? null];
  const wasBeaten = ms === null && traits.ranked && result.solved > 0 && !mine.sat_out;
  if (book.last === id || wasBeaten) return;
  const { cards, grade } = result;
  const { target, ops, whole, deck, no_negatives } = settings;
  const isSolvedAlone = ms !== null && !mine.was_helped;
  const tactics = { ...book.tactics };
  const tactic = thoughtOf(cards, result.merges ?? [])?.tactic;
  if (tactic) {
    const { used = 0, missed = 0 } = tactics[tactic] ?? {};
    tactics[tactic] = isSolvedAlone ? { used: used + 1, missed } : { used, missed: missed + 1 };
  }
  const isComparable = isSolvedAlone && !settings.own_hands && deckOf(settings) === "classic";
  keepInNotebook({
    last: id,
    tactics,
    times: isComparable ? withTime(book.times, grade, ms) : book.times,
    missed: afterAttempt(
      book.missed,
      { cards, rules: { target, ops, whole, deck, no_negatives } },
      isSolvedAlone,
      Date.now(),
    ),
  });
}

// A result may have come before this file.
note(state.room);
afterEachMessage((_before, room) => note(room));
