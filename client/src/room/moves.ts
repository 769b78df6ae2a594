// Plays moves on the page's board, and gives each its sound, its words and its message to the server.

import { replay } from "../board/arithmetic.ts";
import {
  clearSelection,
  guidedBoard,
  isSolved,
  pickCard,
  pickOp,
  raceBoard,
  replayBoard,
  restart,
  statusOf,
  total,
  undo,
  withDeadEnd,
  withHint,
  withNotice,
} from "../board/model.ts";
import { spoken, spokenStep } from "../board/spoken.ts";
import type { Board, BoardRules, MissedHand, Status, Tone } from "../board/types.ts";
import { listed, t, whenPhrasesHaveCome } from "../lang/i18n.ts";
import type { Phrase } from "../lang/phrases.ts";
import { send } from "../net/connection.ts";
import type { Deal, Merge, Op } from "../net/protocol.ts";
import { type HandProgress, keepBoard, keptBoards, tabStorage } from "../state/storage.ts";
import { inPlay, prefer, state, update } from "../state/store.ts";
import { announce } from "../ui/feedback.tsx";
import { cue } from "../ui/sound.ts";
import type { Room } from "./types.ts";
import { isBetweenHands } from "./view.ts";

/** A merge is drawn first. The wait also keeps the fastest fingers under the limit on messages. */
const AFTER_TAP_MS = 80;

const HAS_KEYBOARD = matchMedia("(hover: hover) and (min-width: 40em)");

export function startRace(room: Room, { round, cards, target }: Deal) {
  const saved: HandProgress | null =
    keptBoards().find((kept) => kept.room === room.code && kept.seat === room.you) ??
    tabStorage.get(`board.${room.code}`, null);
  // A server that lost its store may deal other cards under the same round number.
  const same = saved?.round === round && String(saved.cards) === String(cards);
  const dealt = raceBoard(round, cards, { ...room.settings, target }, same ? saved.merges : []);
  const board = same && saved.hint ? withHint(dealt, saved.hint) : dealt;
  update({ board });
  return board;
}

export function startGuidedHand() {
  const board = guidedBoard();
  update({ board });
  // It may be the first screen, ahead of its phrases.
  whenPhrasesHaveCome(() => announce(statusText(board)));
}

/** Plays missed hands again on this page, so that the seat is there when the next match starts. */
export function startReplay(missed: MissedHand[], rules: BoardRules) {
  const board = missed.length ? replayBoard(missed, rules) : null;
  update({ board });
  if (board) announce(cardsLeft(board));
}

/** @returns The board, if it takes moves just now. */
export function openBoard(): Board | null {
  const [{ board }, room] = [state, inPlay()];
  if (!board || isSolved(board)) return null;
  if (board.kind === "another" && room?.paused) return null;
  if (board.kind !== "race") return board;
  const racing = room?.phase === "round" && !room.paused && !isBetweenHands(room);
  return racing && !room.mine.accepted && !room.mine.sat_out ? board : null;
}

/** The moves that need no answer from the server. Taps and keys both end up here. */
export const MOVES = {
  pickCard: (position: number) => play((board) => pickCard(board, position)),
  pickOp: (op: Op) => play((board) => pickOp(board, op)),
  clear: () => play(clearSelection),
  undo: () => play(undo),
  restart: () => play(restart),
  apply: play,
};

function play(move: (board: Board) => Board) {
  const [before, room] = [openBoard(), inPlay()];
  if (before?.kind === "race" && room?.settings.buzzer && !room.mine.holds_until) return;
  const board = before && move(before);
  if (!board || board === before) return;
  if (board.merges === before.merges) update({ board });
  else commitMerges(board);

  if (board.notice) tellStatus(board);
  else if (board.merges.length < before.merges.length) tellUndo(board);
  else if (board.merges !== before.merges) tellMerge(board);
  else if (board.picked !== null) tellPick(board, board.picked);
  else if (before.picked !== null) announce(t("say.cleared"));
}

function tellStatus(board: Board) {
  if (board.notice?.tone === "bad") cue("refuse");
  announce(board.notice ? t(board.notice.key, board.notice.values) : statusText(board));
}

function tellMerge(board: Board) {
  const step = spokenStep(replay(board.cards, board.merges).steps[board.merges.length - 1]);
  const [over, solved, guided] = [total(board), isSolved(board), board.kind === "guided"];
  cue(solved ? "win" : over ? "refuse" : "merge");
  announce(`${step} ${over || guided ? statusText(board) : cardsLeft(board)}`);
  if (guided && solved) prefer({ taught: true });
}

