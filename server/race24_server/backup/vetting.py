"""Refusing a room that no race24 could have made. A file's checksum does not stop a forger.

A room that is merely inconsistent fails alone. These checks are against one that would take the
memory or the time of the whole server.
"""

import re
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from race24_solver import Card, Hand

from ..game import configuring, timing
from ..game.settings import Settings
from ..game.state import Draw, HandSet, Match, Ms, Room, Round, Tally, Turn
from ..log import codec
from .file import SavedRoom

_LARGEST_NUMBER = 2**53  # JavaScript's integers are exact only up to here.
_LONGEST_TEXT = 1000
_MOST_CONTESTS = 10_000
_MOST_HANDS_IN_A_CONTEST = 10_000
_MOST_SEEN_LETTERS = 20_000
_MOST_TEAMS = configuring.RANGES["teams"][1]
_MOST_TICKS = 20_000
_HIGHEST_CARD = 999
_SEAT_ID = re.compile(r"[a-z][0-9]{1,9}")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Implausible(Exception):
    """The message names the part at fault."""


def vet(saved: SavedRoom, now: Ms) -> None:
    """Raise `Implausible` if any part of the room is beyond what race24 makes."""
    room = saved.room
    _require(not room.deleted, "state")
    _require(max(room.matches_begun, room.sets_made) <= _MOST_CONTESTS, "number of games")
    _require(len(room.hands_seen) <= _MOST_SEEN_LETTERS, "list of hands")
    for seat_id, seat in room.seats.items():
        _require(seat_id == seat.id and bool(_SEAT_ID.fullmatch(seat_id)), "seats")
        _require(0 <= (seat.team or 0) < _MOST_TEAMS, "teams")
    _vet_all([msgspec.structs.replace(room, hands_seen="")])
    rounds = len(room.match.round_ids) if room.running and room.match else 0
    for name, data in saved.records.items():
        record = codec.decode_record(name, bytes(data))
        _require(name == codec.name_of(record), "history")
        if isinstance(record, Round | Turn):  # They are too many to go through in full.
            for draw in record.draws if isinstance(record, Round) else (record.draw,):
                _vet_draw(draw)
            _require(0 <= record.number <= _MOST_HANDS_IN_A_CONTEST, "history")
        else:
            _vet_all([record])
            if isinstance(record, Match):
                rounds += len(record.round_ids)
    _require(rounds <= len(saved.records) + _MOST_HANDS_IN_A_CONTEST, "history")
    _rehearse(codec.copy(room), now)


def _require(condition: bool, part: str) -> None:
    if not condition:
        raise Implausible(part)


def _vet_all(values: Iterable[Any]) -> None:
    """Check every number and text in these values, at any depth."""
    for value in values:
        if isinstance(value, int | float):
            _require(abs(value) <= _LARGEST_NUMBER, "numbers")
        elif isinstance(value, str):
            _require(len(value) <= _LONGEST_TEXT and not _CONTROL.search(value), "texts")
        elif isinstance(value, dict):
            _vet_all([*value, *value.values()])
        elif isinstance(value, Draw):
            _vet_draw(value)
        elif isinstance(value, Struct):
            _vet_all(msgspec.structs.astuple(value))
            _vet_counts(value)
        elif value is not None:
            _vet_all(value)


def _vet_counts(part: Struct) -> None:
    """Check the numbers that decide how long a list or a loop is."""
    match part:
        case Settings():
            _vet_settings(part)
        case Match():
            _require(0 <= part.played <= _MOST_HANDS_IN_A_CONTEST, "matches")
            _require(len(part.team_scores) <= _MOST_TEAMS, "teams")
            _require(len(part.voided) <= _MOST_HANDS_IN_A_CONTEST, "matches")
            _require(all(0 <= t <= _MOST_CONTESTS for t in part.tables.values()), "table numbers")
        case Tally():
            _require(0 <= (part.team or 0) < _MOST_TEAMS, "teams")
        case HandSet():
            _require(1 <= part.count <= configuring.MOST_ROUNDS, "sets")


def _vet_settings(settings: Settings) -> None:
    for name, (least, most) in configuring.RANGES.items():
        value = getattr(settings, name)
        _require(value is None or least <= value <= most, f"setting {name}")
    for name in ("mode", "time_zone", "example", "divisions"):
        value = getattr(settings, name)
        _require(value is None or configuring.is_allowed(name, value), f"setting {name}")
    _require(len(settings.hands or ()) <= configuring.MOST_ROUNDS, "setting hands")
    for hand in settings.hands or ():
        _require(len(hand) == settings.rules.cards and _is_hand(hand), "setting hands")
    _require(bool(settings.rules), "rules")  # Building the rules raises if they are invalid.


def _vet_draw(draw: Draw) -> None:
    is_short = len(draw.solution) < len(draw.cards)
    _require(_is_hand(draw.cards) and is_short and abs(draw.difficulty) < 100, "hands")


def _is_hand(cards: Hand) -> bool:
    fewest, most = configuring.RANGES["cards"]
    return fewest <= len(cards) <= most and all(map(_is_card, cards))


def _is_card(card: Card) -> bool:
    if isinstance(card, int):
        return 1 <= abs(card) <= _HIGHEST_CARD
    return configuring.is_as_on_the_wire(card)


def _rehearse(room: Room, now: Ms) -> None:
    """Do all that the room would do by itself on being opened, and check that this ends."""
    for _ in range(_MOST_TICKS):
        events = timing.tick(room, now)
        if not events:
            due = timing.next_tick(room, now)
            _require(due is None or due > now, "timers")
            return
        for event in events:
            event.apply(room)
    raise Implausible("timers")
