"""What happens by itself: rounds close, hands are dealt, matches finish.

Every moment here follows from the room alone, so each server works out the same one.
"""

from . import scoring, tables, teams
from .event import Event
from .match_events import Closed, Dealt, Finished, Retimed
from .room import Match, Ms, Room, Round, SeatId

CREDIT_CAP = 250
"""The most network delay that is forgiven."""

RELAY = 50
"""Allowed for news to pass from one server to another through the store."""

GRACE = 10_000
"""How long a seat that has dropped is waited for."""

HURRY = 15_000
"""The most that remains once four in five have finished."""


def tick(room: Room, now: Ms, hold_until: Ms = 0) -> list[Event]:
    """The events that are due. Apply them and ask again, until there are none.

    No round closes before `hold_until`, which gives other servers time to store their answers.
    """
    match, round_ = room.running, room.round
    if match is None or room.paused_at is not None:
        return []
    if round_ is None:
        return _move_on(room, match, now) if _is_due(_moves_on_at(room, match), now) else []
    if _is_due(_closes_at(room, round_, now, hold_until), now):
        return [close(match, round_, now)]
    if round_.deadline and _is_due(_hurries_at(room, round_), now):
        return [Retimed(round_.started_at, min(round_.deadline, now + HURRY), hurried=True)]
    return []


def next_tick(room: Room, now: Ms, hold_until: Ms = 0) -> Ms | None:
    """When to call `tick` again, if nothing else happens first."""
    match, round_ = room.running, room.round
    if match is None or room.paused_at is not None:
        return None
    if round_ is None:
        return _moves_on_at(room, match)
    return _earliest(_closes_at(room, round_, now, hold_until), _hurries_at(room, round_))


def _is_due(moment: Ms | None, now: Ms) -> bool:
    return moment is not None and moment <= now


def _earliest(one: Ms | None, other: Ms | None) -> Ms | None:
    return other if one is None else one if other is None else min(one, other)


def _closes_at(room: Room, round_: Round, now: Ms, hold_until: Ms) -> Ms | None:
    moment = round_.deadline
    if room.settings.mode == "first" and round_.answers:
        best = min(answer.ms for answer in round_.answers.values())
        moment = _earliest(moment, round_.started_at + best)
    # Who is still racing, and how far away, matters only once the moment has come.
    if moment is not None and moment <= now and (round_.racing or round_.absent):
        moment = max(moment + _longest_journey(room, round_), hold_until)
    if room.present and not round_.racing:
        moment = _earliest(moment, _grace_ends_at(round_))
    return moment


def _longest_journey(room: Room, round_: Round) -> Ms:
    """How much later an answer may reach the log and still count as sent by now."""
    relay = RELAY if room.spans_servers else 0
    if not room.settings.fair:
        return relay
    longest = 0
    for credit, seats in room.by_credit.items():
        if not seats.isdisjoint(round_.racing):
            longest = max(longest, CREDIT_CAP if credit is None else credit)
    return relay + longest


def _grace_ends_at(round_: Round) -> Ms:
    return max(round_.absent.values()) + GRACE if round_.absent else round_.opens_at


def _hurries_at(room: Room, round_: Round) -> Ms | None:
    done = round_.done
    if round_.hurried or room.settings.mode not in ("everyone", "tables"):
        return None
    if not (done and room.present) or done < 4 * len(round_.racing):
        return None
    if done < 4 * (len(round_.racing) + len(round_.absent)):
        return _grace_ends_at(round_)
    return round_.opens_at


def close(match: Match, round_: Round, now: Ms) -> Closed:
    points = scoring.points(match, round_)
    reveal = match.settings.reveal_seconds
    return Closed(
        points=tuple(points.items()),
        next_at=None if reveal is None else now + in_ms(reveal),
        last=round_.number == match.settings.rounds or _is_due(match.ends_at, now),
        team_points=teams.shares(match, round_, points),
    )


def _moves_on_at(room: Room, match: Match) -> Ms | None:
    if not (match.deck or match.last):
        return None  # more hands are being drawn
    waits_for_host = match.next_at is None and match.settings.mode != "solo"
    if not waits_for_host and room.present and room.present.keys() <= match.ready:
        return match.started_at
    return match.next_at


def _move_on(room: Room, match: Match, now: Ms) -> list[Event]:
    if match.last or _is_due(match.ends_at, now):
        return [Finished(scoring.champion(room, match))]
    settings = match.settings
    lead = RELAY if room.spans_servers else 0
    opens_at = now + max(in_ms(settings.countdown_seconds), lead)
    deadline = None if settings.mode == "solo" else opens_at + in_ms(settings.round_seconds)
    awaited = _just_dropped(room, match, now)
    dealt = Dealt(opens_at, deadline, awaited)
    if settings.mode == "tables" and (room.present or awaited):
        return [*tables.for_next_hand(match, [*room.present, *awaited]), dealt]
    return [dealt]


def _just_dropped(room: Room, match: Match, now: Ms) -> tuple[SeatId, ...]:
    if match.tallies.keys() <= room.present.keys():
        return ()
    away = (room.seats.get(seat) for seat in match.tallies if seat not in room.present)
    return tuple(seat.id for seat in away if seat and now < seat.away_since + GRACE)


def in_ms(seconds: float) -> Ms:
    return round(seconds * 1000)
