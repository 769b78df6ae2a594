// One lesson: watch a hand, finish a hand, and then go on to play a few alone.

import { useState } from "preact/hooks";
import { replayBoard } from "../board/model.ts";
import { solutionSteps } from "../board/small.tsx";
import { mergesOf, playedCards, thought, useBeats } from "../board/telling.tsx";
import { t } from "../lang/i18n.ts";
import type { Phrase } from "../lang/phrases.ts";
import type { Tactic } from "../net/protocol.ts";
import { CurrentBoard } from "../race/screen.tsx";
import { dealtBoard, update } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";
import { screenReaderText } from "../ui/parts.tsx";
import type { Worked } from "./lessons.ts";
import { LESSONS } from "./lessons.ts";

const RULES = { target: 24, ops: "+-*/", whole: false };

const title = (tactic: Tactic, step: Phrase) => (
  <div class="play-head">
    <h1 key={step}>
      <small>
        {t(`tactic.${tactic}`)}
        {screenReaderText(". ")}
      </small>
      {t(step)}
    </h1>
    <a class="button quiet" href="#/lessons">
      {t("coach.all")}
    </a>
  </div>
);

function Played({ cards, solution }: Worked) {
  const [merges] = useState(() => mergesOf(cards, solution));
  const beat = useBeats(merges);
  return (
    <div class="watched-hand">
      {thought(cards, merges)}
      {playedCards(cards, merges, beat)}
      {solutionSteps(cards, merges, beat)}
    </div>
  );
}

function Watch({ tactic, onDone }: { tactic: Tactic; onDone: () => void }) {
  const [showing, setShowing] = useState(0);
  return (
    <section class="play coached">
      {title(tactic, "coach.watch")}
      <Played key={showing} {...LESSONS[tactic].watch} />
      <div class="row centred">
        <button onClick={() => setShowing(showing + 1)}>
          {icon("restart")}
          {t("sprint.again")}
        </button>
        <button class="primary" onClick={onDone}>
          {t("coach.myTurn")}
          {icon("next")}
        </button>
      </div>
    </section>
  );
}

/** The first merge is made already. */
function begin({ cards, solution }: Worked) {
  const board = replayBoard([{ round: 0, cards, solution }], RULES);
  update({ board: { ...board, merges: mergesOf(cards, solution).slice(0, 1) } });
}

export function Lesson({ tactic }: { tactic: Tactic }) {
  const { finish, alone } = LESSONS[tactic];
  if (!dealtBoard.value) return <Watch tactic={tactic} onDone={() => begin(finish)} />;
  const onward = (
    <a class="button primary" href={`#/hand/${alone}?lesson=${tactic}`}>
      {t("coach.alone")}
      {icon("next")}
    </a>
  );
  return (
    <section class="play coached finishing">
      {title(tactic, "coach.finish")}
      {thought(finish.cards, finish.solution, 1)}
      <CurrentBoard onward={onward} />
    </section>
  );
}
