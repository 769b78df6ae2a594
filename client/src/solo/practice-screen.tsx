// A solo player's record, and the rules that they practise under.

import { useRef, useState } from "preact/hooks";
import { seconds, t } from "../lang/i18n.ts";
import { explain } from "../lang/refusals.ts";
import { getJson, queryOf } from "../net/http.ts";
import type { Settings } from "../net/protocol.ts";
import type { Refusal } from "../net/types.ts";
import { deckFields, difficultyField, ruleFields } from "../rules/fields.tsx";
import { CLASSIC } from "../rules/rule-sets.ts";
import { showPanel, state } from "../state/store.ts";
import { median } from "../ui/median.ts";
import { Form, problem } from "../ui/parts.tsx";
import { recordUnder, soloStats, sprintRecord } from "./records.ts";
import { practise, SPRINT_LENGTHS } from "./start.ts";

function bestSprint(rules: Partial<Settings>, length: number) {
  const best = sprintRecord({ ...rules, sprint_seconds: length })?.best;
  return (
    best && (
      <div>
        <dt>{t("sprint.bestOf", { n: length / 60 })}</dt>
        <dd>{best}</dd>
      </div>
    )
  );
}

function record(rules: Partial<Settings>) {
  const [{ streak, bestStreak }, grades] = [soloStats(), recordUnder(rules)];
  const rows = (["easy", "medium", "hard"] as const).map((grade) => {
    const stats = grades[grade];
    return (
      <tr>
        <th scope="row">{t(`difficulty.${grade}`)}</th>
        <td>{stats?.solved ?? 0}</td>
        <td>{stats ? seconds(stats.best) : "–"}</td>
        <td>{stats ? seconds(median(stats.recent)) : "–"}</td>
      </tr>
    );
  });
  const sprints = SPRINT_LENGTHS.map((length) => bestSprint(rules, length)).filter(Boolean);
  return (
    <div class="box stack">
      <dl class="figures">
        <div>
          <dt>{t("solo.current")}</dt>
          <dd>{streak}</dd>
        </div>
        <div>
          <dt>{t("solo.longest")}</dt>
          <dd>{bestStreak}</dd>
        </div>
      </dl>
      <table>
        <caption class="muted">{t("solo.underRules")}</caption>
        <thead>
          <tr>
            <th>{t("set.difficulty")}</th>
            <th>{t("outcome.solved")}</th>
            <th>{t("solo.best")}</th>
            <th>{t("typical")}</th>
          </tr>
        </thead>
        <tbody>{rows}</tbody>
      </table>
      {sprints.length > 0 && <dl class="figures">{sprints}</dl>}
      <p class="muted">{t("solo.counting")}</p>
    </div>
  );
}

export function Practice() {
  const [draft, setDraft] = useState({ ...CLASSIC, ...state.prefs.solo });
  const change = (more: Partial<Settings>) => setDraft({ ...draft, ...more });
  const [refused, setRefused] = useState<{ draft: object; refusal: Refusal } | null>(null);
  const latest = useRef(draft);
  latest.current = draft;
  const play = async () => {
    // Rules are kept only once the server has shown that it can deal them.
    const trial = getJson(`api/worksheet?${queryOf({ ...draft, count: 1 })}`);
    const refusal = await trial.then(
      () => null,
      (failure) => failure,
    );
    if (latest.current !== draft || state.panel !== "practice") return;
    if (refusal) return setRefused({ draft, refusal });
    showPanel(null);
    practise(draft);
  };
  return (
    <section class="column">
      <h1>{t("solo.title")}</h1>
      <Form class="stack" onSubmit={play}>
        {difficultyField(draft.difficulty ?? "any", change, false, draft.deck)}{" "}
        {deckFields(draft, change, "easy")}
        <details class="box">
          <summary>{t("set.more")}</summary>
          <div class="stack">{ruleFields(draft, change)}</div>
        </details>
        {problem(refused?.draft === draft && explain(refused.refusal, draft.target))}
        <button class="primary">{t("solo.play")}</button>
      </Form>
      {record(draft)}
    </section>
  );
}
