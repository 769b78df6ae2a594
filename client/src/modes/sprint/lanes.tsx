// A sprint as the projector and the console show it: the front runners, the clock and the goal.
// Neither shows cards, since a neighbour may yet be dealt them.

import { t } from "../../lang/i18n.ts";
import type { Lane } from "../../net/protocol.ts";
import { Clock } from "../../race/clock.tsx";
import { confetti, teamList } from "../../results/rankings.tsx";
import type { Room } from "../../room/types.ts";
import { classes } from "../../ui/parts.tsx";
import { player } from "../../ui/people.tsx";
import { teamMark } from "../../ui/teams.tsx";
import { goalBar, isReached } from "./goal.tsx";
import "./lanes.css";

const [MOST_LANES, MOST_BESIDE_TEAMS, MOST_ON_CONSOLE, IN_A_COLUMN] = [12, 10, 5, 6];
const MOST_TEAMS = 3;

function laneList(runners: Lane[]) {
  if (!runners.length) return null;
  // The track grows in steps, so that the leader is seen to move too.
  const length = (Math.floor(runners[0].score / 10) + 1) * 10;
  const columns = runners.length > IN_A_COLUMN ? 2 : 1;
  const style = { "--rows": String(Math.ceil(runners.length / columns)) };
  return (
    <ol class={classes("lanes", columns > 1 && "double")} style={style}>
      {runners.map(({ id, name, face, score, place, team }) => (
        <li key={id} class={classes(place === 1 && "leading")}>
          <span class="place-number">{place}</span>
          <span class="runner">
            {teamMark(team)}
            {player({ id, name, face })}
          </span>
          <span class="lane">
            <span style={{ "--share": String(score / length) }}>
              <b key={score}>{score}</b>
            </span>
          </span>
        </li>
      ))}
    </ol>
  );
}

const teamScores = ({ lanes, settings }: Room) =>
  !settings.hide_ranking && teamList(lanes?.teams ?? [], MOST_TEAMS);

export function wallScene(room: Room) {
  const { lanes, paused, settings } = room;
  const teams = teamScores(room);
  const list = laneList((lanes?.front ?? []).slice(0, teams ? MOST_BESIDE_TEAMS : MOST_LANES));
  const title = paused ? t("status.paused") : t("hand.make", { target: settings.target });
  return (
    <div class={classes("wall-sprint", settings.hide_ranking && "unranked")}>
      <header>
        <h1>{title}</h1>
        <Clock room={room} />
      </header>
      {teams}
      {list ?? (!settings.hide_ranking && <p class="starting-line">{t("sprint.go")}</p>)}
      {lanes && goalBar(lanes.goal)}
      {lanes && isReached(lanes.goal) && confetti()}
    </div>
  );
}

export const consoleStage = (room: Room) => (
  <section class="stage felt">
    <h2>{room.paused ? t("status.paused") : t("hand.make", { target: room.settings.target })}</h2>
    <Clock room={room} />
    {room.lanes && goalBar(room.lanes.goal)}
    {teamScores(room)}
    {laneList((room.lanes?.front ?? []).slice(0, MOST_ON_CONSOLE))}
  </section>
);
