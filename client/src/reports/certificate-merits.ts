// Who gets a certificate for a match.

import type { Hand } from "../board/types.ts";
import type { FeatKind, MatchReport, Reached, ReportedAttempt } from "../net/protocol.ts";

/** Something true of a player, with the hand, time or count that shows it. */
export type Merit = { kind: FeatKind | "part"; value: number; cards?: Hand | null };

export type Certificate = {
  /** Null for a whole team's. */
  name: string | null;
  /** On the podium only. */
  place: number | null;
  /** Whether somebody else has the same place. */
  isJoint: boolean;
  champion: boolean;
  /** If it won. */
  team: number | null;
  merit: Merit | null;
  /** In a match with a final. */
  reached?: Reached | null;
  className?: string;
};

const PODIUM = 3;

const wasDealt = ({ outcome }: ReportedAttempt) => outcome !== "absent" && outcome !== "skipped";

/** By place. Nobody has won a match that is not over. */
export function certificatesOf(report: MatchReport): Certificate[] {
  const { finished, champion, players, winning_teams: winners } = report;
  const present = players.filter((one) => one.stayed && one.answers.some(wasDealt));
  const isShared = (place: number) => players.filter((one) => one.place === place).length > 1;
  const people = present.map((player) => {
    const { name, place, score, team } = player;
    const isPlaced = finished && score > 0 && place > 0 && place <= PODIUM;
    return {
      name,
      place: isPlaced ? place : null,
      isJoint: isPlaced && (isShared(place) || (place === 1 && !champion)),
      champion: isPlaced && place === 1 && name === champion,
      team: team !== null && winners.includes(team) ? team : null,
      merit: player.feat ?? { kind: "part" as const, value: 0 },
      reached: player.reached,
      className: player.class_name,
    };
  });
  // On the wall a team can win with nobody seated in it.
  const teams = winners
    .filter((team) => !people.some((one) => one.team === team))
    .map((team) => ({
      name: null,
      place: null,
      isJoint: false,
      champion: false,
      team,
      merit: null,
    }));
  return [...teams, ...people];
}
