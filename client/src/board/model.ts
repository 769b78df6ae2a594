// A board, and the moves on it. A move is a function from a board to a board, which changes
// nothing, and returns the same board if it has nothing to do.

import type { Phrase } from "../lang/phrases.ts";
import type { Merge, Op } from "../net/protocol.ts";
import { combine, plain, replay, SIGNS, sumText } from "./arithmetic.ts";
import { isDeadEnd } from "./dead-ends.ts";
import type { Board, BoardRules, Fraction, Hand, MissedHand, Status, Tone } from "./types.ts";

/** The guided hand is 4 × 6 × (8 − 7). */
const GUIDE: Merge[] = [
  [3, "-", 2],
  [0, "*", 1],
  [1, "*", 2],
];

const UNTOUCHED: Pick<Board, "picked" | "carried" | "op" | "notice" | "confirming"> = {
  picked: null,
  carried: false,
  op: null,
  notice: null,
  confirming: false,
};

const dealt = (
  cards: Hand,
  { target, ops, whole, dead_ends, deck, no_negatives }: BoardRules,
  merges: Merge[] = [],
) => ({
  ...UNTOUCHED,
  cards,
  rules: { target, ops, whole, dead_ends, deck, no_negatives },
  merges,
  hint: null,
  nudge: null,
  deadEnd: null,
});

/**
 * A hand that the server dealt, and will judge.
 * @param merges Those made before a reload.
 */
export const raceBoard = (
  round: number,
  cards: Hand,
  rules: BoardRules,
  merges?: Merge[],
): Board => ({
  kind: "race",
  round,
  ...dealt(cards, rules, merges),
});

/** A newcomer's first hand, which lights each thing to press. */
export const guidedBoard = (): Board => ({
  kind: "guided",
  ...dealt([4, 6, 7, 8], { target: 24, ops: "+-*/", whole: false }),
});

/** The first of some missed hands. */
export const replayBoard = (missed: MissedHand[], rules: BoardRules): Board => ({
  kind: "replay",
  missed,
  ...dealt(missed[0].cards, rules),
});

/** @returns The last card, once only one is left. */
export function total({ cards, merges }: Board): Fraction | null {
  if (merges.length < cards.length - 1) return null;
  return replay(cards, merges).steps[merges.length - 1].value;
}

const isTarget = ({ rules }: Board, value?: Fraction | null) =>
  value?.d === 1n && value.n === BigInt(rules.target);

export const isSolved = (board: Board) => isTarget(board, total(board));

export const startsWith = (merges: Merge[], start: Merge[]) =>
  String(merges.slice(0, start.length)) === String(start);

/** Whether only an undo can help. */
export const isStuck = (board: Board) => !isSolved(board) && Boolean(board.deadEnd || total(board));

/** @returns The merge to light up. */
export function litMerge({ kind, merges, hint }: Board): Merge | null {
  if (kind !== "guided") return hint;
  return startsWith(GUIDE, merges) ? (GUIDE[merges.length] ?? null) : null;
}

export function pickCard(board: Board, position: number): Board {
  const { picked, op, carried } = board;
  if (replay(board.cards, board.merges).slots[position]?.into !== null) return board;
  if (picked !== null && op && picked !== position) return merge(board, [picked, op, position]);
  if (picked === position && !carried) return clearSelection(board);
  return { ...board, ...UNTOUCHED, picked: position };
}

export function pickOp(board: Board, op: Op): Board {
  if (!board.rules.ops.includes(op) || total(board)) return board;
  if (board.picked === null) return withNotice(board, { tone: "plain", key: "status.cardFirst" });
  return { ...board, ...UNTOUCHED, picked: board.picked, op };
}

export const clearSelection = (board: Board): Board => ({ ...board, ...UNTOUCHED });

export const undo = (board: Board) => takeBack(board, 1);

export const restart = (board: Board) => takeBack(board, board.merges.length);

const takeBack = (board: Board, count: number) =>
  board.merges.length ? withMerges(board, board.merges.slice(0, -count)) : clearSelection(board);

