// Teams' names and marks.

import { t } from "../lang/i18n.ts";
import type { Numbered } from "../lang/phrases.ts";

/** Each team has a shape and a name as well as a colour. */
const TEAM_MARKS = "●▲■◆★✚⬟✿";

export type TeamNames = readonly string[] | null | undefined;

let currentTeamNames: () => TeamNames = () => null;

/** @param source The names that teams have, unless a view gives a past match's. */
export function nameTeamsBy(source: () => TeamNames) {
  currentTeamNames = source;
}

export const teamName = (team: number, names: TeamNames = currentTeamNames()) =>
  names?.[team] || t(`team.${team}` as Numbered<"team">);

export function teamMark(team: number | null | undefined, names?: TeamNames) {
  if (typeof team !== "number") return null;
  return (
    <span class={`team team-${team}`} role="img" aria-label={teamName(team, names)}>
      {TEAM_MARKS[team]}
    </span>
  );
}

export const teamLabel = (team: number, names?: TeamNames) => (
  <span class="team-label">
    <span class={`team team-${team}`} aria-hidden="true">
      {TEAM_MARKS[team]}
    </span>
    <bdi>{teamName(team, names)}</bdi>
  </span>
);
