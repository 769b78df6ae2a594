// Help that comes before a hint: where to look, and then the goal.

import { hasDecimals, numberOf, plain } from "../board/arithmetic.ts";
import { together } from "../board/telling.tsx";
import type { Status } from "../board/types.ts";
import { t } from "../lang/i18n.ts";
import type { Nudge } from "../net/protocol.ts";
import { askForAnswer } from "../room/commands.ts";
import { afterEachMessage } from "../room/effects.ts";
import { notify, openBoard, roundOf, showStatus } from "../room/moves.ts";
import { cue } from "../ui/sound.ts";

function words({ tactic, card, goal }: Nudge, decimal: boolean): Status {
  const shown = (value: number | string) => plain({ ...numberOf(value), decimal });
  if (goal) {
    const values = { goal: shown(goal.value), from: together(goal.cards.map(shown)) };
    return { tone: "hint", key: "nudge.goal", values };
  }
  if (tactic === "sum" || tactic === "spare") return { tone: "hint", key: `nudge.${tactic}` };
  const values = { card: card === null ? "" : shown(card), tactic: t(`tactic.${tactic}`) };
  return { tone: "hint", key: card === null ? "nudge.groups" : "nudge.card", values };
}

export function askForNudge() {
  const board = openBoard();
  if (board?.kind !== "race") return;
  if (board.deadEnd) return notify("hint", "status.hintDeadEnd");
  const { round, merges } = board;
  // With two cards left, there is nowhere else to look.
  const isAtGoal = board.nudge || board.cards.length - merges.length < 3;
  askForAnswer({ type: "hint", round, merges, nudge: isAtGoal ? 2 : 1 });
}

afterEachMessage((_before, _room, message) => {
  const board = openBoard();
  if (message.type !== "hint" || !message.nudge || !board) return;
  if (roundOf(board) !== message.round || String(board.merges) !== String(message.merges)) return;
  showStatus({
    ...board,
    nudge: words(message.nudge, hasDecimals(board.cards)),
    notice: null,
    hint: null,
  });
  cue("hint");
});
