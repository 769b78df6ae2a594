// The teams' scores, and the host's buttons that change them.

import { t } from "../../lang/i18n.ts";
import type { Incoming } from "../../net/protocol.ts";
import { fitted, teamPoints } from "../../results/rankings.tsx";
import { command } from "../../room/commands.ts";
import type { Room } from "../../room/types.ts";
import { announce } from "../../ui/feedback.tsx";
import { classes } from "../../ui/parts.tsx";
import { cue } from "../../ui/sound.ts";
import { teamLabel, teamName } from "../../ui/teams.tsx";

const MOST_LARGE = 4;

const scoreOf = ({ mode }: Room, team: number) =>
  (mode?.type === "wall_scores" && mode.scores[team]) || 0;

/** Pupils' own points come with a result, which has its own sound. */
export function followScores(before: Room | null, room: Room, { type }: Incoming) {
  if (type !== "update" || before?.match !== room.match || (room.you && !room.host)) return;
  if (before.settings.hide_ranking || room.settings.hide_ranking) return;
  for (let team = 0; team < room.settings.teams; team++) {
    const score = scoreOf(room, team);
    const change = score - scoreOf(before, team);
    if (!change) continue;
    cue(change > 0 ? "hint" : "undo");
    announce(`${teamName(team)}: ${teamPoints(score)}`);
  }
}

function tile(room: Room, team: number) {
  const score = scoreOf(room, team);
  const text = teamPoints(score);
  const name = teamName(team);
  const award = (points: number) => () => command({ type: "award", team, points });
  return (
    <li key={team} style={{ "--fit": fitted(name).fontSize }}>
      {teamLabel(team)}
      <b key={text} style={{ "--digits": String(Math.max(2, text.length)) }}>
        {text}
      </b>
      {room.host && (
        <>
          <button
            class="take"
            aria-label={t("led.take", { team: name })}
            aria-disabled={!score}
            onClick={score ? award(-1) : undefined}
          >
            −1
          </button>
          <button
            class={`give team-${team}`}
            aria-label={t("led.give", { team: name })}
            onClick={award(1)}
          >
            +1
          </button>
        </>
      )}
    </li>
  );
}

/** The teams keep their order, so that no button moves from under the host's hand. */
export function scoreboard(room: Room) {
  const { teams } = room.settings;
  const look = classes("led-scores", teams > 2 && "several", teams > MOST_LARGE && "many");
  return (
    teams > 0 && (
      <ul class={look} aria-label={t("teams")}>
        {Array.from({ length: teams }, (_, team) => tile(room, team))}
      </ul>
    )
  );
}
