// A board, and the moves on it. A move is a function from a board to a board, which changes
// nothing, and returns the same board if it has nothing to do.

import { combine, plain, replay, SIGNS } from "./arithmetic.js";
import { isDeadEnd } from "./dead-ends.js";

/** The guided hand is 4 × 6 × (8 − 7). @type {Merge[]} */
const GUIDE = [
  [3, "-", 2],
  [0, "*", 1],
  [1, "*", 2],
];

/** @type {Pick<Board, "picked" | "carried" | "op" | "notice" | "confirming">} */
const UNTOUCHED = { picked: null, carried: false, op: null, notice: null, confirming: false };

/** @param {number[]} cards @param {BoardRules} rules @param {Merge[]} [merges] */
const dealt = (cards, { target, ops, whole, dead_ends }, merges = []) => ({
  ...UNTOUCHED,
  cards,
  rules: { target, ops, whole, dead_ends },
  merges,
  hint: null,
  deadEnd: null,
});

/**
 * A hand that the server dealt, and will judge.
 * @param {number} round @param {number[]} cards @param {BoardRules} rules
 * @param {Merge[]} [merges] Those made before a reload.
 * @returns {Board}
 */
export const raceBoard = (round, cards, rules, merges) => ({
  kind: "race",
  round,
  ...dealt(cards, rules, merges),
});

/** A newcomer's first hand, which lights each thing to press. @returns {Board} */
export const guidedBoard = () => ({
  kind: "guided",
  ...dealt([4, 6, 7, 8], { target: 24, ops: "+-*/", whole: false }),
});

/**
 * The first of some missed hands.
 * @param {MissedHand[]} missed @param {BoardRules} rules
 * @returns {Board}
 */
export const replayBoard = (missed, rules) => ({
  kind: "replay",
  missed,
  ...dealt(missed[0].cards, rules),
});

/** @param {Board} board @returns {Fraction | null} The last card, once only one is left. */
export function total({ cards, merges }) {
  if (merges.length < cards.length - 1) return null;
  return replay(cards, merges).steps[merges.length - 1].value;
}

/** @param {Board} board @param {Fraction | null} [value] */
const isTarget = ({ rules }, value) => value?.d === 1n && value.n === BigInt(rules.target);

/** @param {Board} board */
export const isSolved = (board) => isTarget(board, total(board));

/** @param {Merge[]} merges @param {Merge[]} start */
export const startsWith = (merges, start) =>
  String(merges.slice(0, start.length)) === String(start);

/** Whether only an undo can help. @param {Board} board */
export const isStuck = (board) => !isSolved(board) && Boolean(board.deadEnd || total(board));

/** @param {Board} board @returns {Merge | null} The merge to light up. */
export function litMerge({ kind, merges, hint }) {
  if (kind !== "guided") return hint;
  return startsWith(GUIDE, merges) ? (GUIDE[merges.length] ?? null) : null;
}

/** @param {Board} board @param {number} position @returns {Board} */
export function pickCard(board, position) {
  const { picked, op, carried } = board;
  if (replay(board.cards, board.merges).slots[position]?.into !== null) return board;
  if (picked !== null && op && picked !== position) return merge(board, [picked, op, position]);
  if (picked === position && !carried) return clearSelection(board);
  return { ...board, ...UNTOUCHED, picked: position };
}

/** @param {Board} board @param {Op} op @returns {Board} */
export function pickOp(board, op) {
  if (!board.rules.ops.includes(op) || total(board)) return board;
  if (board.picked === null) return withNotice(board, { tone: "plain", key: "status.cardFirst" });
  return { ...board, ...UNTOUCHED, picked: board.picked, op };
}

/** @param {Board} board @returns {Board} */
export const clearSelection = (board) => ({ ...board, ...UNTOUCHED });

/** @param {Board} board */
export const undo = (board) => takeBack(board, 1);

/** @param {Board} board */
export const restart = (board) => takeBack(board, board.merges.length);

/** @param {Board} board @param {number} count */
const takeBack = (board, count) =>
  board.merges.length ? withMerges(board, board.merges.slice(0, -count)) : clearSelection(board);

/** @param {Board} board @param {Merge} move @returns {Board} */
function merge(board, move) {
  const [from, op, to] = move;
  const { slots } = replay(board.cards, board.merges);
  const [first, second] = [slots[from].value, slots[to].value];
  const value = combine(first, op, second, board.rules.whole);
  if (typeof value === "string") {
    const values = { sum: `${plain(first)} ${SIGNS[op]} ${plain(second)}` };
    return withNotice(clearSelection(board), { tone: "bad", key: `flaw.${value}`, values });
  }
  const merged = withMerges(board, [...board.merges, move]);
  // Most answers go on from the card just made, so it stays in hand.
  return total(merged) ? merged : { ...merged, picked: to, carried: true };
}

/** @param {Board} board @param {Merge[]} merges @returns {Board} */
function withMerges(board, merges) {
  const deadEnd = board.deadEnd && startsWith(merges, board.deadEnd) ? board.deadEnd : null;
  return { ...board, ...UNTOUCHED, merges, deadEnd, hint: null };
}

/**
 * Puts words on the status line until the next move.
 * @param {Board} board @param {Status | null} notice
 * @returns {Board}
 */
export const withNotice = (board, notice) => ({ ...board, notice });

/** @param {Board} board @param {Merge} hint @returns {Board} */
export const withHint = (board, hint) => ({ ...board, hint, notice: null, picked: null, op: null });

/** Notes the first merges that lead nowhere, if the rules tell. @param {Board} board @returns {Board} */
export function withDeadEnd(board) {
  const { cards, merges, rules } = board;
  if (board.deadEnd || !rules.dead_ends) return board;
  const starts = merges.map((_, last) => merges.slice(0, last + 1));
  const deadEnd = starts.find((start) => isDeadEnd(cards, start, rules));
  return deadEnd ? { ...board, deadEnd } : board;
}

/**
 * Sitting out takes a second press, before any other move.
 * @param {Board} board
 * @returns {Board}
 */
export const askToConfirm = (board) => ({
  ...board,
  confirming: true,
  notice: { tone: "hint", key: "status.confirmSitOut" },
});

/** @type {Record<Board["kind"], Phrase>} */
const SOLVED = {
  race: "status.sending",
  another: "status.sending",
  guided: "lesson.done",
  replay: "status.solved",
};

/**
 * What the status line says.
 * @param {Board} board @param {boolean} [byKeys] Whether the player is likely to use the keyboard.
 * @returns {Status}
 */
export function statusOf(board, byKeys = false) {
  const { kind, cards, merges, picked } = board;
  const { slots, steps } = replay(cards, merges);
  const last = total(board);
  /** @type {(tone: Tone, key: Phrase, values?: object) => Status} */
  const status = (tone, key, values) => ({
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
      second: plain(slots[to].value),
    };
    if (kind !== "guided") return status("hint", "status.hint", values);
    if (picked !== from)
      return status("hint", merges.length ? "lesson.again" : "lesson.first", values);
    if (board.op === op) return status("hint", "lesson.second", values);
    return status("hint", early ? "lesson.early" : "lesson.op", values);
  }
  if (kind === "guided") return status("plain", "lesson.astray");
  if (early && !board.op) return status("plain", "status.early");
  if (picked !== null) return status("plain", board.op ? "status.pickSecond" : "status.pickOp");
  return status("plain", byKeys ? "status.pickKey" : "status.pickCard", { n: cards.length });
}
