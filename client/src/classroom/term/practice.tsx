// One press that sets practice on a tactic.

import { useState } from "preact/hooks";
import { t } from "../../lang/i18n.ts";
import { sendCommand } from "../../net/connection.ts";
import type { Tactic } from "../../net/protocol.ts";
import { reportRefusal } from "../../room/commands.ts";
import type { Room } from "../../room/types.ts";
import { tabStorage } from "../../state/storage.ts";
import { toast } from "../../ui/feedback.tsx";
import { icon } from "../../ui/icons.tsx";
import { aWeekOn, endOf } from "./days.ts";

const HANDS = 8;

/** @param props Without a seat it is for all. */
export function PracticeButton({ room, kind, seat }: { room: Room; kind: Tactic; seat?: string }) {
  const [stage, setStage] = useState<"idle" | "sent" | "done">("idle");
  // The same need is on two pages, and is still there after a reload.
  const key = `practice.${room.code}.${kind}.${seat ?? "all"}`;
  const isSet = stage === "done" || room.sets.some(({ set }) => set === tabStorage.get(key, 0));

  const assign = async () => {
    if (isSet || stage === "sent") return;
    setStage("sent");
    const reply = await sendCommand({
      type: "assign",
      kind,
      count: HANDS,
      // Whoever has the room's code can read this, so it names no pupil.
      title: t("term.practice.title", { kind: t(`tactic.${kind}`) }),
      due_at: endOf(aWeekOn()),
      seats: seat ? [seat] : null,
    });
    setStage(reply.ok ? "done" : "idle");
    if (!reply.ok) return reportRefusal(reply.refusal);
    tabStorage.set(key, reply.set);
    toast(t("term.practice.told"));
  };
  const label = isSet ? "term.practice.done" : seat ? "term.practice.one" : "term.practice.all";
  return (
    <button class="unprinted" aria-disabled={isSet || stage === "sent"} onClick={assign}>
      {icon(isSet ? "check" : "add")}
      {t(label)}
    </button>
  );
}
