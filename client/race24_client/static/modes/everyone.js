// Everyone scores: every right answer earns points.

import { handicapLine, handicapWinner } from "../room/handicap-notes.js";
import { clockItem } from "../room/match-clock.js";
import { rivalStrip } from "../room/play.js";
import { doneCount } from "../room/wording.js";

/** @type {ModeHooks} */
export default {
  winnerLine: handicapWinner,
  projectorLine: handicapLine,
  strip: (room) =>
    rivalStrip(room, { clock: clockItem(room), label: room.crowd.done > 0 && doneCount(room) }),
};
