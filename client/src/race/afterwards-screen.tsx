// Hands that are played on after their race: one that somebody else won, and missed ones.

import type { Board } from "../board/types.ts";
import { t } from "../lang/i18n.ts";
import type { Result } from "../net/protocol.ts";
import { moveOn } from "../room/commands.ts";
import { putBoardAway } from "../room/moves.ts";
import type { Room } from "../room/types.ts";
import { resultTitle } from "../room/wording.ts";
import { newsStrip } from "./handicap.tsx";
import { CurrentBoard, goal } from "./screen.tsx";

/** A hand that somebody else has won, laid out as it was in the race. */
export function UnfinishedHand({
  room,
  result,
  board,
}: {
  room: Room;
  result: Result;
  board: Board;
}) {
  const toResult = (look: string) => (
    <button class={look} onClick={putBoardAway}>
      {t("unfinished.result")}
    </button>
  );
  return (
    <section class="play">
      <div class="play-head">
        {goal(board.rules.target, t("unfinished.title"))}
        {toResult("quiet")}
      </div>
      {newsStrip(resultTitle(room, result), t("unfinished.goOn"))}
      <CurrentBoard onward={toResult("primary")} />
    </section>
  );
}

export function ReplayedHand({ board }: { board: Board & { kind: "replay" } }) {
  const onward = (
    <button class="primary" onClick={moveOn}>
      {t(board.missed.length > 1 ? "next.hand" : "backToRoom")}
    </button>
  );
  return (
    <section class="play">
      <div class="play-head">
        {goal(board.rules.target, t("recap.left", { n: board.missed.length }))}
        <button class="quiet" onClick={putBoardAway}>
          {t("back")}
        </button>
      </div>
      <CurrentBoard exit="give_up" onward={onward} />
    </section>
  );
}
