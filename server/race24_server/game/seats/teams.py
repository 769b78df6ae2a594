"""Who is in which team, and what a team scores."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import gcd, lcm
from typing import NamedTuple

from msgspec import Struct

from ..commands import Team
from ..events import Event
from ..events.seats import TeamsSet
from ..refusal import Refusal
from ..state import Match, Ms, Room, Round, SeatId, number_of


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
    sizes = Counter(player.team for player in room.everybody_here.values())
    return [TeamsSet({seat: min(range(room.settings.teams), key=sizes.__getitem__)})]


def deal_afresh(room: Room, teams: int) -> list[Event]:
    """Share out the players among new teams. Those who are away get theirs when they come back.

    Whoever picked one of as many teams before is in it again.
    """
    picks: dict[SeatId, int | None] = {
        seat.id: seat.last_pick[1]
        for seat in room.seats.values()
        if seat.last_pick and seat.last_pick[0] == teams
    }
    dealt = _deal(room, teams, picks) if teams else {}
    events: list[Event] = [TeamsSet({seat: dealt.get(seat) for seat in room.seats})]
    return [*events, TeamsSet(picks, picked=True)] if picks else events


def _deal(room: Room, teams: int, picks: Mapping[SeatId, int | None]) -> dict[SeatId, int | None]:
    """Deal the rest round the teams. Those who have their turn together are spread evenly too."""

    def device_of(seat: SeatId) -> tuple[SeatId, ...]:
        return room.tablets[seat].seats if seat in room.tablets else (seat,)

    def turn_of(seat: SeatId) -> _Turn:
        return _Turn(len(device_of(seat)), device_of(seat).index(seat))

    def device_by_device(seat: SeatId) -> tuple[int, ...]:
        return len(device_of(seat)), number_of(device_of(seat)[0]), turn_of(seat).position

    here = sorted(room.everybody_here, key=device_by_device)
    dealt = {seat: picks[seat] for seat in here if seat in picks}
    turns: defaultdict[int | None, Counter[_Turn]] = defaultdict(Counter)
    for seat, team in dealt.items():
        turns[team][turn_of(seat)] += 1
    for seat in here:
        if seat not in dealt:
            turn = turn_of(seat)
            loads = ((turns[one].total(), turn.company(turns[one]), one) for one in range(teams))
            *_, team = min(loads)
            dealt[seat] = team
            turns[team][turn] += 1
    return dealt


class _Turn(NamedTuple):
    """A player's place in the order in which a device goes round."""

    sharers: int
    position: int

    def company(self, others: Mapping["_Turn", int]) -> float:
        """How many of these others play a hand together with this player, on average."""
        return sum(
            count / lcm(self.sharers, other.sharers)
            for other, count in others.items()
            if (self.position - other.position) % gcd(self.sharers, other.sharers) == 0
        )


def even_out(room: Room) -> list[Event]:
    """Even out the teams with as few moves as possible, moving nobody whose team was picked.

    With shared devices they are dealt again, so that each turn has players of every team.
    """
    teams = range(room.settings.teams)
    here = sorted(room.everybody_here.values(), key=lambda seat: -number_of(seat.id))
    if teams and any(seat.id in room.tablets for seat in here):
        picks = {seat.id: seat.team for seat in here if seat.picked}
        dealt = _deal(room, len(teams), picks)
        return [TeamsSet({seat: team for seat, team in dealt.items() if seat not in picks})]
    sizes = Counter(seat.team for seat in here)
    moves: dict[SeatId, int | None] = {}
    while teams:
        smallest = min(teams, key=sizes.__getitem__)
        movable = (seat for seat in here if not seat.picked)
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
        if round_.has_seen(seat):
            members[tally.team] += 1
            earned[tally.team] += points.get(seat, 0)
    return tuple(earned[team] / (members[team] or 1) for team in range(len(match.team_scores)))


def standings(match: Match) -> list[TeamScore]:
    """The teams, best first. Scores are compared as they are shown, to two decimals."""
    players = [tally for tally in match.tallies.values() if not tally.removed]
    sizes = Counter(tally.team for tally in players)
    earned = list(match.team_scores)
    if match.sprint:
        earned = _in_a_sprint(match)
    scores = {team: round(score, 2) for team, score in enumerate(earned)}
    rivals = {team: score for team, score in scores.items() if sizes[team] or match.has_awards}
    best_first = sorted(scores, key=lambda team: (team not in rivals, -scores[team]))
    return [TeamScore(team, scores[team], sizes[team], _place(team, rivals)) for team in best_first]


def _in_a_sprint(match: Match) -> list[float]:
    """Each team's points for each device, as pupils who share one have to share its time."""
    players = {seat: tally for seat, tally in match.tallies.items() if not tally.removed}
    time_shares = {}
    for tablet in match.tablets:
        sharers = players.keys() & tablet
        time_shares.update({seat: 1 / len(sharers) for seat in sharers})
    points = [0] * len(match.team_scores)
    devices = [0.0] * len(match.team_scores)
    for seat, tally in players.items():
        if tally.team is not None:
            points[tally.team] += tally.score
            devices[tally.team] += time_shares.get(seat, 1)
    return [earned / (count or 1) for earned, count in zip(points, devices, strict=True)]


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
