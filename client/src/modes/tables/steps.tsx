// The stages of one division in a row, each with how many play it.

import { t } from "../../lang/i18n.ts";
import type { StageName } from "../../net/protocol.ts";
import { classes, type View } from "../../ui/parts.tsx";
import { stageName } from "./wording.ts";
import "./steps.css";

type Field = { players: number; semifinalists: number; finalists: number };

/**
 * @param current The stage to stand out.
 * @param more What else to show in a stage's box.
 */
export function steps(field: Field, current?: StageName, more?: (stage: StageName) => View) {
  const counts: [StageName, number][] = [
    ["heats", field.players],
    ["semis", field.semifinalists],
    ["final", field.finalists],
  ];
  const step = ([stage, n]: [StageName, number]) => (
    <li
      key={stage}
      class={classes(stage === current && "current")}
      aria-current={stage === current && "step"}
    >
      <p>
        <b>{stageName(stage)}</b> <span>{t("stage.players", { n })}</span>
      </p>
      {more?.(stage)}
    </li>
  );
  return <ol class="stage-steps">{counts.filter(([, n], at) => n || !at).map(step)}</ol>;
}
