// What a message causes besides a change to the room: sound, announcements, storage, changes to
// the board, and answers sent again.

import { replay } from "../board/arithmetic.js";
import { isSolved, restart, total, withDeadEnd, withHint } from "../board/model.js";
import { spokenStep, t } from "../lang/i18n.js";
import { deviceStorage, keepSeat, tabStorage } from "../state/storage.js";
import { modeOf, showHostScreen, state, update, updateBoard } from "../state/store.js";
import { announce, cue, toast } from "../ui/feedback.js";
import { hintArrived, reportRefusal } from "./commands.js";
import { keepsUnfinishedHand, tellWay } from "./extra-play.js";
import {
  cardsLeft,
  commitMerges,
  keepProgress,
  notify,
  resubmit,
  roundOf,
  sendMerges,
  showStatus,
  startRace,
  statusText,
} from "./moves.js";
import { hasStars, isOfSet, isPupil, isRunning, reduce } from "./reducer.js";
import {
  finishDetail,
  finishTitle,
  handTitle,
  resultDetail,
  resultTitle,
  turnResult,
} from "./wording.js";

/** @param {Incoming} message */
export function receive(message) {
  if (message.type === "pong") {
    if (message.poor !== state.poor) update({ poor: message.poor });
  } else if (message.type === "waiting") {
    update({ waiting: message.cause });
  } else {
    const isOtherSeat = message.type === "welcome" && message.token !== state.room?.token;
    const before = isOtherSeat ? null : state.room;
    const room = isOfSet(message) ? before : reduce(before, message, performance.now());
    // A `position` follows every merge, and a redraw for nothing would hold up the next tap.
    if (room !== before) update({ room });
    if (!room) return;
    // A set is not disturbed by the match, nor a match by the late result of a set's hand.
    const isAside = state.sitting
      ? isOfSet(message) || OF_THE_MATCH.includes(message.type)
      : isOfSet(message) && message.type !== "verdict";
    if (!isAside) runEffects(before, room, message);
    for (const listener of listeners) listener(before, room, message);
  }
}

const OF_THE_MATCH = ["state", "deal", "result", "finished", "lanes"];

/** @type {((before: Room | null, room: Room, message: Incoming) => void)[]} */
const listeners = [];

/** For a part of the page that is fetched later. @param {(typeof listeners)[0]} listener */
export function afterEachMessage(listener) {
  listeners.push(listener);
}

/** @param {Room | null} before @param {Room} room @param {Incoming} message */
export function runEffects(before, room, message) {
  const effect = /** @type {Effect<Incoming> | undefined} */ (EFFECTS[message.type]);
  if (message.type === "welcome") onWelcome(before, room, message);
  else if (before) effect?.(before, room, message);
  modeOf(room).onMessage?.(before, room, message);
}

/** @param {Room | null} before @param {Room} room @param {Welcome} welcome */
function onWelcome(before, room, { build }) {
  const { board } = state;
  const keepsBoard = board?.kind === "race" ? before?.round === room.round : !isRunning(room);
  const usualScreen = room.you ? "play" : "console";
  update({
    board: before && (keepsBoard || state.sitting) ? board : null,
    sitting: before && state.sitting,
    handover: null,
    hostScreen: before ? state.hostScreen : tabStorage.get(`tab.${room.code}`, usualScreen),
    updated: build !== document.documentElement.dataset.build,
    waiting: null,
    refusal: null,
  });
  rememberSeat(room);
  resumeEnding(before, room);
  hintArrived();
  resubmit();
}

/** @param {Room} room */
function rememberSeat(room) {
  const { code, token, me, host, traits } = room;
  if (!token || traits.private) return;
  keepSeat({ room: code, token, name: me?.name ?? null, host, pupil: isPupil(room) || undefined });
}

let endingTimer = 0;

/** The sound and the words wait for the podium. @param {Room} room Its `finished` has just come. */
function tellEnding(room) {
  const { finished } = room;
  const tell = () => {
    endingTimer = 0;
    if (!finished || state.room?.finished !== finished) return;
    cue("podium");
    announce(`${finishTitle(room, finished)} ${finishDetail(finished)}`);
  };
  clearTimeout(endingTimer);
  if (finished?.reveal_in_ms) endingTimer = setTimeout(tell, finished.reveal_in_ms);
  else tell();
}

/** After a reload or a change in mid-reveal. @param {Room | null} before @param {Room} room */
function resumeEnding(before, room) {
  if ((before && endingTimer) || room.finished?.reveal_in_ms) tellEnding(room);
}

/** @param {string[]} titles */
const sentences = (...titles) => titles.map((text) => `${t("say.sentence", { text })} `).join("");

/** A player who was reading something else must not miss the hand. @param {Room} room */
function bringToBoard(room) {
  if (!room.you || room.traits.private) return;
  update({ panel: null });
  if (room.host && room.number === 1 && state.hostScreen !== "projector") showHostScreen("play");
}

