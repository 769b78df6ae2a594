"""Who is here and how far they are. None of it need last, so it is sent at an easy pace."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from heapq import nsmallest

import msgspec

from ..game.room import Ms, Room, SeatId
from . import rolls
from .alarm import Alarm
from .clock import Clock
from .peer import Guest, Message, Packet, encode
from .standings import SHOWN, Standings

_SOONEST = 20


def _pace_for_the_front(players: int) -> Ms:
    """For the host and the projector. A rush then costs each player the same in any room."""
    return 400 + players * 5 // 2


def _pace_for_all(players: int) -> Ms:
    """Friends follow each other's every merge. In a class that would be most of the traffic."""
    return min(players * 100, 3000)


class _Whisper(msgspec.Struct):
    round: int
    cards_left: dict[SeatId, int]


class Crowd:
    def __init__(
        self,
        room: Room,
        clock: Clock,
        guests: Callable[[], Iterable[Guest]],
        standings: Callable[[], Standings],
        whisper: Callable[[bytes], None],
    ) -> None:
        self._room, self._clock = room, clock
        self._guests, self._standings, self._whisper = guests, standings, whisper
        self._hosts: set[Guest] = set()
        self._projectors: set[Guest] = set()
        self._round = 0
        self._cards_left: dict[SeatId, int] = {}
        self._unwhispered: dict[SeatId, int] = {}
        self._sent: dict[object, bytes] = {}
        self._next_at: Ms = 0
        self._next_for_all_at: Ms = 0
        self._is_due = self._room_changed = False
        self._alarm = Alarm(clock, self._send)

    def changed(self) -> None:
        """The room has had an event."""
        self._room_changed = True
        self._send_soon()

    def _send_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._alarm.set(max(self._next_at, self._clock.now() + _SOONEST))

    def stop(self) -> None:
        self._alarm.cancel()
        self._is_due = True

    def progressed(self, round_id: int, seat: SeatId, cards_left: int) -> None:
        self._note(round_id, {seat: cards_left})
        self._unwhispered[seat] = cards_left

    def heard_whisper(self, whisper: bytes) -> None:
        heard = msgspec.json.decode(whisper, type=_Whisper)
        self._note(heard.round, heard.cards_left)

    def _note(self, round_id: int, cards_left: dict[SeatId, int]) -> None:
        if round_id > self._round:
            self._round, self._cards_left, self._unwhispered = round_id, {}, {}
        if round_id == self._round:
            self._cards_left |= cards_left
            self._send_soon()

    def greet(self, guest: Guest) -> None:
        guest.tell(self._crowd([]))
        if guest.seat == self._room.host:
            self._hosts.add(guest)
            guest.tell(rolls.for_host(self._room, self._standings().places))
        elif guest.projects:
            self._projectors.add(guest)
            guest.tell(rolls.for_projector(self._room))
        self._sent.clear()
        self.changed()

    def forget(self, guest: Guest) -> None:
        self._hosts.discard(guest)
        self._projectors.discard(guest)

    def _send(self) -> None:
        room, now = self._room, self._clock.now()
        self._is_due = False
        self._next_at = now + _pace_for_the_front(len(room.present))
        if self._unwhispered and room.spans_servers:
            self._whisper(encode(_Whisper(self._round, self._unwhispered)))
        self._unwhispered = {}

        front = self._hosts | self._projectors
        self._send_crowd("front", front)
        if self._room_changed:
            self._room_changed = False
            self._send_rolls()
        if now < self._next_for_all_at:
            self._alarm.set(self._next_for_all_at)
        else:
            self._next_for_all_at = now + _pace_for_all(len(room.present))
            self._send_crowd("rest", (guest for guest in self._guests() if guest not in front))

    def _send_crowd(self, group: str, guests: Iterable[Guest]) -> None:
        tables = self._room.match.tables if self._room.match else {}
        by_table = defaultdict(list)
        for guest in guests:
            by_table[tables.get(guest.seat)].append(guest)
        for table, mates in by_table.items():
            rivals = self._cards_left if table is None else self._standings().mates(mates[0].seat)
            self._send_if_new((group, table), self._crowd(rivals), mates)

    def _send_rolls(self) -> None:
        if self._hosts:
            roll = rolls.for_host(self._room, self._standings().places)
            self._send_if_new("host's roll", roll, self._hosts)
        if self._projectors:
            self._send_if_new("projector's roll", rolls.for_projector(self._room), self._projectors)

    def _send_if_new(self, topic: object, message: Message, guests: Iterable[Guest]) -> None:
        packet = Packet(encode(message))
        if self._sent.get(topic) != packet.json:
            self._sent[topic] = packet.json
            for guest in guests:
                guest.peer.send(packet)

    def _crowd(self, rivals: Iterable[SeatId]) -> Message:
        room, round_ = self._room, self._room.round
        return {
            "type": "crowd",
            "present": len(room.present),
            "players": [] if room.running else rolls.latest(room, 12),
            "done": round_.done if round_ else 0,
            "racing": len(round_.racing) if round_ else 0,
            "ready": len(room.match.ready) if room.match else 0,
            "rivals": self._nearest(rivals),
        }

    def _nearest(self, rivals: Iterable[SeatId]) -> list[Message]:
        room, round_, left = self._room, self._room.round, self._cards_left
        if room.settings.hide_ranking or not round_ or round_.id != self._round:
            return []
        racing = (seat for seat in rivals if seat in left and seat in round_.racing)
        return [
            {"id": seat, "name": room.name_of(seat), "left": left[seat]}
            for seat in nsmallest(SHOWN, racing, key=left.__getitem__)
        ]
