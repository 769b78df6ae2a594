// A player's screen while the podium fills, in step with the wall.

import { useEffect } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Finished } from "../net/protocol.ts";
import { reactions } from "../race/reactions.tsx";
import type { Room } from "../room/types.ts";
import { announce } from "../ui/feedback.tsx";
import { onPodium, podium, shownName, withNotes } from "./rankings.tsx";
import { whatIsComing } from "./reveal.ts";

/** @param props `shown` is from `useReveal`. */
export function Suspense({
  room,
  finished,
  shown,
}: {
  room: Room;
  finished: Finished;
  shown: number;
}) {
  const leaders = withNotes(room, finished, onPodium(finished.leaders, finished));
  useEffect(() => {
    for (const { name, place } of leaders) {
      if (place === shown) announce(t("suspense.placed", { place, name: shownName(name) }));
    }
  }, [shown]);
  return (
    <section class="narrow suspense">
      <h1>{whatIsComing(leaders, shown)}</h1>
      {podium(leaders, finished.settings.team_names, shown)} {reactions(room)}
    </section>
  );
}
