// The panel in which pupils see their own progress.

import { ReviewButton } from "../coach/review.tsx";
import { t } from "../lang/i18n.ts";
import type { PupilPage } from "../net/protocol.ts";
import type { Room } from "../room/types.ts";
import { closedSets } from "../sets/kept.ts";
import { reviewSet } from "../sets/sitting.ts";
import { state } from "../state/store.ts";
import { box } from "../ui/parts.tsx";
import { awaited, heading } from "./parts.tsx";
import { pupilPage } from "./pupil-page.tsx";
import { termQuery, useRecords } from "./records.ts";

/** A set's solutions are told once it has closed, and by then it has left the lobby. */
function answers(room: Room) {
  const buttons = closedSets(room).map((set) => (
    <button key={set.set} onClick={() => reviewSet(room, set)}>
      <bdi>{set.title || t("term.set.number", { number: set.set })}</bdi>
    </button>
  ));
  return buttons.length > 0 && box(t("term.own.answers"), <div class="row">{buttons}</div>);
}

function Record({ room }: { room: Room }) {
  const page = useRecords<PupilPage>(room, `progress/${room.you}?${termQuery()}`);
  if (page.refusal?.code === "needs_card") return <p class="box">{t("term.own.needsCard")}</p>;
  return (
    <>
      {room.is_class && <ReviewButton room={room} />}
      {answers(room)}
      {awaited(page)}
      {page.data && pupilPage(page.data)}
    </>
  );
}

export function OwnProgress() {
  const { room } = state;
  // The key keeps one pupil's page from the next on a shared tablet.
  return (
    <section class="column pupil-page">
      {heading(t("term.own.title"), room?.me?.name)}
      {room?.you ? (
        <Record key={room.you} room={room} />
      ) : (
        <p class="box">{t("term.own.noSeat")}</p>
      )}
    </section>
  );
}
