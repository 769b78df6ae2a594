"""Who is here and how far they are. None of it need last, so it is sent at an easy pace."""

from collections.abc import Callable, Iterable
from heapq import nsmallest
from itertools import islice

import msgspec

from ..game.room import Ms, Room, Seat, SeatId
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
        self._round = 0
        self._cards_left: dict[SeatId, int] = {}
        self._unwhispered: dict[SeatId, int] = {}
        self._sent: dict[object, bytes] = {}
        self._next_at: Ms = 0
        self._next_for_all_at: Ms = 0
        self._is_due = False
        self._alarm = Alarm(clock, self._send)

    def changed(self) -> None:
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
            self.changed()

    def greet(self, guest: Guest) -> None:
        guest.tell(self._crowd([]))
        if roll := self._roll_for(guest):
            guest.tell(roll())
        self._sent.clear()
        self.changed()

    def _send(self) -> None:
        room, now = self._room, self._clock.now()
        self._is_due = False
        self._next_at = now + _pace_for_the_front(len(room.present))
        if self._unwhispered and room.spans_servers:
            self._whisper(encode(_Whisper(self._round, self._unwhispered)))
        self._unwhispered = {}

        front = [guest for guest in self._guests() if self._roll_for(guest)]
        self._send_crowd("front", front)
        self._send_rolls(front)
        if now < self._next_for_all_at:
            self._alarm.set(self._next_for_all_at)
        else:
            self._next_for_all_at = now + _pace_for_all(len(room.present))
            self._send_crowd("rest", (guest for guest in self._guests() if guest not in front))

    def _send_crowd(self, group: str, guests: Iterable[Guest]) -> None:
        tables = self._room.match.tables if self._room.match else {}
        news: dict[int | None, Packet | None] = {}
        for guest in guests:
            table = tables.get(guest.seat)
            if table not in news:
                rivals = self._cards_left if table is None else self._standings().mates(guest.seat)
                news[table] = self._if_new((group, table), self._crowd(rivals))
            if packet := news[table]:
                guest.peer.send(packet)

    def _send_rolls(self, guests: list[Guest]) -> None:
        news: dict[object, Packet | None] = {}
        for guest in guests:
            if roll := self._roll_for(guest):
                if roll not in news:
                    news[roll] = self._if_new(roll.__name__, roll())
                if packet := news[roll]:
                    guest.peer.send(packet)

    def _if_new(self, topic: object, message: Message) -> Packet | None:
        packet = Packet.of(message)
        is_new, self._sent[topic] = self._sent.get(topic) != packet.json, packet.json
        return packet if is_new else None

    def _roll_for(self, guest: Guest) -> Callable[[], Message] | None:
        if guest.seat == self._room.host:
            return self._hosts_roll
        return self._projectors_roll if guest.projects else None

    def _crowd(self, rivals: Iterable[SeatId]) -> Message:
        room, round_ = self._room, self._room.round
        return {
            "type": "crowd",
            "present": len(room.present),
            "players": [] if room.running else self._latest(12),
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

    def _latest(self, count: int) -> list[Message]:
        latest = list(islice(reversed(self._room.present.values()), count))
        return [{"id": seat.id, "name": seat.name, "team": seat.team} for seat in reversed(latest)]

    def _projectors_roll(self) -> Message:
        return {"type": "seats", "seats": self._latest(60)}

    def _hosts_roll(self) -> Message:
        room = self._room
        seats = [self._seat(seat) for seat in room.seats.values() if seat.plays]
        return {"type": "seats", "bans": len(room.bans), "seats": seats}

    def _seat(self, seat: Seat) -> Message:
        room, status = self._room, None
        if round_ := room.round or room.closed:
            if seat.id in round_.answers:
                status = "solved"
            elif seat.id in round_.sat_out:
                status = "sat_out"
            elif room.round and seat.id in round_.racing:
                status = "racing"
        return {
            "id": seat.id,
            "name": seat.name,
            "present": bool(seat.link),
            "listed": seat.listed,
            "claimed": bool(seat.token),
            "team": seat.team,
            "table": room.match.tables.get(seat.id) if room.match else None,
            "score": room.score_of(seat.id),
            "place": self._standings().places.get(seat.id),
            "status": status,
        }
