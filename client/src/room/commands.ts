// What a player or a host asks of the server, besides merges.

import { useEffect } from "preact/hooks";
import { written } from "../board/arithmetic.ts";
import { askToConfirm, withNotice } from "../board/model.ts";
import type { Board, BoardActions } from "../board/types.ts";
import { t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { send, sendCommand } from "../net/connection.ts";
import { getJson } from "../net/http.ts";
import type { Outgoing, Result, RoomInfo, Ways } from "../net/protocol.ts";
import type { Command, Refusal } from "../net/types.ts";
import { keptSeats } from "../state/storage.ts";
import { inPlay, state } from "../state/store.ts";
import { toast } from "../ui/feedback.tsx";
import { MOVES, notify, openBoard, showStatus, startReplay } from "./moves.ts";
import type { Room } from "./types.ts";
import { hintsOf, mayActForHost } from "./view.ts";

const RECENT_MS = 30 * 60 * 1000;

/**
 * Sends a command, and says why if it fails. A screen that shows refusals itself uses `sendCommand`.
 * @returns Whether the server has stored it.
 */
export async function command(message: Command): Promise<boolean> {
  const reply = await sendCommand(message);
  if (!reply.ok) reportRefusal(reply.refusal);
  return reply.ok;
}

/** Nobody waits for these, so their refusals are not news. */
const BACKGROUND = [
  "series",
  "day_table",
  "progress",
  "ready",
  "ways",
  "recap",
  "everybody",
  "awards",
];

export function reportRefusal(refusal: Refusal) {
  const { code, about } = refusal;
  // The banner, or the screen that ends the visit, already says that the socket dropped.
  if (code === "unconfirmed" || BACKGROUND.includes(about ?? "")) return;
  // A tap that crosses the end of its round is nobody's fault, and a private room starts itself.
  if (code === "wrong_phase" && (about !== "start" || state.room?.traits.private)) return;
  toast(explain(refusal));
}

/** It changes as the socket drops and comes back, when whatever was asked is asked again. */
export const connectionStatus = () => state.connection;

/**
 * Asks for what a screen needs, and again after a reconnect.
 * @param subject A change in it asks again too.
 */
export function useQuery(message: Outgoing | null, subject?: unknown) {
  useEffect(() => {
    if (message) send(message);
  }, [JSON.stringify(message), subject, state.connection]);
}

/** A result's other solutions. Under house rules they take a search, and have to be asked for. */
export function useWays(
  { ways }: Room,
  { round, ways: count, others = [] }: Result,
): Pick<Ways, "count" | "others"> | null {
  useQuery(count ? null : { type: "ways", round });
  if (count) return { count, others };
  // While the hand was open, the page may have been told just the count.
  return ways?.round === round && (ways.others.length > 0 || ways.count === 1) ? ways : null;
}

/** @returns A room where this browser has a seat in a running race. */
export async function raceInProgress(): Promise<string | null> {
  const recent = keptSeats().filter(({ name, at }) => name && Date.now() - at < RECENT_MS);
  const tokens = [...new Map(recent.map(({ room, token }) => [room, token]))].slice(0, 5);
  const rooms: (RoomInfo | null)[] = await Promise.all(
    tokens.map(([code, token]) => getJson<RoomInfo>(`api/rooms/${code}`, token).catch(() => null)),
  );
  return rooms.find((room) => room?.running)?.room ?? null;
}

/**
 * Sends a message whose answer gives a solution away, which a private room withholds during a race.
 * @returns Whether it went out.
 */
export async function askForAnswer(message: Outgoing): Promise<boolean> {
  const withheld = state.room?.traits.private && (await raceInProgress());
  const sent = !withheld && send(message);
  if (!sent) toast(t(withheld ? "ending.racing.text" : "error.offline"));
  return sent;
}

let hintIsComing = false;

function askHint() {
  const [board, room, now] = [openBoard(), inPlay(), performance.now()];
  if (board?.kind !== "race" || !room) return;
  if (board.hint) return showStatus(withNotice(board, null));
  if (board.deadEnd) return notify("hint", "status.hintDeadEnd");
  const { left, nextInMs } = hintsOf(room, now);
  if (!left && nextInMs)
    return notify("plain", "status.hintLater", { n: Math.ceil(nextInMs / 1000) });
  if (!left) return notify("plain", "error.no_hint");
  // A second tap must not spend a second hint, however slow the first is.
  if (hintIsComing) return;
  hintIsComing = true;
  const asking = askForAnswer({ type: "hint", round: board.round, merges: board.merges });
  asking.then((sent) => sent || hintArrived());
}

export function hintArrived() {
  hintIsComing = false;
}

/** Alone, a hand that is given up costs nothing, unless it is raced against somebody. */
const isPractice = ({ traits }: Room) =>
  traits.private && !traits.ranked && !state.route.query.has("times");

function sitOut(byKey = false) {
  const [board, room] = [openBoard(), inPlay()];
  if (board?.kind === "replay") {
    notify("hint", "status.solution", { solution: written(board.missed[0].solution, board.cards) });
  }
  if (board?.kind !== "race" || !room) return;
  // A set's hand does not come again, and a key is easier to hit by mistake than a button.
  const isCheap = room.traits.own_pace ? !(byKey && state.sitting) : isPractice(room);
  if (!isCheap && !board.confirming) showStatus(askToConfirm(board));
  else if (room.traits.own_pace) pass(board);
  else askForAnswer({ type: "sit_out", round: board.round });
}

/** One press is enough against the clock. On a slow link it shows before the server answers. */
function pass(board: Board & { kind: "race" }) {
  if (send({ type: "sit_out", round: board.round })) notify("plain", "sprint.passing");
  else toast(t("error.offline"));
}

export function countWays() {
  if (state.room) askForAnswer({ type: "ways", round: state.room.round });
}

/** What N does: the host moves on, and anybody else says that they are ready to. */
export function moveOn() {
  const [room, { board }] = [inPlay(), state];
  if (board?.kind === "replay" && room) return startReplay(board.missed.slice(1), board.rules);
  if (!room || room.traits.own_pace) return;
  const { round, phase } = room;
  if (room.traits.private && phase === "round") {
    return isPractice(room) ? askForAnswer({ type: "next", round }) : sitOut();
  }
  if (phase !== "reveal") return;
  if (room.host || mayActForHost(room, "next", performance.now())) command({ type: "next", round });
  else if (room.you && !room.mine.ready) command({ type: "ready", round });
}

/** All that a player can do at the board. */
export const BOARD_ACTIONS: BoardActions = { ...MOVES, hint: askHint, sitOut, next: moveOn };

export const KEY_ACTIONS: BoardActions = { ...BOARD_ACTIONS, sitOut: () => sitOut(true) };
