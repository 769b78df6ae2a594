// How each message from the server changes the room on this page.

import { announce, cue, toast } from "../feedback.js";
import { explain, seconds, spokenStep, t } from "../i18n.js";
import { isSolo, showTab, state, update } from "../state.js";
import { keepSeat, recordHand, tab } from "../storage.js";
import { hintArrived } from "./actions.js";
import { cardsLeft, layOut, moveTo, notify, resubmit, statusOf, tellServer } from "./board.js";
import { isSolved, replay, startsWith } from "./position.js";

/** @type {Mine} */
const FRESH = { hints_used: 0, accepted: false, sat_out: false, ready: false };
/** @type {Crowd} */
const NOBODY = { present: 0, players: [], done: 0, racing: 0, ready: 0, rivals: [] };

/** @param {Welcome} welcome */
export function enterRoom(welcome) {
  const { room: code, you, token, host, projector, me, result, finished } = welcome;
  const before = state.room;
  const sameRound = before?.round === welcome.state.round;
  const now = performance.now();
  /** @type {Room} */
  const room = {
    ...welcome.state,
    ...{ code, you, token, host, projector, me, result, finished },
    mine: { ...FRESH, ...welcome.mine },
    phaseStamp: now,
    stateStamp: now,
    deal: sameRound ? before.deal : null,
    ways: sameRound ? before.ways : null,
    recap: null,
    crowd: before?.crowd ?? NOBODY,
    seats: before?.seats ?? [],
    bans: before?.bans ?? 0,
  };
  const keepsBoard = sameRound || (state.board?.round === null && room.phase === "lobby");
  update({
    room,
    board: keepsBoard ? state.board : null,
    tab: before ? state.tab : tab.get(`tab.${code}`, you ? "play" : "console"),
    updated: welcome.build !== document.documentElement.dataset.build,
    waiting: null,
    refusal: null,
  });
  rememberSeat(room);
  resubmit();
}

/** @param {Room} room */
function rememberSeat({ code, token, me, host }) {
  if (token && !isSolo()) keepSeat({ room: code, token, name: me?.name ?? null, host });
}

/** @param {string[]} titles */
const sentences = (...titles) => titles.map((text) => `${t("say.sentence", { text })} `).join("");

/** Whichever message first names a new round begins it. @param {Room} room @param {number} round */
function turnTo(room, round) {
  if (room.round === round) return;
  room.mine = { ...FRESH };
  // In a class the next `crowd` may be seconds away.
  room.crowd = { ...room.crowd, done: 0, racing: room.crowd.present, ready: 0, rivals: [] };
}

/** A player who was reading something else must not miss the hand. @param {Room} room */
function callToTable(room) {
  if (!room.you || isSolo()) return;
  update({ panel: null });
  if (room.host && room.number === 1 && state.tab !== "projector") showTab("play");
}

/** @param {Room} room */
export function handTitle({ number, settings }) {
  const open = settings.minutes || !settings.rounds;
  return open ? t("hand.number", { number }) : t("hand.of", { number, total: settings.rounds });
}

/** @param {Room} room @param {Result} result */
function whoWasFirst({ you, me, settings }, { winner, winner_name: name, solved }) {
  const seated = typeof me?.table === "number";
  const tables = settings.mode === "tables";
  if (you && winner === you) return t(tables ? "result.youWonTable" : "result.youWon");
  if (!name) return t(solved ? "result.over" : "result.nobody");
  if (!tables) return t("result.won", { name });
  return t(seated ? "result.wonTable" : "result.wonTopTable", { name });
}

/** Whether this player scored without being first. @param {Room} room @param {Result} result */
const alsoScored = (room, { you, winner }) => Boolean(you?.points) && winner !== room.you;

/** A player's own success comes before somebody else's. @param {Room} room @param {Result} result */
export function resultTitle(room, result) {
  if (isSolo()) return t(result.winner ? "result.solved" : "result.shown");
  return alsoScored(room, result) ? t("result.youSolved") : whoWasFirst(room, result);
}

/** The same for a screen that everybody sees. @param {Room} room @param {Result} result */
export const publicResultTitle = (room, result) => whoWasFirst({ ...room, you: null }, result);

/** @param {Room} room @param {Result} result What the round brought this player, in words. */
export function resultDetail(room, result) {
  const { you } = result;
  if (!you || you.ms === null) return "";
  const time = t("result.time", { time: seconds(you.ms, 2) });
  if (isSolo()) return time;
  const first = alsoScored(room, result) ? ` ${whoWasFirst(room, result)}` : "";
  return `${time} ${t("result.points", { n: you.points })}${first}`;
}

/** @param {Pick<Room, "you">} room @param {Finished} finished */
export function finishTitle({ you }, { champion, teams: [best, second] }) {
  if (isSolo()) return t("finish.solo");
  if (second && best.score > second.score) {
    return t("finish.teamWon", { team: t(/** @type {Phrase} */ (`team.${best.team}`)) });
  }
  if (!champion) return t("finish.over");
  return champion.id === you ? t("finish.youWon") : t("finish.won", { name: champion.name });
}

/** @param {Finished} finished */
export function finishDetail({ you, players }) {
  if (!you) return "";
  if (!you.score) return t("finish.nextTime");
  const score = t("finish.score", { n: you.score });
  return you.place ? `${score} ${t("finish.place", { place: you.place, players })}` : score;
}

/** @param {{round: number, merges: Merge[]}} answer @returns {Board | null} If it is still so. */
function boardAt({ round, merges }) {
  const { board } = state;
  return board?.round === round && startsWith(board.merges, merges) ? board : null;
}

