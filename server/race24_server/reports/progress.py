"""A class, and one pupil, week by week."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta, tzinfo
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import NamedTuple, get_args

from msgspec.structs import replace

from race24_solver import Grade, Tactic

from ..game.attempts import Attempt
from ..game.levelling import pace
from ..game.settings import topic_of
from ..game.state import Ms, Pace, SeatId
from ..protocol import bodies
from . import needs, trends
from .played import counts_of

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
    first_day: date | None


def of_class(term: Term) -> bodies.ClassProgress:
    histories = _histories(term)
    weeks = sorted({week for history in histories.values() for week in history.weeks})
    gains = {seat: trends.gain(list(history.weeks.values())) for seat, history in histories.items()}
    trend = trends.trends({seat: gain for seat, gain in gains.items() if gain})
    trend.update(dict.fromkeys(_away(histories), "away"))
    groups = [group for history in histories.values() for group in history.strata]
    return bodies.ClassProgress(
        room=term.room,
        title=term.title,
        weeks=[week.isoformat() for week in weeks],
        pupils=[_pupil(term, seat, histories[seat], weeks, trend.get(seat)) for seat in term.names],
        needs=needs.needs(groups),
    )


def _away(histories: Mapping[SeatId, _History]) -> list[SeatId]:
    """Find who has not played since the last two weeks in which the class did.

    In a holiday a few keen pupils play, so the class has played only if half of it has.
    """
    players = Counter(week for history in histories.values() for week in history.weeks)
    class_size = sum(bool(history.weeks) for history in histories.values())
    school_weeks = sorted(week for week, count in players.items() if 2 * count >= class_size)
    if len(school_weeks) <= _AWAY_WEEKS:
        return []
    since = school_weeks[-_AWAY_WEEKS]
    return [seat for seat, one in histories.items() if max(one.weeks, default=date.min) < since]


def of_pupil(term: Term, seat: SeatId, *, for_host: bool) -> bodies.PupilPage:
    """Report on one pupil. The page holds nothing of anybody else, and so no comparison."""
    history = _histories(term)[seat]
    gain = trends.gain(list(history.weeks.values()))
    is_improving = gain and trends.trends({seat: gain})[seat] == "improving"
    pupil = _pupil(term, seat, history, list(history.weeks), "improving" if is_improving else None)
    if not for_host:
        for need in pupil.needs:
            need.example.solution = None  # The hand may be in a set that is still open.
    weeks = [week.isoformat() for week in history.weeks]
    first_day = history.first_day if term.since == date.min else term.since
    since = first_day.isoformat() if first_day else None
    return bodies.PupilPage(term.room, term.title, weeks, pupil, since, _tactics(history))


def _tactics(history: _History) -> dict[Tactic, bodies.TacticCount]:
    counts = {tactic: bodies.TacticCount() for tactic in get_args(Tactic)}
    for one in chain.from_iterable(history.weeks.values()):
        if one.used:
            counts[one.used].used += 1
        if one.is_missed and (plainest := needs.tactic_of(one)):
            counts[plainest].missed += 1
    return counts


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
    counts = counts_of(attempts)
    is_settled = estimate and estimate.variance <= pace.SETTLED
    return bodies.Tally(
        played=counts.played,
        solved=counts.solved,
        helped=counts.helped,
        median_ms=counts.median_ms,
        pace_ms=pace.typical_ms(estimate) if estimate and is_settled else None,
        beaten=counts.beaten,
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
    informative = (
        one
        for one in diary
        if one.is_decided or one.outcome == "beaten" or one.unaided_ms is not None
    )
    return _timed_in_one_topic(sorted(informative, key=attrgetter("at")))


def _timed_in_one_topic(attempts: list[Attempt]) -> list[Attempt]:
    """Only classic hands tell of pace, or for a pupil who has had none, their most played deck."""
    topics = Counter(topic_of(one.rules.deck) for one in attempts)
    if len(topics) < 2:
        return attempts
    timed = "" if "" in topics else topics.most_common(1)[0][0]
    return [
        one if topic_of(one.rules.deck) == timed else replace(one, unaided_ms=None)
        for one in attempts
    ]


def _history(attempts: Iterable[tuple[date, Attempt]], since: date) -> _History:
    """Sort attempts into weeks, and learn the paces again, as the room keeps only the latest."""
    weeks: dict[date, list[Attempt]] = {}
    paces: dict[date, Pace] = {}
    estimate: Pace | None = None
    predicted = []
    first_day = None
    for day, one in attempts:
        before = estimate
        estimate = _learned(estimate, one)
        if day < since:
            continue
        first_day = first_day or day
        monday = day - timedelta(day.weekday())
        weeks.setdefault(monday, []).append(one)
        if estimate:
            paces[monday] = estimate
            predicted.append((one, (before or estimate).mean + one.draw.difficulty))
    return _History(weeks, paces, needs.strata(predicted), first_day)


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
