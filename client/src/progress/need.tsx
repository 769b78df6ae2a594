// A kind of hand that is missed more often than a pace predicts.

import { written } from "../board/arithmetic.ts";
import { smallHand } from "../board/cards.tsx";
import { t } from "../lang/i18n.ts";
import type { Need } from "../net/protocol.ts";
import type { View } from "../ui/parts.tsx";

export const evidence = ({ missed, hands, expected }: Need) =>
  t(expected ? "term.need.evidence" : "term.need.unexpected", { missed, hands, n: expected });

export const needItem = ({ kind, example }: Need, words: View, action?: View, who?: View) => (
  <li class="need">
    <h3>
      {who}
      {t(`term.kind.${kind}`)}
    </h3>
    <p>{words}</p>
    <p class="row">
      {smallHand(example.cards)}
      {example.solution && <span class="expression">{written(example.solution)}</span>}
    </p>
    {action}
  </li>
);
