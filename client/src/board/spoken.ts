// Numbers and steps as a screen reader should say them.

import { t } from "../lang/i18n.ts";
import { asDecimal, plain } from "./arithmetic.ts";
import type { Fraction, Step } from "./types.ts";

export function spoken(value: Fraction): string {
  const { n, d } = value;
  if (n < 0n) return t("say.negative", { value: spoken({ ...value, n: -n }) });
  return d === 1n || asDecimal(value) ? plain(value) : t("say.fraction", { top: n, bottom: d });
}

export function spokenStep({ first, op, second, value }: Step) {
  const values = { first: spoken(first), second: spoken(second), value: spoken(value) };
  return t("say.step", { ...values, op: t(`op.${op}`) });
}
