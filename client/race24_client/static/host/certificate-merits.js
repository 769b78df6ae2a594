// Who gets a certificate for a match.

const PODIUM = 3;

/** @param {ReportedAttempt} attempt */
const wasDealt = ({ outcome }) => outcome !== "absent" && outcome !== "skipped";

/** By place. Nobody has won a match that is not over.
 * @param {MatchReport} report @returns {Certificate[]} */
export function certificatesOf(report) {
  const { finished, champion, players, winning_teams: winners } = report;
  const present = players.filter((one) => !one.removed && one.answers.some(wasDealt));
  const people = present.map((player) => {
    const { name, place, score, team } = player;
    const isPlaced = finished && score > 0 && place > 0 && place <= PODIUM;
    return {
      name,
      place: isPlaced ? place : null,
      champion: isPlaced && place === 1 && name === champion,
      team: team !== null && winners.includes(team) ? team : null,
      merit: player.feat ?? { kind: /** @type {const} */ ("part"), value: 0 },
    };
  });
  // On the wall a team can win with nobody seated in it.
  const teams = winners
    .filter((team) => !people.some((one) => one.team === team))
    .map((team) => ({ name: null, place: null, champion: false, team, merit: null }));
  return [...teams, ...people];
}
