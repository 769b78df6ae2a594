"""When to send the paced parts, and how far along each player is. None of this is stored."""

from collections.abc import Callable, Mapping

import msgspec

from ..game.seats import bots
from ..game.state import Ms, Room, SeatId
from ..log.alarm import Alarm
from ..log.clock import Clock
from ..protocol.outgoing import encode
from .screens import Screens

_SOONEST = 20


def _pace_for_big_screens(players: int) -> Ms:
    """Return the time between updates of the host and the projector.

    It grows with the room, so that a rush costs the same for each player in any room.
    """
    return 400 + players * 5 // 2


def _pace_for_players(players: int) -> Ms:
    """Return the time between updates of the players.

    Friends follow each other's every merge. In a class that would be most of the traffic.
    """
    return min(players * 100, 3000)


class Progress(msgspec.Struct, tag=True):
    """The cards that one server's players have left, as told to the room's other servers."""

    round: int
    cards_left: dict[SeatId, int]


class Presence:
    def __init__(
        self, room: Room, clock: Clock, screens: Screens, publish: Callable[[bytes], None]
    ) -> None:
        self._room = room
        self._clock = clock
        self._screens = screens
        self._publish = publish
        self._round = 0
        self._cards_left: dict[SeatId, int] = {}
        self._unpublished: dict[SeatId, int] = {}
        self._next_at: Ms = 0
        self._next_for_players_at: Ms = 0
        self._is_due = self._room_changed = self._players_are_behind = False
        self._alarm = Alarm(clock, self._send)

    @property
    def is_at_rest(self) -> bool:
        """Whether everybody has been sent the paced parts as they are now."""
        return not (self._is_due or self._players_are_behind or self._moves_by_itself)

    @property
    def _moves_by_itself(self) -> bool:
        """Whether bots are at work, whose cards change with no event."""
        room = self._room
        return bool(room.round and room.round.plans and room.paused_at is None)

    def changed(self) -> None:
        """Note that the room has had an event, and send the paced parts soon."""
        self._room_changed = True
        if not self._is_due:
            self._send_soon()

    def _send_soon(self) -> None:
        self._is_due = True
        self._alarm.set(max(self._next_at, self._clock.now() + _SOONEST))

    def stop(self) -> None:
        self._alarm.cancel()
        self._is_due = True

    def progressed(self, round_id: int, seat: SeatId, cards_left: int) -> None:
        if self._note_round(round_id):
            self._cards_left[seat] = self._unpublished[seat] = cards_left

    def heard(self, news: Progress) -> None:
        if self._note_round(news.round):
            self._cards_left |= news.cards_left

    def _note_round(self, round_id: int) -> bool:
        """Note news of a round and plan a send. Return whether that round is the latest."""
        if round_id > self._round:
            self._round = round_id
            self._cards_left = {}
            self._unpublished = {}
        if not self._is_due:
            self._send_soon()
        return round_id == self._round

    def cards_left(self, now: Ms) -> Mapping[SeatId, int]:
        """Return the cards left to each seat that has made a merge in the open round."""
        room = self._room
        round_ = self._room.round
        if round_ is None:
            return {}
        people = self._cards_left if round_.id == self._round else {}
        if not (round_.plans and room.open_round(now)):
            return people
        cards = len(round_.draw.cards)
        elapsed = room.game_time(now) - round_.started_at
        plans = round_.plans.items()
        return people | {seat: bots.cards_left(plan, cards, elapsed) for seat, plan in plans}

    def _send(self) -> None:
        room = self._room
        now = self._clock.now()
        self._is_due = False
        self._next_at = now + _pace_for_big_screens(len(room.present))
        if self._unpublished and room.spans_servers:
            self._publish(encode(Progress(self._round, self._unpublished)))
        self._unpublished = {}

        names = ("crowd", "track", "roster") if self._room_changed else ("crowd", "track")
        self._room_changed = False
        self._players_are_behind = now < self._next_for_players_at
        self._screens.send_paced(names, to_players=not self._players_are_behind)
        if self._players_are_behind:
            self._alarm.set(self._next_for_players_at)
        else:
            self._next_for_players_at = now + _pace_for_players(len(room.present))
        if self._moves_by_itself:
            self._alarm.set(self._next_at)
