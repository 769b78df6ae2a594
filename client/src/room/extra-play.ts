// Play that earns no points: another way to a solved hand, and the rest of a hand that was lost.

import { isSolved, raceBoard, replayBoard, restart } from "../board/model.ts";
import { t } from "../lang/i18n.ts";
import type { Result, Way } from "../net/protocol.ts";
import { state, update } from "../state/store.ts";
import { announce } from "../ui/feedback.tsx";
import { cardsLeft, notify } from "./moves.ts";
import type { Room } from "./types.ts";
import { resultTitle } from "./wording.ts";

export function lookForAnotherWay() {
  const { board, room } = state;
  if (!board || !room) return;
  const { round } = room;
  update({ board: { ...raceBoard(round, board.cards, board.rules), kind: "another", round } });
  announce(cardsLeft({ ...board, merges: [] }));
}

/** Says whether a way was new, and spreads the cards out for the next. */
export function tellWay({ round, new: isNew, found, count }: Way) {
  const { board } = state;
  if (board?.kind !== "another" || board.round !== round) return;
  if (isSolved(board)) update({ board: restart(board) });
  if (found + 1 >= count) notify("good", "another.all");
  else if (isNew) notify("good", "another.new", { n: found });
  else notify("hint", "another.same");
}

/** Plays the hand of a result on this page, from where the player had got to. */
export function finishHand(room: Room, { round, cards, solution }: Result) {
  const { board } = state;
  const fresh = replayBoard([{ round, cards, solution: solution ?? "" }], room.settings);
  if (board?.kind !== "race" || board.round !== round || isSolved(board)) {
    return update({ board: fresh });
  }
  const { merges, picked, carried, op, hint, deadEnd } = board;
  update({ board: { ...fresh, merges, picked, carried, op, hint, deadEnd } });
}

/**
 * A player who is beaten with merges under way keeps the cards, and is not told the solution yet.
 * @returns Whether this player is one.
 */
export function keepsUnfinishedHand(room: Room, result: Result): boolean {
  const { board } = state;
  const { traits, me, mine } = room;
  if (board?.kind === "another") update({ board: null });
  const beaten = (traits.first_wins || typeof me?.table === "number") && result.solved > 0;
  const racing = board?.kind === "race" && board.round === result.round && !mine.sat_out;
  if (!beaten || !racing || !board.merges.length || isSolved(board)) return false;
  finishHand(room, result);
  announce(`${resultTitle(room, result)} ${t("unfinished.goOn")}`);
  return true;
}
