// Making one pupil of two records.

import { useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { toast } from "../ui/feedback.tsx";
import { Confirm, selectField } from "../ui/forms.tsx";

export function MergePupils({ room }: { room: Room }) {
  const [[from, into], setPair] = useState(["", ""]);
  const people = room.seats.filter(({ id }) => !room.bots.some((bot) => bot.id === id));
  const nameOf = (id: string) => {
    const seat = people.find((one) => one.id === id);
    return seat?.full_name && seat.full_name !== seat.name
      ? `${seat.full_name} (${seat.name})`
      : seat?.name;
  };
  const options = (...without: (string | null)[]): [string, string][] =>
    ["", ...people.map(({ id }) => id).filter((id) => !without.includes(id))].map((id) => [
      id,
      nameOf(id) ?? "–",
    ]);
  const merge = async () => {
    if (!(await command({ type: "merge", seat: from, into }))) return;
    setPair(["", ""]);
    toast(t("saved"));
  };
  const names = { from: nameOf(from), into: nameOf(into) };
  if (people.length < 2) return null;
  return (
    <details class="box">
      <summary>{t("merge.title")}</summary>
      <div class="stack">
        <p class="muted">{t("merge.text")}</p>
        {selectField(t("merge.from"), from, options(into, room.you), (id) => setPair([id, into]))}
        {selectField(t("merge.into"), into, options(from), (id) => setPair([from, id]))}
        {names.from && names.into && (
          <div class="row">
            <Confirm label={t("merge.do")} question={t("merge.sure", names)} onConfirm={merge} />
          </div>
        )}
      </div>
    </details>
  );
}
