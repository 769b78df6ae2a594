"""How a match at tables moves on: from hand to hand, into a play-off, and to the next stage."""

from collections.abc import Mapping, Sequence
from copy import copy, deepcopy

from msgspec.structs import replace

from ...events import Event
from ...mode import Closing
from ...state import Match, Ms, Room, Round, SeatId
from . import planning, seating
from .drawing import Table
from .planning import HEAT_HANDS
from .standings import Standings, all_standings
from .state import (
    Change,
    Mark,
    Planned,
    PlayOffCalled,
    PlayOffJudged,
    PlayOffWaived,
    SeatsMoved,
    SpareTaken,
    StageBegun,
    last_of_period,
    plan_of,
    state_of,
)


def before_deal(room: Room, match: Match, players: Sequence[SeatId], now: Ms) -> list[Event]:
    events = _stage_and_tables(room, match, players, now)
    is_replay = room.closed is not None and room.closed.is_void
    is_extra = is_replay or any(isinstance(event, PlayOffCalled) for event in events)
    return [*events, SpareTaken()] if is_extra and match.own_hands else events


def _stage_and_tables(room: Room, match: Match, players: Sequence[SeatId], now: Ms) -> list[Event]:
    if not match.played and not match.voided:
        return [*_planned(room), *_moves(match, seating.opening(room, players), new_heat=True)]
    is_out_of_time = _is_final_due(match, now)
    if is_out_of_time or match.played >= last_of_period(match):
        change = _after_the_stage(match, players, ends_now=is_out_of_time)
        is_new = isinstance(change, StageBegun) or match.settings.buzzer
        draw = seating.afresh if is_new else seating.kept
        return [change, *_moves(match, draw(room, _tried(match, change), players))]
    if not players:
        return []
    if _is_heat_due(match):
        return _moves(match, seating.afresh(room, match, players), new_heat=True)
    return _moves(match, seating.kept(room, match, players))


def _planned(room: Room) -> list[Event]:
    if not room.settings.stages:
        return []
    return [Planned(planning.plan_for(room.settings, max(map(len, seating.field_of(room)))))]


def _moves(match: Match, tables: Sequence[Table], *, new_heat: bool = False) -> list[Event]:
    drawn = {seat: number for number, table in enumerate(tables) for seat in table}
    seats = match.tables | drawn
    moves = {seat: drawn.get(seat) for seat in seats if drawn.get(seat) != match.tables.get(seat)}
    return [SeatsMoved(moves, new_heat)] if moves or new_heat else []


def _tried(match: Match, *changes: Change) -> Match:
    """A copy of the match with these changes. It shares all but its mode's state."""
    draft = replace(match, mode_state=deepcopy(match.mode_state))
    for change in changes:
        change.change(draft)
    return draft


def _is_heat_due(match: Match) -> bool:
    """Whether the tables are drawn again. They are not for just one hand before the cut."""
    state = state_of(match)
    is_played_out = match.played + 1 - state.first >= HEAT_HANDS
    return state.period == "heats" and is_played_out and last_of_period(match) - match.played > 1


def _is_final_due(match: Match, now: Ms) -> bool:
    """In a match by minutes: whether only the time for three hands is left, at this pace."""
    minutes = match.settings.minutes
    is_in_heats = match.played and plan_of(match).final and state_of(match).period == "heats"
    if not (is_in_heats and match.ends_at and minutes):
        return False
    ms_left = match.ends_at - now
    return ms_left * match.played <= HEAT_HANDS * (minutes * 60_000 - ms_left)


def _after_the_stage(match: Match, players: Sequence[SeatId], *, ends_now: bool) -> Change:
    """Call a play-off while any division has a tie. Then begin the next stage."""
    ended = [one for one in all_standings(match, ends_now=ends_now) if one.is_over]
    if ties := tuple(tuple(tie) for one in ended for tie in one.ties):
        marks = {seat: mark for one in ended for seat, mark in one.marks.items()}
        fixed = state_of(match).out | state_of(match).frozen
        new_marks = {seat: mark for seat, mark in marks.items() if seat not in fixed}
        return PlayOffCalled(ties, new_marks, min(last_of_period(match), match.played))
    here = set(players)
    entrants: list[SeatId] = []
    out: dict[SeatId, Mark] = {}
    for one in ended:
        if going_on := one.with_reserves(here):
            entrants += going_on
            out |= _going_out(one, going_on)
    plan = plan_of(match)
    if plan.semis and state_of(match).period == "heats":
        return StageBegun("semis", plan.semis, tuple(entrants), out)
    return StageBegun("final", plan.final, tuple(entrants), out)


def _going_out(standings: Standings, going_on: Sequence[SeatId]) -> dict[SeatId, Mark]:
    return {
        seat: replace(mark, play_off=standings.play_off_ranks.get(seat, 0))
        for seat, mark in standings.marks.items()
        if standings.is_in(seat) and seat not in going_on
    }


def closing(match: Match, round_: Round, points: Mapping[SeatId, int]) -> Closing:
    """Judge a play-off's hand, and say whether another follows or the match waits for its host."""
    if round_.number < last_of_period(match) or not plan_of(match).final:
        return Closing()
    judged = _judged(match, round_, points)
    after = _tried(match, *judged)
    after.played += 1
    after.tallies = match.tallies | {seat: copy(match.tallies[seat]) for seat in points}
    for seat, earned in points.items():
        after.tallies[seat].add(earned, round_.corrected_ms(seat), after.played)
    divisions = all_standings(after)
    tied = [seat for one in divisions for seat in one.tied]
    if any(map(round_.has_seen, tied)):
        return Closing(judged, goes_on=True)
    if tied:
        judged.append(PlayOffWaived(round_.id))
    has_a_cut = any(one.is_over and one.qualifiers for one in divisions)
    return Closing(judged, holds=match.settings.stages and has_a_cut)


def _judged(match: Match, round_: Round, points: Mapping[SeatId, int]) -> list[Change]:
    """An unaided answer beats one with a hint. If an outage hid the order, the hand is no test."""
    tied = {seat for tie in state_of(match).ties for seat in tie}
    if not tied or len(round_.tied & tied) > 1:
        return []
    solvers = sorted((seat for seat in points if seat in tied), key=round_.hints.__contains__)
    return [PlayOffJudged(round_.id, tuple(solvers))]


def last_round(match: Match) -> int:
    """The number of the last round that is known to come."""
    state = state_of(match)
    plan = plan_of(match)
    to_come = {"heats": plan.semis + plan.final, "semis": plan.final, "final": 0}[state.period]
    return max(last_of_period(match), match.played + 1 if state.ties else 0) + to_come


def is_played_out(match: Match) -> bool:
    """Whether the final has had its hands, and no medal is tied."""
    if state_of(match).period != "final" or match.played < last_of_period(match):
        return False
    return not any(one.ties for one in all_standings(match))
