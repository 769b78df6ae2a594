// The board of a run, in a sprint or a set, where one hand follows another.

import { BoardView } from "../board/board.js";
import { faceDown } from "../board/cards.js";
import { isSolved, raceBoard } from "../board/model.js";
import { onBoardUpdate, state } from "../state/store.js";
import { icon } from "../ui/parts.js";
import { useRedraw, useSecondsOf } from "../ui/redraw.js";
import { html, useEffect, useState } from "../vendor/preact.js";
import { BOARD_ACTIONS } from "./commands.js";
import { currentStatus, openBoard } from "./moves.js";
import { StandInResume } from "./play.js";
import { hasStars, hintsOf, remaining } from "./view.js";

const CHEER_MS = 1400;

/** What the open hand would earn now, where hands differ. @param {Room} room */
export const starsOf = (room) =>
  hasStars(room) && room.deal?.worth ? (room.mine.hints_used ? 1 : room.deal.worth) : 0;

/** It lies over the top bar, since the next hand is already on the table.
 * @param {{points: number, at: number}} props */
function Cheer({ points, at }) {
  const [shown, setShown] = useState(performance.now() - at < CHEER_MS);
  useEffect(() => {
    const timer = setTimeout(setShown, CHEER_MS, false);
    return () => clearTimeout(timer);
  }, []);
  return shown && html`<p class="cheer" aria-hidden="true">${icon("check")}+${points}</p>`;
}

export const cheer = () =>
  state.cheer && html`<${Cheer} key=${state.cheer.round} ...${state.cheer} />`;

/** @param {Room} room */
const hasPassed = ({ deal, result }) => !deal && result?.winner === null;

/** The seconds that a pass still costs. @param {{room: Room}} props */
function Wait({ room }) {
  const left = remaining(room, room.result?.next_at, performance.now());
  useSecondsOf(left);
  const count = Math.max(1, Math.ceil(left / 1000));
  return html`<div class="count" aria-hidden="true"><b key=${count}>${count}</b></div>`;
}

/** @param {Room} room @param {Board} board @returns {View} What hides the cards, if anything. */
function cover(room, board) {
  const backs = faceDown(board.cards.length);
  if (room.paused) return html`${backs}<${StandInResume} room=${room} />`;
  if (room.deal || isSolved(board)) return null;
  const waits = hasPassed(room) && !state.sitting;
  return html`${backs}${waits && html`<${Wait} room=${room} />`}`;
}

/** @param {Room} room @param {Board} board @returns {Status} */
function status(room, board) {
  const [usual, n] = [currentStatus(board), starsOf(room)];
  if (!state.board && !room.paused && !hasPassed(room))
    return { tone: "plain", key: "hand.getReady" };
  const untouched =
    !board.merges.length && ["status.pickCard", "status.pickKey"].includes(usual.key);
  return n && untouched ? { tone: "plain", key: "sprint.pickCard", values: { n } } : usual;
}

/** It is all that a move draws again. @param {{room: Room}} props */
export function RunBoard({ room }) {
  onBoardUpdate(useRedraw());
  const { settings, result } = room;
  // A page that arrives between two hands has no board. Its stand-in is only ever face down.
  const board =
    state.board ?? raceBoard(room.round, result?.cards ?? Array(settings.cards).fill(1), settings);
  return BoardView({
    board,
    on: BOARD_ACTIONS,
    open: Boolean(openBoard()),
    status: status(room, board),
    prefs: state.prefs,
    exit: state.sitting ? "free_pass" : "pass",
    hints: settings.hints === "off" ? undefined : () => hintsOf(room, performance.now()),
    cover: cover(room, board),
  });
}
