// Sprint: one clock, and each player gets their next hand as soon as they solve or pass one.

import { t } from "../lang/i18n.js";
import { hasStars } from "../room/view.js";
import { announce, cue } from "../ui/feedback.js";
import { isReached } from "./sprint/goal.js";
import { consoleStage, wallScene } from "./sprint/lanes.js";
import { neighbours } from "./sprint/neighbours.js";
import { runScreen } from "./sprint/run.js";

/** @type {ModeHooks} */
export default {
  countdownLine: (room) => t(hasStars(room) ? "sprint.starRule" : "sprint.rule"),
  strip: neighbours,
  playerScreen: runScreen,
  projectorScene: (room) => (room.phase === "round" ? wallScene(room) : null),
  consoleStage: (room) => (room.phase === "round" ? consoleStage(room) : null),

  onMessage(before, room) {
    if (!before?.lanes || !room.lanes) return;
    if (isReached(before.lanes.goal) || !isReached(room.lanes.goal)) return;
    announce(t("goal.reached"));
    if (!room.you) cue("podium");
  },
};
