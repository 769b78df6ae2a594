// Tomorrow's five minutes: the tactic that a match showed to be missing, or else its most missed hand.

import { smallHand } from "../board/small.tsx";
import { mergesOf, toldSolution } from "../board/telling.tsx";
import { thoughtOf } from "../board/thought.ts";
import type { Hand } from "../board/types.ts";
import { PracticeButton } from "../classroom/term/practice.tsx";
import { t } from "../lang/i18n.ts";
import { hasClassTabs } from "../modes/occasions.ts";
import type { Example, HandReport, MatchReport } from "../net/protocol.ts";
import { evidence } from "../progress/need.tsx";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { isRunning } from "../room/view.ts";
import { showHostScreen } from "../state/store.ts";
import { icon } from "../ui/icons.tsx";

function mostMissed({ hands }: MatchReport): Example | undefined {
  const misses = ({ players, solved, class_outcome: outcome }: HandReport) =>
    players - solved + Number(outcome === "missed");
  return hands.filter(misses).sort((a, b) => misses(b) - misses(a))[0];
}

async function putOnWall(cards: Hand, solution: string) {
  if (await command({ type: "configure", settings: { example: [cards, solution] } }))
    showHostScreen("projector");
}

export function tomorrow(room: Room, report: MatchReport) {
  const { need } = report;
  const { cards, solution } = need?.example ?? mostMissed(report) ?? {};
  if (!cards || !solution || !hasClassTabs(room)) return null;
  const tactic = need?.kind ?? thoughtOf(cards, mergesOf(cards, solution))?.tactic;
  return (
    <section class="box stack tomorrow">
      <h2>{t("tomorrow.title")}</h2>
      <p>{need ? `${t(`tactic.${need.kind}`)}: ${evidence(need)}` : t("tomorrow.mostMissed")}</p>
      <div class="row">
        {smallHand(cards)}
        {toldSolution(cards, solution)}
      </div>
      <div class="row unprinted">
        <button
          class="primary"
          disabled={isRunning(room)}
          onClick={() => putOnWall(cards, solution)}
        >
          {icon("expand")}
          {t("tomorrow.show")}
        </button>
        {tactic && <PracticeButton key={tactic} room={room} kind={tactic} />}
      </div>
    </section>
  );
}
