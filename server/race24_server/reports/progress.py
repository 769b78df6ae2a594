"""A class, and one pupil, week by week."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta, tzinfo
from functools import cache
from operator import attrgetter
from statistics import median
from typing import NamedTuple, get_args

from race24_solver import Grade

from ..game.attempts import Attempt
from ..game.levelling import pace
from ..game.state import Ms, Pace, SeatId
from ..protocol import bodies
from . import needs, trends

_AWAY_WEEKS = 2
_A_REAL_TRY: Ms = 20_000  # An unsolved hand that was shorter is no first guess at a pace.
_QUARTER_HOUR = 900_000  # Every time zone's days begin on one.


class Term(NamedTuple):
    room: str
    title: str | None
    names: Mapping[SeatId, str]  # of the pupils to report on
    diaries: Mapping[SeatId, Sequence[Attempt]]
    zone: tzinfo
    since: date = date.min


class _History(NamedTuple):
    """One pupil's hands."""

    weeks: dict[date, list[Attempt]]
    paces: dict[date, Pace]  # at the end of each week
    strata: needs.Strata


def of_class(term: Term) -> bodies.ClassProgress:
    histories = _histories(term)
    weeks = sorted({week for history in histories.values() for week in history.weeks})
    gains = {seat: trends.gain(list(history.weeks.values())) for seat, history in histories.items()}
    trend = trends.trends({seat: gain for seat, gain in gains.items() if gain})
    for seat, history in histories.items():
        if len(weeks) > _AWAY_WEEKS and history.weeks.keys().isdisjoint(weeks[-_AWAY_WEEKS:]):
            trend[seat] = "away"
    groups = [group for history in histories.values() for group in history.strata]
    return bodies.ClassProgress(
        room=term.room,
        title=term.title,
        weeks=[week.isoformat() for week in weeks],
        pupils=[_pupil(term, seat, histories[seat], weeks, trend.get(seat)) for seat in term.names],
        needs=needs.needs(groups),
    )


def of_pupil(term: Term, seat: SeatId, *, for_host: bool) -> bodies.PupilPage:
    """Report on one pupil. The page holds nothing of anybody else, and so no comparison."""
    history = _histories(term)[seat]
    gain = trends.gain(list(history.weeks.values()))
    is_improving = gain and trends.trends({seat: gain})[seat] == "improving"
    pupil = _pupil(term, seat, history, list(history.weeks), "improving" if is_improving else None)
    if not for_host:
        for need in pupil.needs:
            need.example.solution = None  # The hand may be in a set that is still open.
    return bodies.PupilPage(term.room, term.title, [w.isoformat() for w in history.weeks], pupil)


def _pupil(
    term: Term, seat: SeatId, history: _History, weeks: list[date], trend: bodies.Trend | None
) -> bodies.PupilProgress:
    attempts = [one for week in history.weeks.values() for one in week]
    by_grade = {grade: [t for t in attempts if t.draw.grade == grade] for grade in get_args(Grade)}
    return bodies.PupilProgress(
        id=seat,
        name=term.names[seat],
        trend=trend,
        total=_tally(attempts, next(reversed(history.paces.values()), None)),
        weeks=[_tally(history.weeks.get(week, ()), history.paces.get(week)) for week in weeks],
        grades={grade: _tally(own, None) for grade, own in by_grade.items()},
        needs=needs.needs(history.strata),
    )


def _tally(attempts: Sequence[Attempt], estimate: Pace | None) -> bodies.Tally:
    outcomes = Counter(one.outcome for one in attempts)
    times = [
        one.unaided_ms for one in attempts if one.outcome == "solved" and one.unaided_ms is not None
    ]
    is_settled = estimate and estimate.variance <= pace.SETTLED
    return bodies.Tally(
        played=sum(one.is_decided for one in attempts),
        solved=outcomes["solved"],
        helped=outcomes["helped"],
        median_ms=round(median(times)) if times else None,
        pace_ms=pace.typical_ms(estimate) if estimate and is_settled else None,
    )


def _histories(term: Term) -> dict[SeatId, _History]:
    @cache
    def day_of(quarter: int) -> date:
        return datetime.fromtimestamp(quarter * _QUARTER_HOUR / 1000, term.zone).date()

    in_order = {seat: _informative(term.diaries.get(seat, ())) for seat in term.names}
    return {
        seat: _history(((day_of(one.at // _QUARTER_HOUR), one) for one in attempts), term.since)
        for seat, attempts in in_order.items()
    }


def _informative(diary: Iterable[Attempt]) -> list[Attempt]:
    """Return the attempts that say something of the pupil's accuracy or pace, oldest first."""
    informative = (one for one in diary if one.is_decided or one.unaided_ms is not None)
    return sorted(informative, key=attrgetter("at"))


def _history(attempts: Iterable[tuple[date, Attempt]], since: date) -> _History:
    """Sort attempts into weeks, and learn the paces again, as the room keeps only the latest."""
    weeks: dict[date, list[Attempt]] = {}
    paces: dict[date, Pace] = {}
    estimate: Pace | None = None
    predicted = []
    for day, one in attempts:
        before = estimate
        estimate = _learned(estimate, one)
        if day < since:
            continue
        monday = day - timedelta(day.weekday())
        weeks.setdefault(monday, []).append(one)
        if estimate:
            paces[monday] = estimate
            predicted.append((one, (before or estimate).mean + one.draw.difficulty))
    return _History(weeks, paces, needs.strata(predicted))


def _learned(estimate: Pace | None, one: Attempt) -> Pace | None:
    """Return the estimate of pace after one more attempt."""
    if one.unaided_ms is None:
        return estimate
    can_begin_estimate = one.outcome == "solved" or one.unaided_ms >= _A_REAL_TRY
    if estimate is None and not can_begin_estimate:
        return None
    seen = pace.implied_mean(one.unaided_ms, one.draw.difficulty)
    before = estimate or Pace(seen, pace.NEWCOMER_VARIANCE)
    return pace.learn(before, seen, solved=one.outcome == "solved") or before
