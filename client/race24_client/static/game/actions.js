// What a player asks of the server, besides merges.

import { announce, toast } from "../feedback.js";
import { t, written } from "../i18n.js";
import { getJson, send } from "../net/link.js";
import { isSolo, remaining, state, update } from "../state.js";
import { keptSeats } from "../storage.js";
import { notify, openBoard, replayMissed, statusOf } from "./board.js";

const RECENT_MS = 30 * 60 * 1000;

/** Sends a command, or says why it cannot. @param {string} type @param {object} [fields] */
export function command(type, fields) {
  const sent = send({ type, ...fields });
  if (!sent) toast(t("error.offline"));
  return sent;
}

/** @returns {Promise<string | null>} A room where this browser has a seat in a running race. */
export async function raceInProgress() {
  const recent = keptSeats().filter(({ name, at }) => name && Date.now() - at < RECENT_MS);
  const codes = [...new Set(recent.map(({ room }) => room))].slice(0, 5);
  /** @type {(RoomInfo | null)[]} */
  const rooms = await Promise.all(
    codes.map((code) => getJson(`api/rooms/${code}`).catch(() => null)),
  );
  return rooms.find((room) => room?.running)?.room ?? null;
}

/**
 * A command whose answer gives a solution away, which solo play withholds during a race.
 * @param {string} type @param {object} fields
 */
async function askForAnswer(type, fields) {
  if (isSolo() && (await raceInProgress())) toast(t("ending.racing.text"));
  else command(type, fields);
}

/** @param {Room} room @returns {{left: number, nextInMs: number | null}} */
export function hintsOf(room) {
  const waits = (room.hints_in_ms ?? []).map((ms) => remaining(room, ms));
  const unused = waits.slice(room.mine.hints_used);
  return { left: unused.filter((ms) => !ms).length, nextInMs: unused.find(Boolean) ?? null };
}

let hintAskedAt = Number.NEGATIVE_INFINITY;

export function askHint() {
  const [board, room] = [openBoard(), state.room];
  if (!board || !room || board.round === null) return;
  if (board.hint) {
    board.notice = null;
    announce(statusOf(board).text);
    return update();
  }
  if (board.deadEnd) return notify(t("status.hintDeadEnd"), "hint");
  const { left, nextInMs } = hintsOf(room);
  if (!left) {
    const n = Math.ceil((nextInMs ?? 0) / 1000);
    return notify(nextInMs ? t("status.hintLater", { n }) : t("error.no_hint"), "plain");
  }
  // A double tap must not spend two hints.
  if (performance.now() - hintAskedAt < 1000) return;
  hintAskedAt = performance.now();
  askForAnswer("hint", { round: board.round, merges: board.merges });
}

export function hintArrived() {
  hintAskedAt = Number.NEGATIVE_INFINITY;
}

export function sitOut() {
  const board = openBoard();
  if (board?.missed.length) return notify(written(board.missed[0].solution), "hint");
  if (!board || board.round === null) return;
  if (isSolo() || board.confirming) return askForAnswer("sit_out", { round: board.round });
  board.confirming = true;
  notify(t("status.confirmSitOut"), "hint");
}

export function countWays() {
  if (state.room) askForAnswer("ways", { round: state.room.round });
}

/** Whether a player may act for an absent host. @param {Room} room @param {"start" | "next"} type */
export function mayStandIn({ stand_in: standIn, you, stateStamp }, type) {
  if (!standIn || !you || (type === "start" && !standIn.may_start)) return false;
  return performance.now() - stateStamp >= standIn.in_ms;
}

/** What N does: the host moves on, and anybody else says that they are ready to. */
export function moveOn() {
  const { room, board } = state;
  if (board?.missed.length) return replayMissed(board.missed.slice(1), board.rules);
  if (!room) return;
  const { round, phase } = room;
  if (isSolo() && phase === "round") return askForAnswer("next", { round });
  if (phase !== "reveal") return;
  if (room.host || mayStandIn(room, "next")) command("next", { round });
  else if (room.you && !room.mine.ready && command("ready", { round })) {
    room.mine.ready = true;
    announce(t("say.ready"));
    update();
  }
}
