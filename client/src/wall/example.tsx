// A worked example, which the teacher has put on the wall from a report.

import { useState } from "preact/hooks";
import { solutionSteps } from "../board/small.tsx";
import { mergesOf, playedCards, thought, useBeats } from "../board/telling.tsx";
import type { Hand } from "../board/types.ts";
import { t } from "../lang/i18n.ts";
import type { Merge } from "../net/protocol.ts";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { headline } from "./parts.tsx";

/** The host's text is never shown as it is: only its merges are, if it fits the cards. */
export function WorkedExample({
  room,
  cards,
  solution,
}: {
  room: Room;
  cards: Hand;
  solution: string;
}) {
  const [merges] = useState(() => mergesOf(cards, solution));
  const [showing, setShowing] = useState(0);
  const takeDown = () => command({ type: "configure", settings: { example: null } });
  return (
    <div class="wall-reveal example">
      <header>{headline(t("tomorrow.example"))}</header>
      <Working key={showing} cards={cards} merges={merges} />
      {room.host && (
        <div class="row centred">
          <button onClick={() => setShowing(showing + 1)}>{t("tomorrow.again")}</button>
          <button onClick={takeDown}>{t("face.done")}</button>
        </div>
      )}
    </div>
  );
}

function Working({ cards, merges }: { cards: Hand; merges: Merge[] }) {
  const beat = useBeats(merges);
  return (
    <div class="wall-solution">
      {thought(cards, merges)}
      {playedCards(cards, merges, beat)}
      <div class="wall-working">{solutionSteps(cards, merges, beat)}</div>
    </div>
  );
}
