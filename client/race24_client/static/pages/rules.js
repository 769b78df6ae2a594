// The fields for house rules, shared by rooms, solo play, the solver and the worksheet.

import { OPS } from "../game/position.js";
import { SIGNS, t } from "../i18n.js";
import { html } from "../vendor/preact.js";
import { checkField, selectField } from "../views/parts.js";

/** @type {Rules} */
export const CLASSIC = { target: 24, cards: 4, max_value: 13, ops: "+-*/", whole: false };

/** Fractions are always allowed in the classic game; the hard hands are those that need them. */
const RULE_SETS = /** @type {const} */ ([
  ["classic", CLASSIC],
  ["beginner", { ...CLASSIC, max_value: 9, whole: true }],
  ["fractions", CLASSIC],
  ["five", { ...CLASSIC, cards: 5 }],
]);

/** The sixteen classic hands that cannot be solved without a fraction. */
const FRACTION_HANDS = [
  "1 3 4 6,1 4 5 6,1 5 5 5,1 6 6 8,1 8 12 12,2 2 11 11,2 2 13 13,2 3 5 12",
  "2 4 10 10,2 5 5 10,2 7 7 10,3 3 7 7,3 3 8 8,4 4 7 7,5 5 7 11,5 7 7 11",
]
  .join()
  .split(",")
  .map((hand) => hand.split(" ").map(Number));

/** @param {number} count */
function fractionHands(count) {
  const pile = [...FRACTION_HANDS];
  const draw = () => pile.splice(Math.floor(Math.random() * pile.length), 1)[0];
  return Array.from({ length: count }, draw);
}

/** @param {Partial<Settings>} settings */
export const isFractionSet = ({ hands }) =>
  Boolean(hands?.every((hand) => FRACTION_HANDS.some((known) => String(known) === String(hand))));

/** @param {Rules & Partial<Settings>} value */
function ruleSetOf(value) {
  const keys = /** @type {(keyof Rules)[]} */ (Object.keys(CLASSIC));
  const name = RULE_SETS.find(([, rules]) => keys.every((key) => rules[key] === value[key]))?.[0];
  return name === "classic" && isFractionSet(value) ? "fractions" : name;
}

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
    RULE_SETS.map(([name]) => [name, t(`rules.${name}`), t(`rules.${name}.text`)]),
    (name) => {
      const rules = RULE_SETS.find(([each]) => each === name)?.[1];
      if (name === "fractions") change({ ...rules, hands: fractionHands(10) });
      else change(isFractionSet(value) ? { ...rules, hands: null } : { ...rules });
    },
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
