// A closed hand: its solution, played on the cards merge by merge, and the standings.

import { written } from "../board/arithmetic.ts";
import { solutionSteps } from "../board/small.tsx";
import { playedCards, thought, useBeats } from "../board/telling.tsx";
import { listed, seconds, t } from "../lang/i18n.ts";
import type { Leader } from "../net/protocol.ts";
import { correctedTime } from "../race/handicap-notes.tsx";
import { margin, tieNote } from "../results/rankings.tsx";
import { useWays } from "../room/commands.ts";
import type { Revealed, Room } from "../room/types.ts";
import { isTieForFirst, publicResultTitle } from "../room/wording.ts";
import { classes } from "../ui/parts.tsx";
import { headline, scoreboardOf } from "./parts.tsx";
import { standings } from "./standings.tsx";

export function AnimatedResult({
  room,
  result,
  earlier,
}: {
  room: Room;
  result: Revealed;
  earlier: Leader[] | null;
}) {
  const ways = useWays(room, result);
  const { cards, merges, times = [] } = result;
  const beat = useBeats(merges);
  const winner = isTieForFirst(result) ? undefined : times.find(({ id }) => id === result.winner);
  const others = ways?.others.slice(0, 1) ?? [];
  const time = result.winner && correctedTime(times[0] ?? null);
  const explorers = listed(result.explorers?.map(({ name }) => name) ?? []);
  const facts = [
    result.winner && times[0] && seconds(times[0].ms, 2),
    time && t("handicap.countsAs", { time }),
    result.solved > 1 && t("result.solvedBy", { n: result.solved }),
  ];
  return (
    <div class="wall-reveal">
      <header>
        {headline(publicResultTitle(room, result), result.winner_name, winner)}
        <p>{facts.filter(Boolean).join(" · ")}</p>
        {margin(result)}
        {tieNote(result)}
        {explorers && <p class="explorers">{t("another.names", { names: explorers })}</p>}
      </header>
      <div class="wall-solution">
        {thought(cards, merges)}
        {playedCards(cards, merges, beat)}
        <div class="wall-working">
          {solutionSteps(cards, merges, beat)}
          <div class={classes("wall-ways", beat < merges.length && "coming")}>
            <p class="expression">{written(result.solution, result.cards)}</p>
            {others.length > 0 && <small>{t("ways.title")}</small>}
            {others.map((way) => (
              <p>{written(way, result.cards)}</p>
            ))}
          </div>
        </div>
      </div>
      {!scoreboardOf(room) && standings(room, result, earlier)}
    </div>
  );
}