/** @type {{[T in keyof Messages]?: (room: Room, message: Messages[T]) => void}} */
const HANDLERS = {
  state(room, message) {
    const { phase, paused, match } = room;
    const now = performance.now();
    turnTo(room, message.round);
    Object.assign(room, message, { phaseStamp: now, stateStamp: now });
    if (room.match !== match) {
      Object.assign(room, { result: null, finished: null, recap: null });
      if (room.me) room.me.score = 0;
    }
    if (room.paused !== paused) announce(t(room.paused ? "status.paused" : "say.resumed"));
    if (room.phase === "countdown" && phase !== "countdown") {
      update({ board: null });
      callToTable(room);
      if (room.settings.countdown_seconds)
        announce(sentences(handTitle(room)) + t("hand.getReady"));
    }
  },

  deal(room, deal) {
    const { round, number, cards, target, ends_in_ms, hints_in_ms } = deal;
    turnTo(room, round);
    const isNew = room.deal?.round !== round;
    Object.assign(room, { phase: "round", round, number, deal, ends_in_ms, hints_in_ms });
    room.phaseStamp = performance.now();
    if (isNew) {
      room.ways = null;
      cue("deal");
      rememberSeat(room);
      callToTable(room);
    }
    if (!room.you) return;
    const kept = isNew ? null : state.board;
    const board = kept ?? layOut(round, cards, { ...room.settings, target });
    if (!kept && !room.paused) {
      announce(sentences(handTitle(room), t("hand.make", { target })) + cardsLeft(board));
    }
    if (board.merges.length && !isSolved(board)) tellServer(board);
  },

  verdict(room, { round, status }) {
    const key = `unanswered.${room.code}`;
    if (tab.get(key, { round: 0 }).round === round) tab.set(key, null);
    const { board } = state;
    if (status === "late") return toast(t("verdict.late"));
    if (board?.round !== round) return;
    if (status === "wrong") {
      moveTo(board, []);
      notify(t("verdict.wrong"), "bad");
    } else if (!room.mine.accepted) {
      room.mine.accepted = true;
      if (room.phase === "round") announce(statusOf(board).text);
    }
  },

  result(room, result) {
    const { round, number, last, you } = result;
    turnTo(room, round);
    Object.assign(room, { phase: "reveal", round, number, last, result, ways: null });
    Object.assign(room, { ends_in_ms: result.next_in_ms, phaseStamp: performance.now() });
    if (room.me && you) room.me.score = you.score;
    if (isSolo() && !room.settings.own_hands) {
      recordHand(result.grade, room.mine.hints_used ? null : (you?.ms ?? null));
    }
    if (!room.you && result.solved) cue("win");
    const steps = replay(result.cards, result.merges).steps.map(spokenStep);
    announce([resultTitle(room, result), resultDetail(room, result), ...steps].join(" "));
  },

  finished(room, finished) {
    Object.assign(room, { phase: "finished", finished, paused: false, ends_in_ms: null });
    update({ board: null });
    cue("podium");
    announce(`${finishTitle(room, finished)} ${finishDetail(finished)}`);
  },

  position(_room, position) {
    const board = boardAt(position);
    if (!board || board.deadEnd) return;
    board.deadEnd = position.merges;
    if (board.merges.length < board.cards.length - 1) announce(statusOf(board).text);
  },

  hint(room, hint) {
    hintArrived();
    if (room.round === hint.round) room.mine.hints_used = hint.hints_used;
    const board = boardAt(hint);
    if (board?.merges.length !== hint.merges.length) return;
    if (!hint.merge) return notify(t("status.hintDeadEnd"), "hint");
    Object.assign(board, { hint: hint.merge, notice: null, picked: null, op: null });
    cue("hint");
    announce(statusOf(board).text);
  },

  sat_out(room, { round }) {
    if (room.round !== round || room.phase !== "round") return;
    room.mine.sat_out = true;
    if (!isSolo()) announce(t("status.satOut"));
  },

  ways(room, ways) {
    if (room.round !== ways.round) return;
    if (room.phase === "round") notify(t("ways.count", { n: ways.count }), "hint");
    else room.ways = ways;
  },

  me(room, me) {
    if (room.me && room.me.name !== me.name) toast(t("seat.renamed", me));
    room.me = me;
    rememberSeat(room);
  },

  crowd(room, crowd) {
    // The server stops naming the players once a match is on.
    room.crowd = { ...crowd, players: crowd.players.length ? crowd.players : room.crowd.players };
  },

  recap: (room, recap) => Object.assign(room, { recap }),
  seats: (room, { seats, bans }) => Object.assign(room, { seats, bans: bans ?? 0 }),

  error(_room, refusal) {
    const { code, about } = refusal;
    if (about === "hint") hintArrived();
    if (about === "submit" && ["store_away", "server_error", "rate_limited"].includes(code)) {
      setTimeout(resubmit, 1000);
    } else if (about === "configure" && state.tab === "settings") {
      update({ refusal });
    } else if (!["progress", "ready", "ways", "recap"].includes(about ?? "")) {
      if (about === "submit") tab.set(`unanswered.${state.room?.code}`, null);
      // A tap that crosses the end of its round is nobody's fault.
      if (code !== "wrong_phase" || (about === "start" && !isSolo())) toast(explain(refusal));
    }
  },
};

/** @param {Incoming} message */
export function receive(message) {
  if (message.type === "pong") {
    if (message.poor !== state.poor) update({ poor: message.poor });
  } else if (message.type === "waiting") {
    update({ waiting: message.cause });
  } else if (state.room) {
    // It follows every merge, and a redraw for nothing would hold up the next tap.
    if (message.type === "position" && !message.dead_end) return;
    const handler = /** @type {(room: Room, message: Incoming) => void} */ (HANDLERS[message.type]);
    handler?.(state.room, message);
    update();
  }
}
