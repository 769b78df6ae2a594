// A competition on a player's own screen.

import { t } from "../../lang/i18n.ts";
import type { Bracket, Scorer } from "../../net/protocol.ts";
import { prizeLine, prizeTable } from "../../results/prize.tsx";
import { leaderList } from "../../results/rankings.tsx";
import type { Room } from "../../room/types.ts";
import { box } from "../../ui/parts.tsx";
import { steps } from "./steps.tsx";
import { bracketsOf, isPlayOff, outlook, seatOf, stageName } from "./wording.ts";

/** Where this player stands after a hand. Without stages, it waits until the heats are over. */
export function whereYouStand(room: Room) {
  const [seat, [bracket]] = [seatOf(room), bracketsOf(room)];
  if (!seat || !bracket || room.last) return null;
  const line = <p>{outlook(room)}</p>;
  if (seat.status === "out") {
    const prize = (
      <div class="stack">
        {line}
        {prizeTable(bracket.chasers, room.you)}
      </div>
    );
    return box(t("knockout.prize"), prize);
  }
  if (!room.settings.stages && !bracket.is_over) return null;
  const body = (
    <div class="stack">
      {line}
      {isPlayOff(room) && bracket.is_over && <p class="why">{t("stage.playOff.points")}</p>}
      {bracket.went_by_time && <p class="why">{t("stage.byTime")}</p>}
      {steps(bracket, bracket.stage)}
      {bracket.stage !== "final" && bracket.rows.length > 0 && leaderList(bracket.rows, room.you)}
    </div>
  );
  return box(bracket.name || stageName(bracket.stage), body);
}

const leadersOf = (chasers: Scorer[]) => chasers.filter(({ score }) => score === chasers[0].score);

/** Why the places are as they are, where they could look like a mistake. */
function placesNote({ finished }: Room, bracket: Bracket) {
  const { rows, stage, is_over: isOver, next_stage: next, tied, went_by_time: byTime } = bracket;
  const isEarly = !isOver || next !== null;
  if (isEarly && finished?.settings.stages) return t("stage.early");
  if (isEarly) return stage === "final" && t("stage.early.totals");
  if (byTime) return t("stage.byTime");
  const hasTie = rows.some((one, at) => at > 0 && at <= 3 && one.score === rows[at - 1].score);
  return (
    hasTie &&
    Boolean(finished?.final.length || bracket.name) &&
    t(tied ? "finish.tie" : "stage.playedOff")
  );
}

/** What there is to say of a division beside its medals. */
export function afterMedals(room: Room, bracket: Bracket) {
  const note = placesNote(room, bracket);
  return (
    <>
      {note && <p class="why">{note}</p>}
      {prizeLine(leadersOf(bracket.chasers))}
    </>
  );
}
