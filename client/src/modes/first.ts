// First wins: the first right answer takes the point.

import { handicapLine, handicapWinner } from "../race/handicap-notes.tsx";
import { clockItem } from "../race/match-clock.tsx";
import { rivalStrip } from "../race/rivals.tsx";
import type { ModeHooks } from "../room/mode.ts";

export default {
  winnerLine: handicapWinner,
  projectorLine: handicapLine,
  strip: (room) => rivalStrip(room, { clock: clockItem(room) }),
} satisfies ModeHooks;
