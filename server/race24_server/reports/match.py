"""One match: every player by every hand."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping

from ..game.attempts import Attempt
from ..game.matches import divisions
from ..game.matches.finishing import best_seat
from ..game.modes import mode_of
from ..game.seats import teams
from ..game.state import Match, Round, SeatId, Turn, is_bot
from ..protocol.bodies import Feat, HandReport, MatchReport, PlayerReport, ReportedAttempt
from . import feats
from .lesson_need import lesson_need
from .played import Column, columns_of, counts_of, hands_in, hardest

_NOT_DEALT = ReportedAttempt("absent", None, 0, None, 0, None)
_HARDEST_SHOWN = 3


def report(
    code: str,
    match: Match,
    played: Iterable[Round | Turn],
    names: Mapping[SeatId, str],
    removed: Container[SeatId] = (),
    merged: Mapping[SeatId, SeatId] = {},
    classes: Mapping[SeatId, str] = {},
) -> MatchReport:
    """Report on a match. With divisions, `played` is read once for each.

    `names` includes those who have been `removed`. Anybody removed before the end is placed last.
    A pupil who played under two names has one row, with the better result.
    """
    first, *others = (
        _of_division(code, one, hands_in(played, division), names, removed, merged)
        for division, one in enumerate(divisions.split(mode_of(match.settings), match))
    )
    first.other_divisions = others
    for one in (first, *others):
        for player in one.players:
            player.class_name = classes.get(player.id, "")
    return first


def _of_division(
    code: str,
    match: Match,
    played: Iterable[Round | Turn],
    names: Mapping[SeatId, str],
    removed: Container[SeatId],
    merged: Mapping[SeatId, SeatId],
) -> MatchReport:
    mode = mode_of(match.settings)
    twins = _twins(match, merged)
    columns = columns_of(match, played, twins)
    places = mode.places(match)
    team_scores = teams.standings(match)
    last_place = max(len(places), *places.values(), 0) + 1
    places |= {seat: last_place for seat in match.tallies if seat not in places}
    places = {
        seat: place
        for seat, place in places.items()
        if seat in names and not (is_bot(seat) or seat in twins)
    }
    players = [_player(match, seat, names[seat], place, columns) for seat, place in places.items()]
    present = {seat: place for seat, place in places.items() if not match.tallies[seat].removed}
    praise = feats.for_certificates(present, feats.feats_in(match, columns))
    reached = mode.reached(match, mode.survey(match))
    for player in players:
        player.reached = reached.get(player.id)
        player.stayed = player.id in present
        if feat := praise.get(player.id):
            player.feat = Feat(feat.kind, feat.value, feat.cards)
    if not mode.traits.first_wins:  # where a miss may only mean that somebody else was faster
        _flag_who_may_need_help(players)
    if match.sprint:
        _flag_who_was_stuck(players, columns, match)
    for player in players:
        player.id = merged.get(player.id, player.id)
        player.removed = player.id in removed
    return MatchReport(
        room=code,
        match=match.number,
        mode=match.settings.mode,
        own_pace=mode.traits.own_pace,
        target=match.settings.target,
        started_at=match.started_at,
        finished=match.finished,
        champion=names.get(match.champion or ""),
        teams=team_scores,
        winning_teams=teams.winners(team_scores) if match.finished else [],
        hands=[_hand(match, index + 1, column, places) for index, column in enumerate(columns)],
        hardest=[index + 1 for index in hardest(match, columns)[:_HARDEST_SHOWN]],
        players=players,
        has_stages=match.settings.stages,
        division=match.settings.division_name,
        team_names=match.settings.team_names or (),
        need=lesson_need(one for column in columns for one in column.attempts.values()),
    )


def _twins(match: Match, merged: Mapping[SeatId, SeatId]) -> dict[SeatId, SeatId]:
    """For each seat whose pupil did better in this match under another name, that other seat."""
    by_pupil = defaultdict(list)
    for seat in match.tallies:
        by_pupil[merged.get(seat, seat)].append(seat)
    twins = {}
    for seats in by_pupil.values():
        best = best_seat(match, seats)
        twins.update({seat: best for seat in seats if best and seat != best})
    return twins


def _attempts_of(seat: SeatId, columns: list[Column]) -> list[Attempt]:
    return [column.attempts[seat] for column in columns if seat in column.attempts]


def _player(
    match: Match, seat: SeatId, name: str, place: int, columns: list[Column]
) -> PlayerReport:
    counts = counts_of(_attempts_of(seat, columns))
    tally = match.tallies[seat]
    return PlayerReport(
        id=seat,
        name=name,
        team=tally.team,
        place=place,
        score=tally.score,
        played=counts.played,
        solved=counts.solved,
        helped=counts.helped,
        beaten=counts.beaten,
        accuracy=counts.solved / counts.played if counts.played else None,
        median_ms=counts.median_ms,
        answers=[_answer(seat, column) for column in columns],
    )


def _answer(seat: SeatId, column: Column) -> ReportedAttempt:
    one = column.attempts.get(seat)
    if one is None:
        return _NOT_DEALT
    expression = column.expressions.get(seat)
    return ReportedAttempt(one.outcome, one.ms, one.hints, expression, one.points, one.number)


def _hand(match: Match, number: int, column: Column, seats: Container[SeatId]) -> HandReport:
    draw = column.draw
    counts = counts_of(one for seat, one in column.attempts.items() if seat in seats)
    solution = draw.written(match.settings.rules)
    return HandReport(
        number=number,
        cards=draw.cards,
        grade=draw.grade,
        solution=solution,
        players=counts.played,
        solved=counts.solved,
        helped=counts.helped,
        median_ms=counts.median_ms,
        beaten=counts.beaten,
        class_outcome=column.class_outcome,
    )


def _flag_who_may_need_help(players: list[PlayerReport]) -> None:
    """Flag who solved under half of two or more hands alone, and did no better than the class."""
    class_accuracy = sum(p.solved for p in players) / (sum(p.played for p in players) or 1)
    for player in players:
        accuracy = player.accuracy or 0
        player.needs_help = player.played >= 2 and accuracy < 0.5 and accuracy <= class_accuracy


def _flag_who_was_stuck(players: list[PlayerReport], columns: list[Column], match: Match) -> None:
    """Flag who solved nothing in half of a sprint or more.

    Somebody who never passes has too few hands to be judged by the share that they solved.
    """
    if not any(player.solved for player in players):
        return
    for player in players:
        spent = sum(one.open_ms for one in _attempts_of(player.id, columns) if one.is_timed)
        had_time = spent >= match.settings.sprint_seconds * 1000 / 2
        if had_time and not player.solved:
            player.needs_help = True
