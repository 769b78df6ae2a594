// Which tactics a player uses, and which they miss.

import { t } from "../lang/i18n.ts";
import type { Tactic, TacticCount } from "../net/protocol.ts";
import { box } from "../ui/parts.tsx";
import { TACTICS } from "./lessons.ts";

/** Nothing, until there is something to count. */
export function tacticTable(counts: Partial<Record<Tactic, TacticCount>>) {
  const rows = TACTICS.flatMap((tactic) => {
    const { used = 0, missed = 0 } = counts[tactic] ?? {};
    if (!used && !missed) return [];
    return (
      <tr>
        <th scope="row">{t(`tactic.${tactic}`)}</th>
        <td>{used}</td>
        <td>{missed}</td>
      </tr>
    );
  });
  const table = (
    <table class="tactic-counts">
      <thead>
        <tr>
          <td />
          <th>{t("coach.used")}</th>
          <th>{t("coach.missed")}</th>
        </tr>
      </thead>
      <tbody>{rows}</tbody>
    </table>
  );
  return rows.length > 0 && box(t("coach.tactics"), table);
}
