// Everyone scores: every right answer earns points.

import { handicapLine, handicapWinner } from "../race/handicap-notes.tsx";
import { clockItem } from "../race/match-clock.tsx";
import { rivalStrip } from "../race/rivals.tsx";
import type { ModeHooks } from "../room/mode.ts";
import { doneCount } from "../room/wording.ts";

export default {
  winnerLine: handicapWinner,
  projectorLine: handicapLine,
  strip: (room) =>
    rivalStrip(room, { clock: clockItem(room), label: room.crowd.done > 0 && doneCount(room) }),
} satisfies ModeHooks;
