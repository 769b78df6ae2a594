// The moves on the board. Taps and keys both end up here.

import { announce, cue } from "../feedback.js";
import { listed, plain, SIGNS, spoken, spokenStep, t } from "../i18n.js";
import { send } from "../net/link.js";
import { isSolo, prefer, state, update, updateBoard } from "../state.js";
import { tab } from "../storage.js";
import { combine, isSolved, isTarget, replay, startsWith, total } from "./position.js";

/** Keeps the fastest fingers under the server's limit on messages. */
const PROGRESS_MS = 80;

const HAS_KEYBOARD = matchMedia("(hover: hover) and (min-width: 40em)");

/** The guided hand is 4 × 6 × (8 − 7). @type {Merge[]} */
const LESSON = [
  [3, "-", 2],
  [0, "*", 1],
  [1, "*", 2],
];

/** @type {Pick<Board, "picked" | "carried" | "op" | "notice" | "confirming">} */
const UNTOUCHED = { picked: null, carried: false, op: null, notice: null, confirming: false };

/** @param {Board["round"]} round @param {number[]} cards @param {Board["rules"]} rules */
export function layOut(round, cards, rules) {
  /** @type {Pick<Board, "round" | "cards" | "merges">} */
  const saved = tab.get(`board.${state.room?.code}`, { round: 0, cards, merges: [] });
  // A server that lost its store may deal other cards under the same round number.
  const same = saved.round === round && String(saved.cards) === String(cards);
  const merges = same ? saved.merges : [];
  /** @type {Board} */
  const board = {
    ...UNTOUCHED,
    round,
    cards,
    rules,
    merges,
    missed: [],
    hint: null,
    deadEnd: null,
  };
  update({ board });
  return board;
}

export function startLesson() {
  const board = layOut(null, [4, 6, 7, 8], { target: 24, ops: "+-*/", whole: false });
  announce(statusOf(board).text);
}

/**
 * Plays missed hands again on this page, so that the seat is there when the next match starts.
 * @param {Board["missed"]} missed @param {Board["rules"]} rules
 */
export function replayMissed(missed, rules) {
  if (!missed.length) return update({ board: null });
  const board = Object.assign(layOut(null, missed[0].cards, rules), { missed });
  announce(cardsLeft(board));
}

/** @param {Board} board */
export const isLesson = ({ round, missed }) => round === null && !missed.length;

/** @param {Board} board @returns {Merge | null} The merge to light up. */
export function litMerge(board) {
  const { merges, hint } = board;
  if (!isLesson(board)) return hint;
  return startsWith(LESSON, merges) ? (LESSON[merges.length] ?? null) : null;
}

/** @returns {Board | null} The board, if it takes moves just now. */
export function openBoard() {
  const { board, room } = state;
  if (!board || isSolved(board)) return null;
  if (board.round === null) return board;
  const racing = room?.phase === "round" && !room.paused;
  return racing && !room.mine.accepted && !room.mine.sat_out ? board : null;
}

/** @param {number} position */
export function pickCard(position) {
  const board = openBoard();
  const slot = board && replay(board.cards, board.merges).slots[position];
  if (!board || !slot || slot.into !== null) return;
  const { picked, op, carried } = board;
  if (picked !== null && op && picked !== position) return merge(board, [picked, op, position]);
  if (picked === position && !carried) return clearSelection();
  Object.assign(board, UNTOUCHED, { picked: position });
  selected(board, t("say.picked", { what: spoken(slot.value) }));
}

/** @param {Op} op */
export function pickOp(op) {
  const board = openBoard();
  if (!board?.rules.ops.includes(op) || total(board)) return;
  if (board.picked === null) return notify(t("status.cardFirst"), "plain");
  Object.assign(board, UNTOUCHED, { picked: board.picked, op });
  selected(board, t("say.picked", { what: t(`op.${op}`) }));
}

/** @param {Board} board @param {string} words */
function selected(board, words) {
  announce(isLesson(board) ? statusOf(board).text : words);
  updateBoard();
}

export function clearSelection() {
  const board = openBoard();
  if (!board) return;
  if (board.picked !== null) announce(t("say.cleared"));
  Object.assign(board, UNTOUCHED);
  updateBoard();
}

export const undo = () => takeBack(1);
export const restart = () => takeBack(Number.POSITIVE_INFINITY);

/** @param {number} count */
function takeBack(count) {
  const board = openBoard();
  if (!board?.merges.length) return clearSelection();
  moveTo(board, board.merges.slice(0, -count));
  cue("undo");
  announce(`${t("say.undone")} ${cardsLeft(board)}`);
}

