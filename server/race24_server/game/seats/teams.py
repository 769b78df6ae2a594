"""Who is in which team, and what a team scores."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from ..commands import Team
from ..events import Event
from ..events.seats import TeamsSet
from ..refusal import Refusal
from ..state import Match, Ms, Room, Round, SeatId


class TeamScore(Struct):
    """One team's line in the standings of a match."""

    team: int
    """The team's number, from 0."""
    score: float
    """The team's points per member, so that size gives no edge, plus any that the host awarded."""
    members: int
    """How many of the match's players are in the team."""
    place: int | None
    """The team's place, from 1. An empty team has `null`, unless the host has awarded points."""


def pick(room: Room, command: Team, by: SeatId, now: Ms) -> list[Event]:
    """Put a player in a team. Players may choose their own if the settings allow it."""
    seat = room.seats.get(command.seat or by)
    if by != room.host and not (room.settings.pick_teams and seat and seat.id == by):
        raise Refusal("not_host", "Only the host can choose that team.")
    if not (seat and seat.plays):
        raise Refusal("no_such_seat", "No player has that seat.")
    if room.running:
        raise Refusal("wrong_phase", "Teams change only between matches.")
    if not 0 <= command.team < room.settings.teams:
        raise Refusal("bad_message", f"This room has no team {command.team}.")
    return [TeamsSet({seat.id: command.team}, picked=True)]


def for_newcomer(room: Room, seat: SeatId) -> list[Event]:
    """Put a player who has no team in the smallest one."""
    has_team = seat in room.seats and room.seats[seat].team is not None
    if has_team or not room.settings.teams:
        return []
    sizes = Counter(player.team for player in room.players.values())
    return [TeamsSet({seat: min(range(room.settings.teams), key=sizes.__getitem__)})]


def deal_afresh(room: Room, teams: int) -> TeamsSet:
    """Share out the players among new teams. Those who are away get theirs when they come back."""
    dealt = {seat: turn % teams for turn, seat in enumerate(room.players)} if teams else {}
    return TeamsSet({seat: dealt.get(seat) for seat in room.seats})


def even_out(room: Room) -> list[Event]:
    """Even out the teams with as few moves as possible, moving nobody whose team was picked."""
    teams = range(room.settings.teams)
    sizes = Counter(seat.team for seat in room.players.values())
    moves: dict[SeatId, int | None] = {}
    while teams:
        smallest = min(teams, key=sizes.__getitem__)
        movable = (seat for seat in reversed(room.players.values()) if not seat.picked)
        mover = max(
            (seat for seat in movable if seat.id not in moves),
            key=lambda seat: sizes[seat.team],
            default=None,
        )
        if mover is None or sizes[mover.team] <= sizes[smallest] + 1:
            break
        sizes[mover.team] -= 1
        sizes[smallest] += 1
        moves[mover.id] = smallest
    return [TeamsSet(moves)] if moves else []


def shares(match: Match, round_: Round, points: Mapping[SeatId, int]) -> tuple[float, ...]:
    """Each team's points for each member who was in the round, so that size gives no edge."""
    if not match.team_scores:
        return ()
    members: Counter[int | None] = Counter()
    earned: Counter[int | None] = Counter()
    for seat, tally in match.tallies.items():
        if round_.was_dealt_to(seat):
            members[tally.team] += 1
            earned[tally.team] += points.get(seat, 0)
    return tuple(earned[team] / (members[team] or 1) for team in range(len(match.team_scores)))


def standings(match: Match) -> list[TeamScore]:
    """The teams, best first. Scores are compared as they are shown, to two decimals."""
    players = [tally for tally in match.tallies.values() if not tally.removed]
    sizes = Counter(tally.team for tally in players)
    earned = list(match.team_scores)
    if match.sprint:  # A sprint has no rounds, so a team scores its members' mean.
        for tally in players:
            if tally.team is not None:
                earned[tally.team] += tally.score / sizes[tally.team]
    scores = {team: round(score, 2) for team, score in enumerate(earned)}
    rivals = {team: score for team, score in scores.items() if sizes[team] or match.has_awards}
    best_first = sorted(scores, key=lambda team: (team not in rivals, -scores[team]))
    return [TeamScore(team, scores[team], sizes[team], _place(team, rivals)) for team in best_first]


def _place(team: int, rivals: Mapping[int, float]) -> int | None:
    if team not in rivals:
        return None
    return 1 + sum(score > rivals[team] for score in rivals.values())


def winners(ranked: list[TeamScore]) -> list[int]:
    """The winning teams, of which a draw has several.

    A winner needs an opponent and some points.
    """
    if sum(team.place is not None for team in ranked) < 2:
        return []
    return [team.team for team in ranked if team.place == 1 and team.score]
