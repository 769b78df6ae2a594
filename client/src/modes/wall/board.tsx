// The hand as the class sees it: a board for the host to work, and her steps written out beside it.

import { BoardView } from "../../board/board.tsx";
import { Cards } from "../../board/cards.tsx";
import { isSolved } from "../../board/model.ts";
import { solutionSteps } from "../../board/small.tsx";
import { t } from "../../lang/i18n.ts";
import type { Deal } from "../../net/protocol.ts";
import { typedEntry } from "../../race/typing-screen.tsx";
import type { Room } from "../../room/types.ts";
import { doneCount, handTitle } from "../../room/wording.ts";
import { classes } from "../../ui/parts.tsx";
import { statusOnWall, useWorking } from "./working.ts";

type Props = { room: Room; deal: Deal; heading: "h1" | "h2" };

export function WallBoard({ room, deal, heading: Heading }: Props) {
  const { board, on, shortcuts } = useWorking(room, deal);
  const { cards, merges } = board;
  const { done, racing } = room.crowd;
  const solved = isSolved(board);
  const table = room.host ? (
    <BoardView
      board={board}
      on={on}
      open
      status={statusOnWall(board)}
      shortcuts={shortcuts}
      typed={typedEntry(board, on, true)}
    />
  ) : (
    <div class="card-area">
      <Cards cards={cards} merges={merges} mood={solved && "solved"} />
    </div>
  );
  return (
    <div class={classes("led-board", solved && "made", !room.host && "watched")}>
      <header>
        <Heading>
          <small>{handTitle(room)} </small>
          {t("hand.make", { target: deal.target })}
        </Heading>
        {done + racing > 0 && <p>{doneCount(room)}</p>}
      </header>
      <div class="led-table">{table}</div>
      {solutionSteps(cards, merges)}
    </div>
  );
}
