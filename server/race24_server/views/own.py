"""The parts that are about the viewer's own seat."""

from ..game.levelling import pace
from ..game.matches.hand_rules import runs_of_seat
from ..game.modes import mode_of
from ..game.rounds import buzzer
from ..game.sight import Sight, shown_name
from ..game.state import NO_HANDICAP, Match, Ms, Pace, Round, Run, Seat, SeatId
from ..protocol.view import Me, Mine, OwnFinish, OwnNight, OwnResult, OwnRun
from .rounds import closed_round
from .scene import SHOWN, Scene, streak

_NOTHING_DONE = Mine()


def me(scene: Scene, sight: Sight, seat_id: SeatId) -> Me | None:
    room = scene.room
    match = scene.room.match
    seat = room.seats.get(seat_id)
    if not (seat and seat.plays):
        return None
    part = Me(seat.name, 0, seat.team, sight.table, room.faces.get(seat_id))
    if not (match and sight.sees_outcome):
        return part
    part.score = room.score_of(seat_id)
    part.mode = mode_of(match.settings).own_part(room, match, sight, seat_id, scene.ranking.survey)
    round_ = room.round or room.closed
    if match.finished:
        part.finish = _finish(scene, sight, match, seat)
        part.night = _night(scene, sight, seat_id)
    elif round_ and seat_id in round_.handicaps:
        part.handicap = round_.handicaps[seat_id] / NO_HANDICAP
        if seat_id in round_.boosts:
            part.boost = round_.boosts[seat_id] / NO_HANDICAP
    return part


def _finish(scene: Scene, sight: Sight, match: Match, seat: Seat) -> OwnFinish | None:
    ranking = scene.ranking.within(sight)
    place = ranking.places.get(seat.id)
    if place is None:
        return None
    tally = match.tallies[seat.id]
    run = scene.room.run_of(seat.id)
    return OwnFinish(
        score=tally.score,
        place=place if sight.sees_ranking else None,
        solved=tally.solved,
        low=sight.sees_ranking and ranking.is_low(match, seat.id),
        team=tally.team,
        run=_run(run, sees_past=not seat.lacks_its_card) if run else None,
    )


def _run(run: Run, *, sees_past: bool) -> OwnRun:
    """Describe a run. Earlier scores, and the pace learned from them, need `sees_past`."""
    tried = len(run.turns)
    if run.last and run.last.is_unfinished:
        tried -= 1
    if not sees_past:
        return OwnRun(tried, run.best_ms, None, None, None, None, run.is_kept)
    last_score, best_score = run.scores_before or (None, None)
    before = _settled_ms(run.pace_before)
    after = _settled_ms(run.pace_after)
    return OwnRun(tried, run.best_ms, last_score, best_score, before, after, run.is_kept)


def _settled_ms(estimate: Pace | None) -> Ms | None:
    return pace.typical_ms(estimate) if estimate and estimate.variance <= pace.SETTLED else None


def _night(scene: Scene, sight: Sight, seat: SeatId) -> OwnNight | None:
    room = scene.room
    places = scene.ranking.night_places
    if not (room.night and seat in places):
        return None
    is_high = places[seat] <= max(SHOWN, len(places) // 2) or room.settings.all_places
    return OwnNight(
        room.night.points[seat], places[seat] if is_high and sight.sees_ranking else None
    )


def mine(scene: Scene, sight: Sight, seat: SeatId) -> Mine | None:
    room = scene.room
    match = scene.room.match
    if sight.has_own_hands:
        return _in_a_run(scene, seat)
    closed = closed_round(room, sight)
    round_ = room.round or closed
    if not (match and round_):
        return None
    part = Mine(
        hints_used=round_.hints.get(seat, 0),
        was_helped=seat in round_.hints,
        accepted=seat in round_.answers,
        sat_out=seat in round_.sat_out,
        lapsed=seat in round_.lapsed and not round_.is_void,
        ready=seat in match.ready,
        ways=len(round_.ways.get(seat, ())),
        result=_result(scene, sight, match, closed, seat) if closed else None,
    )
    if room.round and match.settings.buzzer and (seat in match.tables or not match.tables):
        _add_claim(part, match, room.round, seat)
        if part.is_taken and sight.sees_ranking:
            holder = buzzer.holder_at(match, room.round, buzzer.table_of(match, seat))
            part.taken_by = shown_name(room, holder or "")
    return None if part == _NOTHING_DONE else part


def _add_claim(part: Mine, match: Match, round_: Round, seat: SeatId) -> None:
    holder = buzzer.holder_at(match, round_, buzzer.table_of(match, seat))
    part.is_taken = holder not in (None, seat)
    if holder == seat:
        part.holds_until = round_.started_at + round_.holds[seat].until_ms
    if seat in round_.held_back:
        part.claims_from = round_.started_at + buzzer.HELD_BACK


def _result(
    scene: Scene, sight: Sight, match: Match, round_: Round, seat: SeatId
) -> OwnResult | None:
    place = scene.ranking.places.get(seat)
    if place is None:
        return None
    part = OwnResult()
    if sight.sees_ranking and mode_of(match.settings).ranks_by_points(match.settings):
        part.place = place
        part.low = scene.ranking.is_low(match, seat)
    if answer := round_.answers.get(seat):
        part.points = round_.points.get(seat, 0)
        part.ms = answer.shown_ms
        part.corrected_ms = max(round_.corrected_ms(seat), 0) if round_.handicaps else None
        part.streak = streak(match, seat)
    return part


def _in_a_run(scene: Scene, seat: SeatId) -> Mine | None:
    runs = runs_of_seat(scene.room, seat)
    run = runs.stored.runs.get(seat) if runs else None
    if run is None:
        return None
    part = Mine(hints_used=run.open.hints, was_helped=run.open.was_helped) if run.open else Mine()
    if turn := run.last:
        part.result = OwnResult(points=turn.points, ms=turn.ms if turn.merges else None)
    return part
