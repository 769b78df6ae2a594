// Handing the room to a friend, when its host has gone for good.

import { t } from "../lang/i18n.ts";
import type { Scorer } from "../net/protocol.ts";
import { command } from "../room/commands.ts";
import type { Room } from "../room/types.ts";
import { until } from "../room/view.ts";
import { player } from "../ui/people.tsx";

export function newHostVote(room: Room) {
  const { choose_at: at, candidates = [] } = room.stand_in ?? {};
  const mayVote = candidates.some(({ id }) => id === room.you);
  if (!at || until(room, at, performance.now()) || !mayVote) return null;
  const vote = (one: Scorer) => (
    <button key={one.id} onClick={() => command({ type: "choose_host", seat: one.id })}>
      {player(one)}
      {one.score > 0 && <small>{t("newHost.votes", { n: one.score })}</small>}
    </button>
  );
  return (
    <details class="box new-host" open={candidates.some(({ score }) => score > 0)}>
      <summary>{t("newHost.title")}</summary>
      <div class="stack">
        <p>{t("newHost.text", { name: room.host_name })}</p>
        {candidates.map(vote)}
      </div>
    </details>
  );
}
