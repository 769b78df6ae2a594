// A set's name and due date, in words and in a form.

import { shortDate } from "../../lang/formats.ts";
import { listed, t } from "../../lang/i18n.ts";
import type { SetSummary } from "../../net/protocol.ts";
import { checkField, dateField } from "../../ui/forms.tsx";
import { aWeekOn, dayOf } from "./days.ts";

const A_YEAR = 365;

export const setName = ({ title, set, daily }: { title: string; set: number; daily?: boolean }) =>
  title || (daily ? t("daily.heading") : t("term.set.number", { number: set }));

export function setFacts({
  count,
  levelled,
  open,
  assigned_at: at,
  due_at: due,
  only_for: names,
}: SetSummary) {
  const deadline = due
    ? t("term.set.due", { date: shortDate(due, { weekday: "short" }) })
    : t("term.due.none");
  const when = open
    ? deadline
    : t("term.set.assigned", { date: shortDate(at, { year: "numeric" }) });
  return [
    t("summary.hands", { n: count }),
    levelled && t("term.source.levelled"),
    listed(names),
    when,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A box for no date, as some phones cannot empty a date field. */
export function dueFields(day: string | null, onChange: (day: string | null) => void) {
  const [min, max] = [dayOf(Date.now()), dayOf(Date.now(), A_YEAR)];
  return (
    <div class="fields due">
      {dateField(t("term.due"), day ?? "", onChange, {
        min,
        max,
        required: true,
        disabled: day === null,
      })}
      {checkField(t("term.due.none"), day === null, (none) => onChange(none ? null : aWeekOn()))}
    </div>
  );
}