/** @param {number} round @returns {Board | null} The board, if it is still that round's. */
function boardOf(round) {
  const { board } = state;
  return board && roundOf(board) === round ? board : null;
}

/** Refusals that say nothing about the message itself, so that it can be sent again. */
export const TEMPORARY_ERRORS = ["store_away", "server_error", "rate_limited"];

/**
 * @template Message
 * @typedef {(before: Room, room: Room, message: Message) => void} Effect
 */

/** @type {{[T in keyof Messages]?: Effect<Messages[T]>}} */
const EFFECTS = {
  state(before, room) {
    if (room.is_class !== before.is_class) rememberSeat(room);
    if (room.paused !== before.paused) announce(t(room.paused ? "status.paused" : "say.resumed"));
    if (room.phase !== "countdown" || before.phase === "countdown") return;
    update({ board: null });
    bringToBoard(room);
    if (room.settings.countdown_seconds) announce(sentences(handTitle(room)) + t("hand.getReady"));
  },

  deal(before, room, deal) {
    const isNew = before.deal?.round !== deal.round;
    if (isNew) {
      // In a run, the sound of the last answer is still playing.
      if (!(room.traits.own_pace && room.result?.winner)) cue("deal");
      rememberSeat(room);
      bringToBoard(room);
    }
    if (!room.you) return;
    const kept = isNew ? null : state.board;
    const board = kept ?? startRace(room, deal);
    if (!kept && !room.paused) {
      const worth = hasStars(room) ? [t("sprint.worth", { n: deal.worth })] : [];
      const titles = [handTitle(room), ...worth, t("hand.make", { target: deal.target })];
      announce(sentences(...titles) + cardsLeft(board));
    }
    // An answer that this tab has kept was sent with the welcome. A closed tab's was not.
    const answered =
      room.mine.accepted ||
      tabStorage.get(`unanswered.${room.code}`, { round: 0 }).round === deal.round;
    if (board.merges.length && !(isSolved(board) && answered)) sendMerges(board);
  },

  verdict(before, room, { round, status }) {
    const key = `unanswered.${room.code}`;
    if (tabStorage.get(key, { round: 0 }).round === round) tabStorage.set(key, null);
    if (status === "late") return toast(t("verdict.late"));
    const board = boardOf(round);
    if (!board) return;
    if (status === "wrong") {
      commitMerges(restart(board));
      notify("bad", "verdict.wrong");
    } else if (!before.mine.accepted && room.phase === "round" && !room.traits.own_pace) {
      announce(statusText(board));
    }
  },

  result(_before, room, result) {
    if (room.traits.own_pace) return announce(turnResult(result));
    if (keepsUnfinishedHand(room, result)) return;
    if (!room.you && result.solved) cue("win");
    const steps = replay(result.cards, result.merges ?? []).steps.map(spokenStep);
    announce([resultTitle(room, result), resultDetail(room, result), ...steps].join(" "));
  },

  finished(_before, room) {
    update({ board: null });
    tellEnding(room);
  },

  revised: resumeEnding,

  position(_before, _room, { round, merges, dead_end: deadEnd }) {
    const board = boardOf(round);
    const marked = deadEnd && board && withDeadEnd(board, merges);
    if (!marked || marked === board) return;
    updateBoard(marked);
    if (!total(marked)) announce(statusText(marked));
  },

  hint(_before, _room, { round, merges, merge }) {
    hintArrived();
    const board = boardOf(round);
    if (!board || String(board.merges) !== String(merges)) return;
    if (!merge) return notify("hint", "status.hintDeadEnd");
    const hinted = withHint(board, merge);
    showStatus(hinted);
    keepProgress(hinted);
    cue("hint");
  },

  way: (_before, _room, way) => tellWay(way),

  sat_out(before, room) {
    if (room !== before && !room.traits.private && !room.traits.own_pace)
      announce(t("status.satOut"));
  },

  done(before, room, { traces }) {
    if (traces) {
      deviceStorage.set("traces", true);
      update();
    }
    if (room.mine.ready && !before.mine.ready) announce(t("say.ready"));
  },

  ways(_before, room, { round, count }) {
    if (room.round === round && room.phase === "round") notify("hint", "ways.count", { n: count });
  },

  me(before, room, me) {
    if (before.me && before.me.name !== me.name) toast(t("seat.renamed", { name: me.name }));
    rememberSeat(room);
  },

  error(_before, room, refusal) {
    const { code, about, ref } = refusal;
    // Whoever sent the command is waiting for this, and deals with it.
    if (ref) return;
    if (about === "hint") hintArrived();
    if (about === "submit" && TEMPORARY_ERRORS.includes(code))
      return void setTimeout(resubmit, 1000);
    if (about === "submit") tabStorage.set(`unanswered.${room.code}`, null);
    reportRefusal(refusal);
  },
};
