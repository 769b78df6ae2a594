// A closed hand: its solution, played on the cards merge by merge, and the standings.

import { written } from "../../board/arithmetic.js";
import { Cards, solutionSteps } from "../../board/cards.js";
import { listed, seconds, t } from "../../lang/i18n.js";
import { useWays } from "../../room/commands.js";
import { correctedTime } from "../../room/handicap-notes.js";
import { margin, tieNote } from "../../room/rankings.js";
import { isTieForFirst, publicResultTitle } from "../../room/wording.js";
import { state } from "../../state/store.js";
import { classes } from "../../ui/parts.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { headline, scoreboardOf } from "./parts.js";
import { standings } from "./standings.js";

const STEP_MS = 1300;

/** @param {{room: Room, result: Revealed, earlier: Leader[] | null}} props */
export function AnimatedResult({ room, result, earlier }) {
  const ways = useWays(room, result);
  const { cards, merges, times = [] } = result;
  const [beat, setBeat] = useState(0);
  useEffect(() => {
    // One beat after the last merge the cards spread out again, to be talked about.
    if (beat > merges.length) return;
    const timer = setTimeout(() => setBeat(beat + 1), STEP_MS * (beat < merges.length ? 1 : 2));
    return () => clearTimeout(timer);
  }, [beat]);
  const winner = isTieForFirst(result) ? undefined : times.find(({ id }) => id === result.winner);
  const others = ways?.others.slice(0, 2) ?? [];
  const time = result.winner && correctedTime(times[0] ?? null);
  const explorers = listed(result.explorers?.map(({ name }) => name) ?? []);
  const facts = [
    result.winner && times[0] && seconds(times[0].ms, 2),
    time && t("handicap.countsAs", { time }),
    result.solved > 1 && t("result.solvedBy", { n: result.solved }),
  ];
  return html`<div class="wall-reveal">
    <header>
      ${headline(publicResultTitle(room, result), result.winner_name, winner)}
      <p>${facts.filter(Boolean).join(" · ")}</p>
      ${margin(result)}${tieNote(result)}
      ${explorers && html`<p class="explorers">${t("another.names", { names: explorers })}</p>`}
    </header>
    <div class="wall-solution">
      <${Cards} cards=${cards} merges=${beat > merges.length ? [] : merges.slice(0, beat)}
        mood=${beat === merges.length && "solved"} faces=${state.prefs.faces} />
      <div class="wall-working">
        ${solutionSteps(cards, merges, beat)}
        <div class=${classes("wall-ways", beat < merges.length && "coming")}>
          <p class="expression">${written(result.solution)}</p>
          ${others.length > 0 && html`<small>${t("ways.title")}</small>`}
          ${others.map((way) => html`<p>${written(way)}</p>`)}
        </div>
      </div>
    </div>
    ${!scoreboardOf(room) && standings(room, result, earlier)}
  </div>`;
}
