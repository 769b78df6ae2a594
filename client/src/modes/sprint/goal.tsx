// The number of hands that a room tries to solve together.

import { t } from "../../lang/i18n.ts";
import type { Goal } from "../../net/protocol.ts";
import { icon } from "../../ui/icons.tsx";
import { classes } from "../../ui/parts.tsx";

export const isReached = ({ solved, hands }: Goal) => solved >= hands;

export const goalCount = (goal: Goal) =>
  t(goal.solved > goal.hands ? "goal.beyond" : "goal.count", goal);

export function goalBar(goal: Goal) {
  const reached = isReached(goal);
  const share = Math.min(1, goal.solved / goal.hands);
  return (
    <div class={classes("goal", reached && "reached")}>
      <p>
        <b key={reached}>
          {icon("flag")}
          {t(reached ? "goal.reached" : "goal.title")}
        </b>
        <span>{goalCount(goal)}</span>
      </p>
      <span class="track">
        <span style={{ transform: `scaleX(${share})` }} />
      </span>
    </div>
  );
}
