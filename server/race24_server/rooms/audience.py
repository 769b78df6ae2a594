"""Telling a room's sockets on this server what has been stored."""

from collections.abc import Callable
from functools import partial

from .. import metrics
from ..game import match_events as m
from ..game import seat_events as s
from ..game.commands import Leave, Postpone, StillHere
from ..game.event import Event
from ..game.room import Ms, Round, SeatId
from ..store.contract import Entry, Store, Stored
from . import views
from .alarm import Alarm
from .clock import Clock
from .crowd import Crowd
from .peer import Goodbye, Guest, Message, Packet, encode
from .runner import Runner
from .standings import Standings

LATE_NEWS = 500
"""A round that is this old by the time it could be shown has its clock started again."""

_CHANGE_STATE = {m.Started, m.Paused, m.Unpaused, m.Retimed, s.Configured, s.Listed}
_CHANGE_STANDINGS = {
    *(m.Started, m.Closed, m.Finished, m.Tabled),
    *(s.Configured, s.Released, s.Removed, s.Erased),
}


class Audience:
    def __init__(
        self, stored: Stored, store: Store, clock: Clock, on_news: Callable[["Audience"], None]
    ) -> None:
        self.runner = Runner(stored, store, clock, self)
        self.room = room = self.runner.room
        self.guests: dict[Guest, None] = {}
        self.is_over = False
        self.crowd = Crowd(
            room,
            clock,
            self.guests.keys,
            lambda: self._standings,
            partial(store.whisper, room.code),
        )
        self._clock, self._on_news = clock, on_news
        self._seated: dict[SeatId, Guest] = {}
        self._standings = Standings(room)
        self._state_changed = False
        self._changed_seats: set[SeatId] = set()
        self._waiting: str | None = None
        self._answered_at: Ms | None = None
        self._shown = room.round.id if room.round and room.open_round(clock.now()) else 0
        self._postponed_from: list[Ms] = []
        self._countdown = Alarm(clock, self._show_hand)

    # Coming and going.

    def admit(self, guest: Guest, introduction: Message) -> None:
        """Welcome a watcher, or a guest whose arrival has been stored."""
        seat = self.room.seats.get(guest.seat)
        if self.is_over or (guest.seat and not (seat and seat.link == guest.link)):
            return guest.peer.close(Goodbye.REPLACED if seat and seat.link else Goodbye.COME_BACK)
        self._show_hand()
        self.guests[guest] = None
        if seat:
            self._seated[seat.id] = guest
        now = self._clock.now()
        guest.tell({"type": "welcome", "protocol": 1, **introduction, **self._scene(guest, now)})
        if self.room.round and self.room.round.id == self._shown:
            guest.tell(views.deal(self.room, self.room.round, now))
        self.crowd.greet(guest)
        if self._waiting:
            guest.tell({"type": "waiting", "cause": self._waiting})
        return None

    def _scene(self, guest: Guest, now: Ms) -> Message:
        room, match, standings = self.room, self.room.match, self._standings
        name = room.name_of(guest.seat)
        return {
            "room": room.code,
            "you": guest.seat if name else None,
            "name": name or None,
            "score": room.score_of(guest.seat),
            "host": guest.seat == room.host,
            "state": views.state(room, now),
            "me": standings.me(guest.seat) if name else None,
            "mine": views.mine(room, guest.seat),
            "result": match
            and room.closed
            and standings.result(match, room.closed, guest.seat, now),
            "finished": standings.finished(match, guest.seat) if match and match.finished else None,
        }

    def leave(self, guest: Guest) -> None:
        if self._forget(guest) and guest.seat:
            self.runner.send(Leave(guest.link), guest.seat)

    def _forget(self, guest: Guest) -> bool:
        if guest not in self.guests:
            return False
        del self.guests[guest]
        self._seated.pop(guest.seat, None)
        self.crowd.forget(guest)
        return True

    def _dismiss(self, seat: SeatId, why: Goodbye) -> None:
        if guest := self._seated.get(seat):
            self._forget(guest)
            guest.peer.close(why)

    def end(self, why: Goodbye) -> None:
        self.is_over = True
        guests = list(self.guests)
        self.guests.clear()
        self._seated.clear()
        for guest in guests:
            guest.peer.close(why)
        self.runner.stop()
        self.crowd.stop()
        self._countdown.cancel()
        self._on_news(self)

    def show_waiting(self, cause: str | None) -> None:
        if cause != self._waiting:
            self._waiting = cause
            self._tell_all({"type": "waiting", "cause": cause})

    # What the store's feed says.

    def heard(self, entry: Entry) -> None:
        self.runner.heard(entry)

    def heard_whisper(self, whisper: bytes) -> None:
        self.crowd.heard_whisper(whisper)

    def may_have_missed(self) -> None:
        self.runner.check()

    # What the runner says.

    def lost_place(self) -> None:
        self.end(Goodbye.COME_BACK)

    def saw(self, event: Event) -> None:
        room = self.room
        self.crowd.changed()
        self._state_changed |= type(event) in _CHANGE_STATE
        if type(event) in _CHANGE_STANDINGS:
            self._standings = Standings(room)
        match event:
            case m.Answered(seat, answer) if room.round:
                credit = room.seats[seat].credit or 0
                self._answered_at = room.round.started_at + answer.ms + credit
            case m.Closed():
                self._tell_result()
            case m.Dealt():
                self._state_changed |= room.settings.countdown_seconds > 0
                self._answered_at, self._postponed_from = None, []
            case m.Paused() if not room.open_round(self._clock.now()):
                self._shown = 0  # the countdown may have run out while this was being stored
            case m.Finished() if room.match:
                for guest in self.guests:
                    guest.tell(self._standings.finished(room.match, guest.seat))
            case m.Started() | m.Tabled(new_heat=True):
                self._changed_seats.update(self._seated)
            case m.Tabled(moves):
                for seat in moves:
                    self._changed_seats.update(self._standings.mates(seat))
            case s.Teamed(teams):
                self._changed_seats.update(teams)
            case s.Renamed(seat):
                self._changed_seats.update([seat, *self._standings.mates(seat)])
                self._state_changed |= seat == room.host
            case s.Arrived(seat, link):
                self._state_changed |= seat == room.host
                if seat in self._seated and self._seated[seat].link != link:
                    self._dismiss(seat, Goodbye.REPLACED)
            case s.Left(seat):
                self._state_changed |= seat == room.host
                if seat in self._seated:
                    self.runner.send(StillHere(self._seated[seat].link), seat)
            case s.Released(seat, ban):
                self._dismiss(seat, Goodbye.BANNED if ban else Goodbye.REMOVED)
            case s.Deleted():
                self.end(Goodbye.ROOM_DELETED)

    def saw_all(self) -> None:
        if self.is_over:
            return
        if self._state_changed:
            self._state_changed = False
            self._tell_all(views.state(self.room, self._clock.now()))
        while self._changed_seats:
            seat = self._changed_seats.pop()
            if seat in self._seated and self.room.seats[seat].plays:
                self._seated[seat].tell(self._standings.me(seat))
        self._show_hand()
        self._on_news(self)

    # Telling.

    def _tell_all(self, message: Message) -> None:
        packet = Packet(encode(message))
        for guest in self.guests:
            guest.peer.send(packet)

    def _tell_result(self) -> None:
        match, round_, now = self.room.match, self.room.closed, self._clock.now()
        assert match and round_
        self._standings.tell_result(match, round_, self.guests, now)
        if self._answered_at and (match.settings.mode == "first" or not round_.racing):
            metrics.ANSWER_TO_RESULT.observe(max(now - self._answered_at, 0) / 1000)

    def _show_hand(self) -> None:
        """Every server shows a stored hand by its own clock, so that none has a head start."""
        round_, now = self.room.round, self._clock.now()
        if round_ is None or round_.id == self._shown:
            return
        if not self.room.open_round(now):
            self._countdown.set(round_.opens_at if self.room.paused_at is None else None)
        elif not self._holds_back(round_, now):
            self._shown = round_.id
            self._tell_all(views.deal(self.room, round_, now))

    def _holds_back(self, round_: Round, now: Ms) -> bool:
        """After a stall, restart the round's clock first. Each time, patience doubles."""
        if round_.answers:
            return False
        if round_.started_at in self._postponed_from:
            return self.room.paused_at is None
        if self.room.game_time(now) - round_.started_at <= LATE_NEWS << len(self._postponed_from):
            return False
        self._postponed_from.append(round_.started_at)
        self.runner.send(Postpone(round_.id, round_.started_at))
        return True