function tellUndo(board: Board) {
  cue("undo");
  announce(`${t("say.undone")} ${cardsLeft(board)}`);
}

function tellPick(board: Board, position: number) {
  if (board.kind === "guided") return announce(statusText(board));
  const { value } = replay(board.cards, board.merges).slots[position];
  announce(t("say.picked", { what: board.op ? t(`op.${board.op}`) : spoken(value) }));
}

/** Shows a board whose status line has news, and says the news aloud. */
export function showStatus(board: Board) {
  update({ board });
  tellStatus(board);
}

export function notify(tone: Tone, key: Phrase, values?: Status["values"]) {
  if (state.board) showStatus(withNotice(state.board, { tone, key, values }));
}

/** Shows a board whose merges have changed. Keeps them and sends them. */
export function commitMerges(board: Board) {
  update({ board });
  keepProgress(board);
  sendMerges(board);
}

/** Makes a race's merges and hint outlast a reload, and the tab. */
export function keepProgress(board: Board) {
  if (board.kind !== "race" || !state.room) return;
  const { round, cards, merges, hint } = board;
  const progress = { round, cards, merges, hint: hint ?? undefined };
  tabStorage.set(`board.${state.room.code}`, progress);
  keepBoard({ ...progress, room: state.room.code, seat: state.room.you });
}

/** @returns The round that the server knows its cards by. */
export function roundOf(board: Board): number | null {
  if (board.kind === "guided") return null;
  return board.kind === "replay" ? board.missed[0].round : board.round;
}

let afterTapTimer = 0;

export function sendMerges(board: Board) {
  clearTimeout(afterTapTimer);
  if (board.kind === "guided") return;
  if (!isSolved(board)) {
    // A claim's first merge is against the clock.
    if (board.kind === "race" && inPlay()?.settings.buzzer) followMerges(board.merges);
    else if (board.kind !== "another")
      afterTapTimer = setTimeout(followMerges, AFTER_TAP_MS, board.merges);
  } else if (board.kind === "another") {
    send({ type: "another_way", round: board.round, merges: board.merges });
  } else if (board.kind === "race") {
    const { round, merges } = board;
    tabStorage.set(`unanswered.${state.room?.code}`, { type: "submit", round, merges });
    resubmit();
  }
}

/** Looks for a dead end, and lets rivals see how many cards are left. */
function followMerges(merges: Merge[]) {
  const [board, room] = [openBoard(), inPlay()];
  if (board?.merges !== merges || !room) return;
  const hasRivals = !room.traits.private && !room.traits.own_pace;
  if (board.kind === "race" && hasRivals) send({ type: "progress", round: board.round, merges });
  const marked = withDeadEnd(board);
  if (marked === board) return;
  update({ board: marked });
  if (!total(marked)) announce(statusText(marked));
}

/** Sends the answer that has had no verdict yet, if there is one. */
export function resubmit() {
  const submit = tabStorage.get(`unanswered.${state.room?.code}`, null);
  if (submit) send(submit);
}

export function cardsLeft({ cards, merges }: Board) {
  const left = replay(cards, merges).slots.flatMap(({ value, into }, index) =>
    into === null ? t("say.card", { position: index + 1, value: spoken(value) }) : [],
  );
  return t("say.sentence", { text: listed(left) });
}

/** The board's own status, unless the room has something more pressing. */
export function currentStatus(board: Board): Status {
  const room = board.kind === "race" ? inPlay() : null;
  if (board.kind === "another" && state.room?.paused)
    return { tone: "plain", key: "status.paused" };
  if (room?.paused) return { tone: "plain", key: "status.paused" };
  if (room?.traits.own_pace) {
    if (!room.deal && isSolved(board)) return { tone: "good", key: "status.solved" };
    if (!room.deal) return { tone: "plain", key: "sprint.passed" };
  }
  if (room?.mine.sat_out) return { tone: "plain", key: "status.satOut" };
  if (room?.mine.accepted) {
    return { tone: "good", key: room.traits.private ? "status.solved" : "status.accepted" };
  }
  return statusOf(board, state.prefs.shortcuts && !state.prefs.byValue && HAS_KEYBOARD.matches);
}

export function statusText(board: Board) {
  const { key, values } = currentStatus(board);
  return t(key, values);
}

/** Leaves a hand that is played on this page alone. */
export const putBoardAway = () => update({ board: null });
