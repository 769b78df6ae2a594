"""What a match at tables shows: each division's stage, and where a player stands in it."""

from ...parts import (
    DivisionDraw,
    ModePart,
    Part,
    Programme,
    Reached,
    Scorer,
    Stage,
    StageName,
    Status,
)
from ...sight import Sight, all_or_none, front_half, named, prize_leaders, shown_name, stage
from ...state import Match, Room, SeatId
from . import planning, seating
from .standings import MEDALS, Standings
from .state import last_of_period, plan_of, state_of

_ON_A_PHONE = 5
_ON_THE_WALL = 40  # All who go on from the largest field fit.


class Competitor(Scorer):
    """A row of a division's standings. The score is of the last stage that they were in."""

    place: int
    status: Status
    """It is `in` until the stage is over. Then they go on, play off or go out."""


class Bracket(Part):
    """One division's stage."""

    name: str
    """It is empty in a room without divisions."""
    players: int
    semifinalists: int
    """How many are in the semi-finals, or will be. It is 0 if the division has none."""
    finalists: int
    """How many are in the final, or will be."""
    stage: StageName
    next_stage: StageName | None
    first: int
    """The number of the stage's first round."""
    last: int | None
    """That of its last, before any play-off. It is `null` if the clock will say."""
    is_over: bool
    """Whether the stage has had its hands."""
    rows: list[Competitor]
    """Those who would go on or win a medal, best first, with all who play a final or a play-off,
    or have scored in a semi-final. A player is sent up to five, and anybody else up to 40."""
    tied: int
    """How many have to play off."""
    went_by_time: bool
    """Whether a play-off has ended with its tie unsettled, so that time has decided."""
    chasers: list[Scorer]
    """The best of those who are out, by the points that they have scored since."""


class TablesField(ModePart):
    """The state of a `tables` match that everybody sees."""

    stage: Stage | None
    """The finalists and their points in the final. It is `null` unless a final has begun, and for
    somebody who follows several divisions."""
    top_table: list[str]
    """The names at the top table. It is empty when this viewer may not see them, and with
    `stages`."""
    is_last_heat: bool
    """Whether this heat is the last, so that the tables will not be drawn again."""
    is_play_off: bool
    """Whether the latest hand that was dealt is a play-off, in any division."""
    brackets: list[Bracket]
    """Your own division, or all of them for the host and watchers. It is empty in a match that is
    too short for a final."""


class TablesSeat(ModePart):
    """Your own state in a `tables` match."""

    mates: list[str]
    """The names of the others at your table. It is empty while the ranking is hidden."""
    reached: StageName
    """The last stage that you have been in."""
    status: Status
    points: int
    """Your points in that stage or, once you play for the prize, those that count for it."""
    behind: int | None
    """How many points you have fewer than the last who would go on. It is 0 if you would go on or
    are level, and `null` if no place is at stake or the ranking is hidden."""


def field(room: Room, match: Match, sight: Sight, divisions: list[Standings]) -> TablesField:
    state = state_of(match)
    has_final = plan_of(match).final > 0
    numbers = range(len(divisions)) if sight.division is None else [sight.division]
    own = divisions[sight.division or 0]
    if match.settings.stages:  # Its host has asked for a bracket, which names those who go on.
        sight = sight._replace(front_only=False)
    final = {}
    if own.stage == "final" and len(numbers) == 1:
        final = {seat: own.marks[seat].points for seat in own.still_in}
    # Before the final, a slow pupil may sit at the top table, and be the one without a tick.
    is_named = not (match.finished or match.settings.stages) and (final or not sight.front_only)
    return TablesField(
        stage=stage(room, sight, len(final), final) if final else None,
        top_table=all_or_none(room, sight, _names_at(room, match, 0) if is_named else []),
        is_last_heat=match.mode_state is not None and (state.period == "final" or not has_final),
        is_play_off=bool(state.ties),
        brackets=[_bracket(room, sight, divisions[n], n) for n in numbers if has_final],
    )


def _bracket(room: Room, sight: Sight, one: Standings, division: int) -> Bracket:
    match = one.match
    plan = plan_of(match)
    players = len(one.order)
    semifinalists = sum(seat in one.tallies for seat in one.state.semifinalists or ())
    if one.next_stage == "semis":
        semifinalists = len(one.qualifiers) if one.is_over else one.going_on
    finalists = len(one.still_in) if one.stage == "final" else planning.finalists(players)
    if one.next_stage == "final" and one.is_over:
        finalists = len(one.qualifiers)
    last = last_of_period(match) + (plan.semis if one.sits_out_semis else 0)
    is_by_the_clock = match.ends_at and one.state.period == "heats" and not one.state.ties
    most = _ON_THE_WALL if sight.division is None else _ON_A_PHONE
    chase = one.prize_points if sight.sees_ranking and not sight.front_only else {}
    return Bracket(
        name=match.settings.by_division[division].division_name,
        players=players,
        semifinalists=semifinalists,
        finalists=finalists,
        stage=one.stage,
        next_stage=one.next_stage,
        first=1 if one.stage == "heats" else one.state.first,
        last=None if is_by_the_clock else last,
        is_over=one.is_over,
        rows=[_row(room, one, seat) for seat in _discreetly(sight, one, _front_of(one))[:most]],
        tied=len(one.tied),
        went_by_time=one.went_by_time,
        chasers=[named(Scorer, room, seat, chase[seat]) for seat in prize_leaders(chase)],
    )


