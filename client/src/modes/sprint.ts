// Sprint: one clock, and each player gets their next hand as soon as they solve or pass one.

import { t } from "../lang/i18n.ts";
import type { ModeHooks } from "../room/mode.ts";
import { hasStars } from "../room/view.ts";
import { announce } from "../ui/feedback.tsx";
import { cue } from "../ui/sound.ts";
import { isReached } from "./sprint/goal.tsx";
import { consoleStage, wallScene } from "./sprint/lanes.tsx";
import { neighbours } from "./sprint/neighbours.tsx";
import { runScreen } from "./sprint/run.tsx";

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
} satisfies ModeHooks;