/** @param {Board} board @param {Merge} move */
function merge(board, move) {
  const [from, op, to] = move;
  const { slots } = replay(board.cards, board.merges);
  const [first, second] = [slots[from].value, slots[to].value];
  const value = combine(first, op, second, board.rules.whole);
  if (typeof value === "string") {
    const sum = `${plain(first)} ${SIGNS[op]} ${plain(second)}`;
    Object.assign(board, UNTOUCHED);
    return notify(t(`flaw.${value}`, { sum }), "bad");
  }
  moveTo(board, [...board.merges, move]);
  const step = spokenStep({ first, op, second, value });
  if (total(board)) {
    cue(isSolved(board) ? "win" : "refuse");
    announce(`${step} ${statusOf(board).text}`);
    if (isLesson(board) && isSolved(board)) prefer({ taught: true });
  } else {
    // Most answers go on from the card just made, so it stays in hand.
    Object.assign(board, { picked: to, carried: true });
    cue("merge");
    announce(`${step} ${isLesson(board) ? statusOf(board).text : cardsLeft(board)}`);
  }
}

/** @param {Board} board @param {Merge[]} merges */
export function moveTo(board, merges) {
  const deadEnd = board.deadEnd && startsWith(merges, board.deadEnd) ? board.deadEnd : null;
  Object.assign(board, UNTOUCHED, { merges, deadEnd, hint: null });
  updateBoard();
  if (board.round === null) return;
  tab.set(`board.${state.room?.code}`, { round: board.round, cards: board.cards, merges });
  tellServer(board);
}

let progressTimer = 0;

/** @param {Board} board */
export function tellServer(board) {
  const { round, merges } = board;
  clearTimeout(progressTimer);
  if (isSolved(board)) {
    tab.set(`unanswered.${state.room?.code}`, { type: "submit", round, merges });
    resubmit();
  } else {
    progressTimer = setTimeout(() => {
      if (openBoard() === board) send({ type: "progress", round, merges });
    }, PROGRESS_MS);
  }
}

/** Sends the answer that has had no verdict yet, if there is one. */
export function resubmit() {
  const submit = tab.get(`unanswered.${state.room?.code}`, null);
  if (submit) send(submit);
}

/** Puts words on the status line until the next move. @param {string} text @param {Tone} tone */
export function notify(text, tone) {
  if (state.board) state.board.notice = { text, tone };
  if (tone === "bad") cue("refuse");
  announce(text);
  update();
}

/** @param {Board} board */
export function cardsLeft({ cards, merges }) {
  const left = replay(cards, merges).slots.flatMap(({ value, into }, index) =>
    into === null ? t("say.card", { position: index + 1, value: spoken(value) }) : [],
  );
  return t("say.sentence", { text: listed(left) });
}

/** @param {Board} board @returns {{text: string, tone: Tone}} What the status line says. */
export function statusOf(board) {
  const { target } = board.rules;
  const room = board.round === null ? null : state.room;
  const last = total(board);
  /** @type {(tone: Tone, key: Phrase, values?: object) => {text: string, tone: Tone}} */
  const status = (tone, key, values) => ({ tone, text: t(key, { target, ...values }) });

  if (room?.paused) return status("plain", "status.paused");
  if (room?.mine.sat_out) return status("plain", "status.satOut");
  if (room?.mine.accepted) return status("good", isSolo() ? "status.solved" : "status.accepted");
  if (board.notice) return board.notice;
  if (isSolved(board) && board.missed.length) return status("good", "status.solved");
  if (isSolved(board)) return status("good", room ? "status.sending" : "lesson.done");
  if (last) return status("bad", "status.wrongTotal", { total: plain(last) });
  const early = isTarget(
    board,
    replay(board.cards, board.merges).steps[board.merges.length - 1]?.value,
  );
  if (board.deadEnd) return status("bad", early ? "status.earlyDeadEnd" : "status.deadEnd");

  const lit = litMerge(board);
  if (lit) {
    const { slots } = replay(board.cards, board.merges);
    const [first, op, second] = [plain(slots[lit[0]].value), lit[1], plain(slots[lit[2]].value)];
    const values = { first, op: SIGNS[op], second };
    if (room) return status("hint", "status.hint", values);
    if (board.picked === lit[0]) {
      return status(
        "hint",
        board.op === op ? "lesson.second" : early ? "lesson.early" : "lesson.op",
        values,
      );
    }
    return status("hint", board.merges.length ? "lesson.again" : "lesson.first", values);
  }
  if (isLesson(board)) return status("plain", "lesson.astray");
  if (early && !board.op) return status("plain", "status.early");
  if (board.picked === null) {
    const byKeys = state.prefs.shortcuts && HAS_KEYBOARD.matches;
    return status("plain", byKeys ? "status.pickKey" : "status.pickCard", {
      n: board.cards.length,
    });
  }
  return status("plain", board.op ? "status.pickSecond" : "status.pickOp");
}
