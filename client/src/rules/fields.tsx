// The fields for house rules, shared by rooms, solo play, the solver and the worksheet.

import { OPS, SIGNS } from "../board/arithmetic.ts";
import type { BoardRules } from "../board/types.ts";
import { t } from "../lang/i18n.ts";
import type { Phrase } from "../lang/phrases.ts";
import type { Op, Settings } from "../net/protocol.ts";
import { serverInfo } from "../state/server.ts";
import { checkField, choices, numberField, selectField } from "../ui/forms.tsx";
import {
  applyRuleSet,
  dealsFractions,
  FRACTIONS,
  type NumericSetting,
  RULE_SETS,
  type Rules,
  ruleSetOf,
  type SettingsDraft,
} from "./rule-sets.ts";

/** How many hands of the host's own the match has, if any. */
export const ownCount = ({ hands, own_hands: stored }: Partial<SettingsDraft>) =>
  (hands === undefined ? stored : hands?.length) ?? 0;

/** What choosing fractions has done to the rest of the form. */
export function fractionsNote(value: Rules & Partial<SettingsDraft>) {
  if (!dealsFractions(value)) return null;
  const words = t(ownCount(value) ? "fractions.ownHands" : "fractions.note");
  return (
    <p class="muted" role="status">
      {words}
    </p>
  );
}

/**
 * @param usual The difficulty to go back to from fractions.
 * @param levelled Then no difficulty is chosen, and so no fractions.
 */
export const ruleSets = (
  value: Rules & Partial<SettingsDraft>,
  change: (change: Partial<Settings>) => void,
  usual: Settings["difficulty"],
  levelled?: boolean,
) => (
  <>
    {choices(
      t("rules"),
      ruleSetOf(value),
      RULE_SETS.filter((name) => !levelled || name !== "fractions").map((name) => [
        name,
        t(`rules.${name}`),
        t(`rules.${name}.text`),
      ]),
      (name) => change(applyRuleSet(name, value, usual)),
    )}
    {fractionsNote(value)}
  </>
);

/** The same choice, in one line. Rules that are no set's go by their own name. */
export function ruleSetField(
  value: Rules & Partial<SettingsDraft>,
  change: (change: Partial<Settings>) => void,
  usual: Settings["difficulty"],
  levelled: boolean,
) {
  const chosen = ruleSetOf(value);
  const names = RULE_SETS.filter((name) => !levelled || name !== "fractions");
  const options = names.map((name): [typeof chosen, string] => [name, t(`rules.${name}`)]);
  const isJustWhole = ruleSetOf({ ...value, whole: false }) === "classic";
  if (!chosen) options.push([undefined, t(isJustWhole ? "summary.whole" : "rules.house")]);
  return selectField(
    t("rules"),
    chosen,
    options,
    (name) => name && change(applyRuleSet(name, value, usual)),
  );
}

export function operationFields(
  value: BoardRules & Partial<SettingsDraft>,
  change: (change: Partial<Rules>) => void,
) {
  const { ops, whole } = value;
  const toggle = (op: Op, on: boolean) =>
    change({ ops: OPS.filter((each) => (each === op ? on : ops.includes(each))).join("") });
  return (
    <>
      <fieldset class="row">
        <legend>{t("set.ops")}</legend>
        {OPS.map((op) =>
          checkField(`${SIGNS[op]} ${t(`opName.${op}`)}`, ops.includes(op), (on) => toggle(op, on)),
        )}
      </fieldset>
      {dealsFractions(value) ? (
        <p class="muted">{t("fractions.notWhole")}</p>
      ) : (
        checkField(t("set.whole"), whole, (whole) => change({ whole }))
      )}
    </>
  );
}

/** A field for one of the numeric settings, within the server's limits. */
export const settingField = <Key extends Exclude<NumericSetting, "teams">>(
  key: Key,
  value: Record<Key, number | null>,
  change: (change: Partial<Record<Key, number>>) => void,
) =>
  numberField(t<Phrase>(`set.${key}`), value[key], serverInfo().limits.settings[key], (n) =>
    change({ [key]: n } as Record<Key, number>),
  );

export const ruleFields = (value: Rules, change: (change: Partial<Rules>) => void) => (
  <>
    <div class="fields">
      {settingField("target", value, change)}
      {settingField("cards", value, change)}
      {settingField("max_value", value, change)}
    </div>
    {operationFields(value, change)}
  </>
);

/** @param ramp Whether there is a last hand to rise towards. */
export function difficultyField(
  value: Settings["difficulty"],
  change: (change: Partial<Settings>) => void,
  ramp: boolean,
) {
  const levels = ["easy", "medium", "hard", "any", "ramp", "fractions"] as const;
  const options: [Settings["difficulty"], string][] = levels
    .filter((level) => ramp || level !== "ramp")
    .map((level) => [level, t(`difficulty.${level}`)]);
  return selectField(t("set.difficulty"), value, options, (difficulty) =>
    change(dealsFractions({ difficulty }) ? FRACTIONS : { difficulty }),
  );
}