function merge(board: Board, move: Merge): Board {
  const [from, op, to] = move;
  const { slots } = replay(board.cards, board.merges);
  const [first, second] = [slots[from].value, slots[to].value];
  const value = combine(first, op, second, board.rules);
  if (typeof value === "string") {
    const values = {
      sum: sumText({ first, op, second }),
    };
    if (value === "negative" && op === "-") {
      const other = sumText({ first: second, op, second: first });
      const turned = withHint(clearSelection(board), [to, op, from]);
      return withNotice(turned, { tone: "hint", key: "flaw.turnRound", values: { other } });
    }
    return withNotice(clearSelection(board), { tone: "bad", key: `flaw.${value}`, values });
  }
  const merged = withMerges(board, [...board.merges, move]);
  // Most answers go on from the card just made, so it stays in hand.
  return total(merged) ? merged : { ...merged, picked: to, carried: true };
}

function withMerges(board: Board, merges: Merge[]): Board {
  const deadEnd = board.deadEnd && startsWith(merges, board.deadEnd) ? board.deadEnd : null;
  return { ...board, ...UNTOUCHED, merges, deadEnd, hint: null, nudge: null };
}

/** Puts words on the status line until the next move. */
export const withNotice = (board: Board, notice: Status | null): Board => ({ ...board, notice });

export const withHint = (board: Board, hint: Merge, aim?: string): Board => ({
  ...board,
  hint,
  aim,
  notice: null,
  picked: null,
  op: null,
});

/** Notes the first merges that lead nowhere, if the rules tell. */
export function withDeadEnd(board: Board): Board {
  const { cards, merges, rules } = board;
  if (board.deadEnd || !rules.dead_ends) return board;
  const starts = merges.map((_, last) => merges.slice(0, last + 1));
  const deadEnd = starts.find((start) => isDeadEnd(cards, start, rules));
  return deadEnd ? { ...board, deadEnd } : board;
}

/** Sitting out takes a second press, before any other move. */
export const askToConfirm = (board: Board): Board => ({
  ...board,
  confirming: true,
  notice: { tone: "hint", key: "status.confirmSitOut" },
});

const SOLVED: Record<Board["kind"], Phrase> = {
  race: "status.sending",
  another: "status.sending",
  guided: "lesson.done",
  replay: "status.solved",
};

/**
 * What the status line says.
 * @param byKeys Whether the player is likely to use the keyboard.
 */
export function statusOf(board: Board, byKeys = false): Status {
  const { kind, cards, merges, picked } = board;
  const { slots, steps } = replay(cards, merges);
  const last = total(board);
  const status: (tone: Tone, key: Phrase, values?: object) => Status = (tone, key, values) => ({
    tone,
    key,
    values: { target: board.rules.target, ...values },
  });

  if (board.notice) return board.notice;
  if (isSolved(board)) return status("good", SOLVED[kind]);
  if (last) return status("bad", "status.wrongTotal", { total: plain(last) });
  const early = isTarget(board, steps[merges.length - 1]?.value);
  if (board.deadEnd) return status("bad", early ? "status.earlyDeadEnd" : "status.deadEnd");

  const lit = litMerge(board);
  if (lit) {
    const [from, op, to] = lit;
    const values = {
      first: plain(slots[from].value),
      op: SIGNS[op],
      second: plain(slots[to].value).replace(/^−.*/, "($&)"),
    };
    const { aim } = board;
    if (kind !== "guided")
      return status("hint", aim ? "status.hintAim" : "status.hint", { ...values, aim });
    if (picked !== from)
      return status("hint", merges.length ? "lesson.again" : "lesson.first", values);
    if (board.op === op) return status("hint", "lesson.second", values);
    return status("hint", early ? "lesson.early" : "lesson.op", values);
  }
  if (board.nudge) return board.nudge;
  if (kind === "guided") return status("plain", "lesson.astray");
  if (early && !board.op) return status("plain", "status.early");
  if (picked !== null) return status("plain", board.op ? "status.pickSecond" : "status.pickOp");
  return status("plain", byKeys ? "status.pickKey" : "status.pickCard", { n: cards.length });
}
