// The fields for house rules, shared by rooms, solo play, the solver and the worksheet.

import { OPS } from "../game/position.js";
import { applyRuleSet, RULE_SETS, ruleSetOf } from "../game/rule-sets.js";
import { SIGNS, t } from "../i18n.js";
import { html } from "../vendor/preact.js";
import { checkField, selectField } from "../views/parts.js";

/**
 * A row of choices, of which one is made.
 * @template {string} T
 * @param {string} legend @param {T | undefined} value @param {[T, string, string][]} options
 * @param {(value: T) => void} onChange
 */
export const choices = (legend, value, options, onChange) =>
  html`<fieldset class="choices">
    <legend>${legend}</legend>
    ${options.map(
      ([option, title, text]) =>
        html`<label>
          <input type="radio" name=${legend} checked=${option === value}
            onChange=${() => onChange(option)} />
          <span><b>${title}</b><small>${text}</small></span>
        </label>`,
    )}
  </fieldset>`;

/** @param {Rules & Partial<Settings>} value @param {(change: Partial<Settings>) => void} change */
export const ruleSets = (value, change) =>
  choices(
    t("rules"),
    ruleSetOf(value),
    RULE_SETS.map((name) => [name, t(`rules.${name}`), t(`rules.${name}.text`)]),
    (name) => change(applyRuleSet(name, value)),
  );

/**
 * @param {string} label @param {number | null} value @param {[number, number]} range
 * @param {(value: number) => void} onChange
 */
export function numberField(label, value, [min, max], onChange) {
  // An emptied field is NaN, so that a redraw does not put a digit back under the typist.
  return html`<label class="field">
    <span>${label}</span>
    <input type="number" inputmode="numeric" required min=${min} max=${max}
      value=${Number.isNaN(value) ? "" : value}
      onInput=${(/** @type {FieldEvent} */ event) => onChange(event.currentTarget.valueAsNumber)} />
  </label>`;
}

/** @param {Board["rules"]} value @param {(change: Partial<Rules>) => void} change */
export function operationFields({ ops, whole }, change) {
  const toggle = (/** @type {Op} */ op, /** @type {boolean} */ on) =>
    change({ ops: OPS.filter((each) => (each === op ? on : ops.includes(each))).join("") });
  return html`<fieldset class="row">
      <legend>${t("set.ops")}</legend>
      ${OPS.map((op) => checkField(`${SIGNS[op]} ${t(`opName.${op}`)}`, ops.includes(op), (on) => toggle(op, on)))}
    </fieldset>
    ${checkField(t("set.whole"), whole, (whole) => change({ whole }))}`;
}

/** @param {Rules} value @param {(change: Partial<Rules>) => void} change */
export const ruleFields = (value, change) =>
  html`<div class="fields">
      ${numberField(t("set.target"), value.target, [1, 999], (target) => change({ target }))}
      ${numberField(t("set.cards"), value.cards, [3, 5], (cards) => change({ cards }))}
      ${numberField(t("set.max_value"), value.max_value, [6, 20], (max_value) => change({ max_value }))}
    </div>
    ${operationFields(value, change)}`;

/**
 * @param {Settings["difficulty"]} value @param {(change: Partial<Settings>) => void} change
 * @param {boolean} ramp Whether there is a last hand to rise towards.
 */
export function difficultyField(value, change, ramp) {
  const levels = /** @type {const} */ (["easy", "medium", "hard", "any", "ramp"]);
  /** @type {[Settings["difficulty"], string][]} */
  const options = levels.slice(0, ramp ? 5 : 4).map((level) => [level, t(`difficulty.${level}`)]);
  return selectField(t("set.difficulty"), value, options, (difficulty) => change({ difficulty }));
}

/** @param {Record<string, unknown>} values The query for one of the server's routes. */
export const queryOf = (values) =>
  new URLSearchParams(Object.entries(values).map(([key, value]) => [key, String(value)]));
