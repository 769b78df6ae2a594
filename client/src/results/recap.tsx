// A player's own hands in the last match, and what they did well in them.

import { written } from "../board/arithmetic.ts";
import { smallHand } from "../board/small.tsx";
import { thought } from "../board/telling.tsx";
import { seconds, t } from "../lang/i18n.ts";
import type { FeatKind, Finished, Outcome, OwnRound, Recap, Traits } from "../net/protocol.ts";
import { outcomeName } from "../room/labels.ts";
import { startReplay } from "../room/moves.ts";
import { type IconName, icon } from "../ui/icons.tsx";

const PRAISED = ["hard", "streak", "unaided", "hint", "tried"] as const;

/** Worth another try. A hand that the player never saw, or that the host took away, is not. */
const isUnsolved = ({ outcome }: OwnRound) => ["missed", "sat_out", "beaten"].includes(outcome);

/** The rarest thing that is true, and the best time. */
export function praise({ feats = [] }: Recap) {
  const figureOf = (kind: FeatKind) => feats.find((one) => one.kind === kind)?.value;
  const kind = PRAISED.find(figureOf);
  const words = kind ? t(`well.${kind}`, { n: figureOf(kind) }) : "";
  if (kind && kind !== "tried") {
    const ms = figureOf("best_time");
    return ms === undefined ? words : `${words} ${t("well.fastest", { time: seconds(ms) })}`;
  }
  return words || t("well.next");
}

const MARKS: Partial<Record<Outcome, IconName>> = {
  solved: "check",
  helped: "hint",
  missed: "cross",
  sat_out: "flag",
  beaten: "timer",
};

function line(
  { round, cards, solved, outcome, ms, expression, solution }: OwnRound,
  traits: Traits,
) {
  // Alone, there is no race to sit out: the player gave up.
  const shown = traits.private && !traits.own_pace && outcome === "sat_out" ? "missed" : outcome;
  const mark = MARKS[shown];
  const way = (solved && expression) || solution;
  const answer = way && <span class="expression">{written(way, cards)}</span>;
  return (
    <li key={round}>
      {smallHand(cards)}
      <span class={`outcome ${shown}`}>
        {mark && icon(mark)}
        {outcomeName(shown, traits.own_pace)} {solved && ms !== null && ` · ${seconds(ms)}`}
      </span>
      {solved || !answer ? (
        answer
      ) : (
        <details>
          <summary>{t("recap.answer")}</summary>
          {way && thought(cards, way)}
          {answer}
        </details>
      )}
    </li>
  );
}

export const recapList = (rounds: OwnRound[], traits: Traits) => (
  <ol class="recap">{rounds.map((round) => line(round, traits))}</ol>
);

export function replayButton(rounds: OwnRound[], { settings }: Finished) {
  const missed = rounds
    .filter(isUnsolved)
    .flatMap(({ round, cards, solution }) => (solution ? { round, cards, solution } : []));
  return (
    missed.length > 0 && (
      <button onClick={() => startReplay(missed, settings)}>
        {icon("restart")}
        {t("recap.replay", { n: missed.length })}
      </button>
    )
  );
}
