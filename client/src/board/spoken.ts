// Numbers and steps as a screen reader should say them.

import { t } from "../lang/i18n.ts";
import type { Fraction, Step } from "./types.ts";
export function spoken({ n, d }: Fraction): string {
  if (n < 0n) return t("say.negative", { value: spoken({ n: -n, d }) });
  return d === 1n ? String(n) : t("say.fraction", { top: n, bottom: d });
}

export function spokenStep({ first, op, second, value }: Step) {
  const values = { first: spoken(first), second: spoken(second), value: spoken(value) };
  return t("say.step", { ...values, op: t(`op.${op}`) });
}
