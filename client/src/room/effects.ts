// What a message causes besides a change to the room: sound, announcements, storage, changes to
// the board, and answers sent again.

import { numberOf, replay, sumText } from "../board/arithmetic.ts";
import { isSolved, restart, withHint } from "../board/model.ts";
import { spokenStep } from "../board/spoken.ts";
import type { Board } from "../board/types.ts";
import { t } from "../lang/i18n.ts";
import type { Finished, Incoming, Messages, Op, Result, Welcome } from "../net/protocol.ts";
import { deviceStorage, keepSeat, tabStorage } from "../state/storage.ts";
import { inPlay, showHostScreen, showPanel, state, update } from "../state/store.ts";
import { announce, toast } from "../ui/feedback.tsx";
import { cue } from "../ui/sound.ts";
import { hintArrived, reportRefusal } from "./commands.ts";
import { keepsUnfinishedHand, tellWay } from "./extra-play.ts";
import { modeOf } from "./mode.ts";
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
} from "./moves.ts";
import type { Room } from "./types.ts";
import { hasStars, isOfSet, isPupil, isRunning, until, withMessage } from "./view.ts";
import { handTitle, resultDetail, resultTitle, turnResult } from "./wording.ts";

export function receive(message: Incoming) {
  if (message.type === "pong") {
    if (message.poor !== state.poor) update({ poor: message.poor });
    return;
  }
  const isOtherSeat = message.type === "welcome" && message.token !== state.room?.token;
  const [before, playedBefore] = isOtherSeat ? [null, null] : [state.room, inPlay()];
  const room = withMessage(before, message, performance.now());
  if (room !== before) update({ room });
  if (!room) return;
  if (message.type === "welcome") onWelcome(before, room, message);
  if (before && room !== before) followSeat(before, room);
  if (before && room !== before && !state.sitting) followMatch(before, room);
  if (isAboutWhatIsPlayed(message)) {
    const effect = EFFECTS[message.type] as Effect<Incoming> | undefined;
    const played = inPlay() ?? room;
    if (playedBefore) effect?.(playedBefore, played, message);
    modeOf(played).onMessage?.(playedBefore, played, message);
  }
  for (const listener of listeners) listener(before, room, message);
}

/** A set is not disturbed by the match, nor a match by the late result of a set's hand. */
function isAboutWhatIsPlayed(message: Incoming) {
  if (!["deal", "result", "finished"].includes(message.type)) return true;
  return isOfSet(message) === Boolean(state.sitting);
}

const listeners: ((before: Room | null, room: Room, message: Incoming) => void)[] = [];

/** For a part of the page that is fetched later. */
export function afterEachMessage(listener: (typeof listeners)[0]) {
  listeners.push(listener);
}

function onWelcome(before: Room | null, room: Room, { build }: Welcome) {
  const { board } = state;
  const keepsBoard = board?.kind === "race" ? board.round === room.round : !isRunning(room);
  const usualScreen = room.you ? "play" : "console";
  update({
    board: before && (keepsBoard || state.sitting) ? board : null,
    sitting: before && state.sitting,
    handover: null,
    hostScreen: before ? state.hostScreen : tabStorage.get(`tab.${room.code}`, usualScreen),
    updated: build !== document.documentElement.dataset.build,
    refusal: null,
  });
  rememberSeat(room);
  if (until(room, room.finished?.reveal_at, performance.now())) tellEnding(room);
  hintArrived();
  resubmit();
}

function rememberSeat(room: Room) {
  const { code, token, me, host, traits } = room;
  if (!token || traits.private) return;
  keepSeat({ room: code, token, name: me?.name ?? null, host, pupil: isPupil(room) || undefined });
}

function followSeat(before: Room, room: Room) {
  const name = room.me?.name;
  const isRenamed = before.me && name && before.me.name !== name;
  if (isRenamed) toast(t("seat.renamed", { name }));
  if (isRenamed || room.is_class !== before.is_class) rememberSeat(room);
}

function followMatch(before: Room, room: Room) {
  const { mine, paused, phase } = room;
  if (paused !== before.paused && isRunning(room)) {
    announce(t(paused ? "status.paused" : "say.resumed"));
  }
  if (phase === "countdown" && before.phase !== "countdown") beginCountdown(room);
  if (endingTimer && room.finished !== before.finished) tellEnding(room);
  if (room.round !== before.round) return;
  if (mine.ready && !before.mine.ready) announce(t("say.ready"));
  if (phase !== "round") return;
  if (mine.accepted && !before.mine.accepted && state.board) announce(statusText(state.board));
  if (mine.sat_out && !before.mine.sat_out && !room.traits.private) announce(t("status.satOut"));
}

