// A pupil's way to the missed hands that have come back to their seat.

import { useEffect, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import { sendCommand } from "../net/connection.ts";
import { reportRefusal } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { openSet } from "../sets/sitting.ts";
import { showPanel } from "../state/store.ts";
import { toast } from "../ui/feedback.tsx";
import { icon } from "../ui/icons.tsx";

export function ReviewButton({ room }: { room: Room }) {
  const [wanted, setWanted] = useState<number | null>(null);
  const set = room.sets.find((open) => open.set === wanted);
  useEffect(() => {
    if (!set) return;
    showPanel(null);
    openSet(room, set);
  }, [set?.set]);
  const ask = async () => {
    const reply = await sendCommand({ type: "review" });
    if (reply.ok) setWanted(Number(reply.set));
    else if (reply.refusal.code === "no_hands") toast(t("review.none"));
    else reportRefusal(reply.refusal);
  };
  return (
    <button class="unprinted" onClick={ask}>
      {icon("restart")}
      {t("review.title")}
    </button>
  );
}
