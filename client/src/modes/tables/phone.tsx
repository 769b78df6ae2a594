// A competition on a player's own screen.

import { t } from "../../lang/i18n.ts";
import type { Bracket, Scorer } from "../../net/protocol.ts";
import { leaderList } from "../../results/rankings.tsx";
import type { Room } from "../../room/types.ts";
import { box } from "../../ui/parts.tsx";
import { prizeLine, prizeTable } from "../prize.tsx";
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
      {isPlayOff(room) && <p class="why">{t("stage.playOff.points")}</p>}
      {bracket.went_by_time && <p class="why">{t("stage.byTime")}</p>}
      {steps(bracket, bracket.stage)}
      {bracket.stage !== "final" && bracket.rows.length > 0 && leaderList(bracket.rows, room.you)}
    </div>
  );
  return box(bracket.name || stageName(bracket.stage), body);
}

const leadersOf = (chasers: Scorer[]) => chasers.filter(({ score }) => score === chasers[0].score);

/** Equal points in different places would look like a mistake. */
function tieNote({ rows, stage, is_over: isOver, tied: open, went_by_time: byTime }: Bracket) {
  const hasTie = rows.some((one, at) => at > 0 && at <= 3 && one.score === rows[at - 1].score);
  if (byTime) return t("stage.byTime");
  if (!hasTie || stage !== "final") return null;
  return t(isOver && !open ? "stage.playedOff" : "finish.tie");
}

/** What there is to say of a division beside its medals. */
export function afterMedals(bracket: Bracket) {
  const note = tieNote(bracket);
  return (
    <>
      {note && <p class="why">{note}</p>}
      {prizeLine(leadersOf(bracket.chasers))}
    </>
  );
}
