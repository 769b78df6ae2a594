// The strip above a runner's cards: who is just ahead and just behind, their team, and the goal.

import { language, t } from "../../lang/i18n.ts";
import type { Room } from "../../room/types.ts";
import { icon } from "../../ui/icons.tsx";
import { classes, screenReaderText } from "../../ui/parts.tsx";
import { person, portrait } from "../../ui/people.tsx";
import { teamMark, teamName } from "../../ui/teams.tsx";
import { goalCount, isReached } from "./goal.tsx";

function runners({ lanes, you, me }: Room) {
  // A player's own score is newer than the lanes, which come every few seconds in a class.
  const near = (lanes?.near ?? [])
    .map((lane) => (lane.id === you && me ? { ...lane, score: me.score } : lane))
    .sort((a, b) => b.score - a.score);
  if (near.length < 2) return [];
  const own = near.findIndex(({ id }) => id === you);
  const middle = Math.max(1, Math.min(own, near.length - 2));
  return near.map(({ id, name, face, score, team }, index) => (
    <li class={classes(index === own && "you", Math.abs(index - middle) > 1 && "far")}>
      {portrait({ id, face })}
      {teamMark(team)}
      {index === own ? t("you") : person(name || t("sprint.someone"))}
      <b>{score}</b>
    </li>
  ));
}

export function neighbours(room: Room) {
  const { lanes, me } = room;
  const near = runners(room);
  const extra = classes(near.length > 0 && "extra");
  const team = lanes?.teams.find((one) => one.team === me?.team);
  const teamItem = team && (
    <li class={extra}>
      {teamName(team.team)}
      <b>{team.score.toLocaleString(language(), { maximumFractionDigits: 1 })}</b>
    </li>
  );
  const goalItem = lanes && (
    <li class={classes(extra, isReached(lanes.goal) && "you")}>
      {icon("flag")}
      {screenReaderText(t("goal.title"))}
      {goalCount(lanes.goal)}
    </li>
  );
  return (
    <ul class="rivals near" aria-label={t("hand.rivals")}>
      {near}
      {teamItem}
      {goalItem}
    </ul>
  );
}
