// The board of a run, in a sprint or a set, where one hand follows another.

import { useEffect, useState } from "preact/hooks";
import { BoardView } from "../board/board.tsx";
import { faceDown } from "../board/cards.tsx";
import { isSolved, raceBoard } from "../board/model.ts";
import type { Board, Status } from "../board/types.ts";
import { BOARD_ACTIONS } from "../room/commands.ts";
import { currentStatus, openBoard } from "../room/moves.ts";
import type { Room } from "../room/types.ts";
import { hasStars, hintsOf, remaining } from "../room/view.ts";
import { state } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";
import type { View } from "../ui/parts.tsx";
import { useSecondsOf } from "../ui/redraw.ts";
import { StandInResume } from "./clock.tsx";
import { typedEntry } from "./typing-screen.tsx";
import "./run.css";

const CHEER_MS = 1400;

/** What the open hand would earn now, where hands differ. */
export const starsOf = (room: Room) =>
  hasStars(room) && room.deal?.worth ? (room.mine.hints_used ? 1 : room.deal.worth) : 0;

/** It lies over the top bar, since the next hand is already on the table. */
function Cheer({ points, at }: { points: number; at: number }) {
  const [shown, setShown] = useState(performance.now() - at < CHEER_MS);
  useEffect(() => {
    const timer = setTimeout(setShown, CHEER_MS, false);
    return () => clearTimeout(timer);
  }, []);
  return (
    shown && (
      <p class="cheer" aria-hidden="true">
        {icon("check")}+{points}
      </p>
    )
  );
}

export const cheer = () => state.cheer && <Cheer key={state.cheer.round} {...state.cheer} />;

const hasPassed = ({ deal, result }: Room) => !deal && result?.winner === null;

/** The seconds that a pass still costs. */
function Wait({ room }: { room: Room }) {
  const left = remaining(room, room.result?.next_at, performance.now());
  useSecondsOf(left);
  const count = Math.max(1, Math.ceil(left / 1000));
  return (
    <div class="count" aria-hidden="true">
      <b key={count}>{count}</b>
    </div>
  );
}

/** @returns What hides the cards, if anything. */
function cover(room: Room, board: Board): View {
  const backs = faceDown(board.cards.length);
  if (room.paused)
    return (
      <>
        {backs}
        <StandInResume room={room} />
      </>
    );
  if (room.deal || isSolved(board)) return null;
  const waits = hasPassed(room) && !state.sitting;
  return (
    <>
      {backs}
      {waits && <Wait room={room} />}
    </>
  );
}

function status(room: Room, board: Board): Status {
  const [usual, n] = [currentStatus(board), starsOf(room)];
  if (!state.board && !room.paused && !hasPassed(room))
    return { tone: "plain", key: "hand.getReady" };
  const untouched =
    !board.merges.length && ["status.pickCard", "status.pickKey"].includes(usual.key);
  return n && untouched ? { tone: "plain", key: "sprint.pickCard", values: { n } } : usual;
}

/** It is all that a move draws again. */
export function RunBoard({ room }: { room: Room }) {
  const { settings, result } = room;
  // A page that arrives between two hands has no board. Its stand-in is only ever face down.
  const board =
    state.board ?? raceBoard(room.round, result?.cards ?? Array(settings.cards).fill(1), settings);
  return BoardView({
    board,
    on: BOARD_ACTIONS,
    open: Boolean(openBoard()),
    status: status(room, board),
    shortcuts: state.prefs.shortcuts,
    exit: state.sitting ? "free_pass" : "pass",
    hints: settings.hints === "off" ? undefined : () => hintsOf(room, performance.now()),
    cover: cover(room, board),
    typed: typedEntry(board, BOARD_ACTIONS, !room.paused),
  });
}
