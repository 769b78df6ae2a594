// How a match ended, in words.

import { listed, t } from "../lang/i18n.ts";
import type { Finished } from "../net/protocol.ts";
import { type TeamNames, teamName } from "../ui/teams.tsx";
import { wordEndingsBy } from "./effects.ts";
import { modeOf } from "./mode.ts";
import type { Room } from "./types.ts";

/**
 * @param names The match's own.
 * @returns Null if no team won.
 */
function teamsTitle(winners: number[], names?: TeamNames): string | null {
  const teams = winners.map((team) => teamName(team, names));
  if (teams.length > 1) return t("finish.draw", { teams: listed(teams) });
  if (!teams.length) return null;
  // "The Foxes win", but not "The 5A win".
  const isAnimal = teams[0] === teamName(winners[0], null);
  return t(isAnimal ? "finish.teamWon" : "finish.namedTeamWon", { team: teams[0] });
}

export function finishTitle(room: Room, finished: Finished) {
  const { champion, settings } = finished;
  const title =
    modeOf(finished).finishTitle?.(room, finished) ??
    teamsTitle(finished.winning_teams, settings.team_names);
  if (title) return title;
  const firsts = finished.leaders.filter(({ place, score }) => place === 1 && score);
  if (firsts.length > 1) return t("finish.draw", { teams: listed(firsts.map(({ name }) => name)) });
  if (!champion) return t("finish.over");
  return champion.id === room.you ? t("finish.youWon") : t("finish.won", { name: champion.name });
}

export function finishDetail({ me }: Room, { players, final, settings, traits }: Finished) {
  const you = me?.finish;
  if (!you?.score) return "";
  const place = you.place && !you.low && t("finish.place", { place: you.place, players });
  // Where a stage's own points decide, those of the whole match would only mislead.
  if (traits.stages && (settings.stages || final.length)) return place || "";
  return [t("finish.score", { n: you.score }), place].filter(Boolean).join(" ");
}

wordEndingsBy((room, finished) => `${finishTitle(room, finished)} ${finishDetail(room, finished)}`);