function beginCountdown(room: Room) {
  update({ board: null });
  bringToBoard(room);
  if (room.settings.countdown_seconds) announce(sentences(handTitle(room)) + t("hand.getReady"));
}

let endingTimer = 0;

let endingWords = (_room: Room, _finished: Finished) => "";

/** The words come with the screen of a match's end, which is fetched later. */
export function wordEndingsBy(words: typeof endingWords) {
  endingWords = words;
}

/** The sound and the words wait for the podium. */
function tellEnding(room: Room) {
  const { finished } = room;
  const tell = () => {
    endingTimer = 0;
    if (!finished || state.room?.finished !== finished) return;
    cue("podium");
    announce(endingWords(room, finished));
  };
  clearTimeout(endingTimer);
  const wait = until(room, finished?.reveal_at, performance.now());
  if (wait) endingTimer = setTimeout(tell, wait);
  else tell();
}

const sentences = (...titles: string[]) =>
  titles.map((text) => `${t("say.sentence", { text })} `).join("");

/** A player who was reading something else must not miss the hand. */
function bringToBoard(room: Room) {
  if (!room.you || room.traits.private) return;
  showPanel(null);
  if (room.host && room.number === 1 && state.hostScreen !== "projector") showHostScreen("play");
}

/** @returns The board, if it is still that round's. */
function boardOf(round: number): Board | null {
  const { board } = state;
  return board && roundOf(board) === round ? board : null;
}

/** After a set's last hand the seat has no result of its own. */
function tellTurn({ mine }: Room, result: Result) {
  const points = result.winner ? (mine.result?.points ?? 1) : 0;
  if (points) update({ cheer: { round: result.round, points, at: performance.now() } });
  announce(turnResult(result, points));
}

/** Refusals that say nothing about the message itself, so that it can be sent again. */
export const TEMPORARY_ERRORS = ["store_away", "server_error", "rate_limited"];

type Effect<Message> = (before: Room, room: Room, message: Message) => void;

const EFFECTS: { [T in keyof Messages]?: Effect<Messages[T]> } = {
  deal(before, room, deal) {
    // After a welcome, the hand comes again as news. A player who has its board keeps that.
    const isNew = room.you ? !boardOf(deal.round) : before.deal?.round !== deal.round;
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

  verdict(_before, room, { round, status }) {
    const key = `unanswered.${room.code}`;
    if (tabStorage.get(key, { round: 0 }).round === round) tabStorage.set(key, null);
    if (status === "late") return toast(t("verdict.late"));
    const board = boardOf(round);
    if (!board || status !== "wrong") return;
    commitMerges(restart(board));
    notify("bad", "verdict.wrong");
  },

  result(_before, room, result) {
    if (room.traits.own_pace) return tellTurn(room, result);
    if (keepsUnfinishedHand(room, result)) return;
    if (!room.you && result.solved) cue("win");
    const steps = replay(result.cards, result.merges ?? []).steps.map(spokenStep);
    announce([resultTitle(room, result), resultDetail(room, result), ...steps].join(" "));
  },

  finished(_before, room) {
    update({ board: null });
    tellEnding(room);
  },

  hint(_before, _room, { round, merges, merge, aim, nudge }) {
    hintArrived();
    const board = boardOf(round);
    if (!board || nudge || String(board.merges) !== String(merges)) return;
    if (!merge) return notify("hint", "status.hintDeadEnd");
    const last = aim && { first: numberOf(aim[0]), op: aim[1] as Op, second: numberOf(aim[2]) };
    const hinted = withHint(board, merge, last ? sumText(last) : "");
    showStatus(hinted);
    keepProgress(hinted);
    cue("hint");
  },

  way: (_before, _room, way) => tellWay(way),

  done(_before, _room, { traces }) {
    if (!traces) return;
    deviceStorage.set("traces", true);
  },

  ways(_before, room, { round, count }) {
    if (room.round === round && room.phase === "round") notify("hint", "ways.count", { n: count });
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
