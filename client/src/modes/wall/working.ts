// The host's own working of a hand. The room is told of each merge, so that every wall shows it.

import { useEffect, useState } from "preact/hooks";
import { replay } from "../../board/arithmetic.ts";
import { boardKey, KEYS } from "../../board/keys.ts";
import {
  clearSelection,
  isSolved,
  pickCard,
  pickOp,
  raceBoard,
  restart,
  statusOf,
  total,
  undo,
} from "../../board/model.ts";
import { spoken, spokenStep } from "../../board/spoken.ts";
import type { Board, BoardActions, Status } from "../../board/types.ts";
import { t } from "../../lang/i18n.ts";
import type { Deal, Merge } from "../../net/protocol.ts";
import { useQuery } from "../../room/commands.ts";
import { cardsLeft } from "../../room/moves.ts";
import type { Room } from "../../room/types.ts";
import { state } from "../../state/store.ts";
import { announce } from "../../ui/feedback.tsx";
import { useRedraw } from "../../ui/redraw.ts";
import { cue } from "../../ui/sound.ts";

export const statusOnWall = (board: Board): Status =>
  isSolved(board)
    ? { tone: "good", key: "led.made", values: { target: board.rules.target } }
    : statusOf(board);

function tell(before: Board, board: Board) {
  const { key, values } = statusOnWall(board);
  const { slots, steps } = replay(board.cards, board.merges);
  const added = board.merges.length - before.merges.length;
  if (added > 0) {
    cue(isSolved(board) ? "win" : total(board) ? "refuse" : "merge");
    const next = total(board) ? t(key, values) : cardsLeft(board);
    announce(`${spokenStep(steps[steps.length - 1])} ${next}`);
  } else if (added < 0) {
    cue("undo");
    announce(`${t("say.undone")} ${cardsLeft(board)}`);
  } else if (board.picked === null) {
    announce(t(key, values));
  } else {
    const what = board.op ? t(`op.${board.op}`) : spoken(slots[board.picked].value);
    announce(t("say.picked", { what }));
  }
}

const workedIn = ({ mode }: Room) => (mode?.type === "wall_scores" && mode.worked) || [];

function openWorking(room: Room, { round, cards, target }: Deal, redraw: () => void) {
  const rules = { ...room.settings, target };
  const withMerges = (merges: Merge[]) => raceBoard(round, cards, rules, merges);
  let board = withMerges(workedIn(room));

  function play(move: (board: Board) => Board) {
    const before = board;
    board = move(before);
    if (board === before) return;
    tell(before, board);
    redraw();
  }

  const on: BoardActions = {
    pickCard: (position) => total(board) || play((now) => pickCard(now, position)),
    pickOp: (op) => play((now) => pickOp(now, op)),
    clear: () => play(clearSelection),
    undo: () => play(undo),
    restart: () => play(restart),
    apply: play,
    // A stray key must not give the answer away to a class.
    hint() {},
    sitOut() {},
    next() {},
  };

  function onKey(event: KeyboardEvent) {
    const name = state.panel ? "" : boardKey(event, state.prefs.shortcuts);
    // With no card picked, Escape leaves the projector as it always does.
    if (!name || (name === "escape" && board.picked === null)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) KEYS[name](on);
  }

  function follow(merges: Merge[]) {
    if (String(merges) !== String(board.merges)) board = withMerges(merges);
  }

  return { on, onKey, follow, current: () => board };
}

/** @param deal The same hand for as long as the component lives. */
export function useWorking(room: Room, deal: Deal) {
  const redraw = useRedraw();
  const [{ on, onKey, follow, current }] = useState(() => openWorking(room, deal, redraw));
  if (!room.host) follow(workedIn(room));
  const { merges } = current();
  const isUntold = room.host && String(merges) !== String(workedIn(room));
  useQuery(isUntold ? { type: "work", round: deal.round, merges } : null);
  useEffect(() => {
    if (room.host) addEventListener("keydown", onKey, true);
    // Where a merged card lies is measured on the page, which going full screen changes.
    addEventListener("resize", redraw);
    redraw();
    return () => {
      removeEventListener("keydown", onKey, true);
      removeEventListener("resize", redraw);
    };
  }, [room.host]);
  return { board: current(), on, shortcuts: state.prefs.shortcuts };
}
