// A final on a player's own screen.

import { t } from "../../lang/i18n.ts";
import type { Result, Stage } from "../../net/protocol.ts";
import type { Room } from "../../room/types.ts";
import { person, portrait } from "../../ui/people.tsx";
import { FinalWays, isOfFinal, lineUp, tally } from "./finalists.tsx";

/** Both scores of a duel, in a line. */
export const duelScore = ({ you }: Room, stage: Stage) =>
  lineUp(stage).map((one) => (
    <span class="duellist" key={one.id}>
      {portrait(one)}
      {person(one.id === you ? t("you") : one.name)}
      {tally(stage, one)}
    </span>
  ));

export const finalWays = (room: Room, result: Result) =>
  room.stage?.finalists.length && isOfFinal(room.stage, result) ? (
    <FinalWays key={result.round} room={room} stage={room.stage} result={result} />
  ) : null;
