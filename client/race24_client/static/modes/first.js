// First wins: the first right answer takes the point.

import { handicapLine, handicapWinner } from "../room/handicap-notes.js";
import { clockItem } from "../room/match-clock.js";
import { rivalStrip } from "../room/play.js";

/** @type {ModeHooks} */
export default {
  winnerLine: handicapWinner,
  projectorLine: handicapLine,
  strip: (room) => rivalStrip(room, { clock: clockItem(room) }),
};
