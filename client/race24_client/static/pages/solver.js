// Every distinct solution of a hand, for settling arguments.

import { announce } from "../feedback.js";
import { raceInProgress } from "../game/actions.js";
import { handAddress } from "../game/entry.js";
import { CLASSIC } from "../game/rule-sets.js";
import { explain, t, written } from "../i18n.js";
import { getJson } from "../net/link.js";
import { html, useState } from "../vendor/preact.js";
import { smallHand } from "../views/cards.js";
import { Form, problem, textField } from "../views/parts.js";
import { numberField, operationFields, queryOf } from "./rules.js";

/** @typedef {Solved & {rules: Board["rules"]}} Answer */

/** @param {Solved} answer */
const verdict = ({ solutions, target }) =>
  solutions.length ? t("ways.count", { n: solutions.length }) : t("solver.none", { target });

/** @param {Answer} answer */
function solutions(answer) {
  const { cards, grade, rules } = answer;
  const playable = answer.solutions.length > 0 && cards.length >= 3 && Math.max(...cards) <= 20;
  return html`<section class="box stack">
    <p class="row">
      ${smallHand(cards)}${grade && html`<span class="tag">${t(`difficulty.${grade}`)}</span>`}
    </p>
    <h2>${verdict(answer)}</h2>
    ${
      answer.solutions.length > 0 &&
      html`<ul class="solutions">
        ${answer.solutions.map((way) => html`<li class="expression">${written(way)}</li>`)}
      </ul>`
    }
    ${playable && html`<a href=${handAddress([cards], rules)}>${t("solver.play")}</a>`}
  </section>`;
}

export function Solver() {
  const [cards, setCards] = useState("");
  const [rules, setRules] = useState({ target: CLASSIC.target, ops: CLASSIC.ops, whole: false });
  const [outcome, setOutcome] = useState(/** @type {Answer | string | null} */ (null));
  const change = (/** @type {Partial<Rules>} */ more) => setRules({ ...rules, ...more });

  const solve = async () => {
    if (await raceInProgress()) return setOutcome(t("ending.racing.text"));
    try {
      const answer = await getJson(`api/solve?${queryOf({ cards, ...rules })}`);
      setOutcome({ ...answer, rules });
      announce(verdict(answer));
    } catch (refusal) {
      setOutcome(explain(/** @type {Refusal} */ (refusal)));
    }
  };
  const attributes = { required: true, placeholder: "3 3 8 8", class: "code-input" };
  return html`<section class="column">
    <h1>${t("solver.title")}</h1>
    <p class="muted">${t("solver.text")}</p>
    <${Form} class="stack" onSubmit=${solve}>
      <div class="code-form">
        ${textField(t("solver.cards"), cards, setCards, attributes)}
        <button class="primary">${t("solver.solve")}</button>
      </div>
      <details class="box">
        <summary>${t("rules.house")}</summary>
        <div class="stack">
          ${numberField(t("set.target"), rules.target, [1, 999], (target) => change({ target }))}
          ${operationFields(rules, change)}
        </div>
      </details>
    <//>
    ${typeof outcome === "string" ? problem(outcome) : outcome && solutions(outcome)}
  </section>`;
}
