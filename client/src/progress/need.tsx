// A tactic whose hands are missed more often than a pace predicts.

import { smallHand } from "../board/small.tsx";
import { toldSolution } from "../board/telling.tsx";
import { t } from "../lang/i18n.ts";
import type { Need } from "../net/protocol.ts";
import type { View } from "../ui/parts.tsx";

export const evidence = ({ missed, hands, expected }: Need) =>
  t(expected ? "term.need.evidence" : "term.need.unexpected", { missed, hands, n: expected });

export const needItem = ({ kind, example }: Need, words: View, action?: View, who?: View) => (
  <li class="need">
    <h3>
      {who}
      {t(`tactic.${kind}`)}
    </h3>
    <p>{words}</p>
    <div class="row">
      {smallHand(example.cards)}
      {example.solution && toldSolution(example.cards, example.solution)}
    </div>
    {action}
  </li>
);