def _front_of(one: Standings) -> list[SeatId]:
    if one.match.finished:
        most = max(len(one.still_in) if one.stage == "final" else 0, MEDALS)
        return [seat for seat in one.order[:most] if one.tallies[seat].score]
    if one.stage == "final":
        front = one.order[: max(len(one.still_in), MEDALS)] if one.is_over else one.still_in
    elif one.stage == "semis" and not one.is_over:
        front = [seat for seat in one.still_in if one.marks[seat].points]
    else:
        best = one.order[:MEDALS] if one.is_last_stage else one.qualifiers or one.order[:1]
        is_announced = one.is_over and one.next_stage
        front = [seat for seat in best if is_announced or one.marks[seat].points]
    return list(dict.fromkeys([*front, *(seat for tie in one.ties for seat in tie)]))


def _row(room: Room, one: Standings, seat: SeatId) -> Competitor:
    """Those who have yet to play off share a place."""
    first_of_equals = next((tie[0] for tie in one.ties if seat in tie), seat)
    place = one.places[first_of_equals]
    return named(Competitor, room, seat, one.marks[seat].points, place, one.status(seat))


def _discreetly(sight: Sight, one: Standings, seats: list[SeatId]) -> list[SeatId]:
    """These seats, or none if the viewer may not be told of them all."""
    if not sight.sees_ranking:
        return []
    if not sight.front_only:
        return seats
    front = set(one.order[: front_half(one.order)])
    return seats if front.issuperset(seats) else []


def own(room: Room, match: Match, sight: Sight, seat: SeatId, one: Standings) -> TablesSeat:
    mates = []
    if sight.table is not None and sight.sees_ranking and not sight.front_only:
        mates = _names_at(room, match, sight.table, without=seat)
    mark = one.marks.get(seat)
    points = mark.points if mark else 0
    behind = None
    if one.is_in(seat) and one.next_stage and not one.is_over and sight.sees_ranking:
        is_full = len(one.qualifiers) == one.going_on > 0
        behind = max(one.marks[one.qualifiers[-1]].points - points, 0) if is_full else 0
    if not one.is_in(seat):
        points = one.prize_points.get(seat, 0)
    return TablesSeat(mates, one.reached(seat), one.status(seat), points, behind)


def _names_at(room: Room, match: Match, table: int, without: SeatId = "") -> list[str]:
    names = (shown_name(room, seat) for seat in match.members_of(table) if seat != without)
    return list(filter(None, names))


def reached(one: Standings, division: int) -> dict[SeatId, Reached]:
    best = max(one.prize_points.values(), default=None)
    solvers = [seat for seat in one.order if seat in one.play_off_ranks and one.is_last_stage]

    def play_off_place(seat: SeatId) -> int | None:
        equals = [other for other in solvers if one.merit(other)[:2] == one.merit(seat)[:2]]
        return equals.index(seat) + 1 if seat in equals else None

    return {
        seat: Reached(
            stage=one.reached(seat) if one.is_in(seat) or seat in one.state.out else None,
            points=mark.points,
            status=one.status(seat),
            division=division,
            play_off_place=play_off_place(seat),
            has_prize=one.match.finished and one.prize_points.get(seat, 0) == best,
        )
        for seat, mark in one.marks.items()
    }


def programme(room: Room) -> Programme:
    fields = seating.field_of(room)
    plan = planning.plan_for(room.settings, max(map(len, fields)))
    divisions = []
    first_table = 0
    for players, settings in zip(fields, room.settings.by_division, strict=True):
        tables = seating.first_tables(room, players)
        divisions.append(
            DivisionDraw(
                name=settings.division_name,
                players=len(players),
                semifinalists=planning.semifinalists(len(players)) if plan.semis else 0,
                finalists=planning.finalists(len(players)) if plan.final else 0,
                first_table=first_table,
                tables=tables,
            )
        )
        first_table += len(tables)
    minutes = planning.minutes_for(room.settings, plan)
    return Programme(plan.heats, plan.semis, plan.final, minutes, divisions)
