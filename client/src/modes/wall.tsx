// Whole class: one board on the wall, which the host works. Pupils who have devices may join in.

import { t } from "../lang/i18n.ts";
import { hasWinner } from "../results/rankings.tsx";
import type { ModeHooks } from "../room/mode.ts";
import type { Room } from "../room/types.ts";
import everyone from "./everyone.ts";
import { WallBoard } from "./wall/board.tsx";
import { followScores, scoreboard } from "./wall/scores.tsx";
import "./wall/wall.css";

const board = (room: Room, heading: "h1" | "h2") =>
  room.phase === "round" && room.deal ? (
    <WallBoard key={room.deal.round} room={room} deal={room.deal} heading={heading} />
  ) : null;

export default {
  strip: everyone.strip,
  finishTitle: (_room, finished) => (hasWinner(finished) ? null : t("finish.together")),
  projectorScene: (room) => board(room, "h1"),
  consoleStage(room) {
    const view = board(room, "h2");
    return view && <section class="stage felt">{view}</section>;
  },
  scoreboard,
  onMessage: followScores,
} satisfies ModeHooks;
