"""Cheers and groans. They are counted, sent now and then, and never stored."""

from collections import Counter
from collections.abc import Callable, Iterable

import msgspec

from ..game.refusal import Refusal
from ..game.sight import named
from ..game.state import Room, SeatId
from ..limits import Bucket
from ..log.alarm import Alarm
from ..log.clock import Clock
from ..protocol import outgoing as out
from ..protocol.incoming import Reaction
from .peer import Packet, Viewer

_PACE = 300
_PER_SECOND, _BURST = 0.5, 4
_NAMED = 3

_TO_PLAYERS = 12
"""Up to so many players are sent them too. More will have a big screen."""


class Heard(msgspec.Struct, tag=True):
    """Those of one moment on one server, for the room's others."""

    counts: dict[Reaction, int]
    senders: list[tuple[SeatId, Reaction]]


class Reactions:
    def __init__(
        self,
        room: Room,
        clock: Clock,
        viewers: Callable[[], Iterable[Viewer]],
        publish: Callable[[bytes], None],
    ) -> None:
        self._room, self._clock, self._viewers, self._publish = room, clock, viewers, publish
        self._own: list[tuple[SeatId, Reaction]] = []
        self._heard: list[Heard] = []
        self._alarm = Alarm(clock, self._send)

    def add(self, viewer: Viewer, reaction: Reaction) -> None:
        if not self._room.settings.reactions:
            raise Refusal("no_reactions", "The host has turned reactions off.")
        viewer.reactions = viewer.reactions or Bucket(_PER_SECOND, _BURST)
        if not viewer.reactions.take():
            raise Refusal("rate_limited", "Too many reactions. Wait a moment.")
        self._own.append((viewer.seat, reaction))
        self._alarm.set(self._clock.now() + _PACE)

    def heard(self, news: Heard) -> None:
        self._heard.append(news)
        self._alarm.set(self._clock.now() + _PACE)

    def stop(self) -> None:
        self._alarm.cancel()

    def _send(self) -> None:
        room, own, heard = self._room, self._own, self._heard
        self._own, self._heard = [], []
        if own:  # Watchers have no seats, so the room does not know which servers they are on.
            seated = [(seat, reaction) for seat, reaction in own if seat]
            heard.append(Heard(dict(Counter(reaction for _, reaction in own)), seated[:_NAMED]))
            self._publish(out.encode(heard[-1]))
        counts = sum((Counter(news.counts) for news in heard), Counter[Reaction]())
        senders = [one for news in heard for one in news.senders if room.name_of(one[0])]
        told = [named(out.Reactor, room, seat, reaction) for seat, reaction in senders[:_NAMED]]
        packet = Packet(out.encode(out.Reactions(dict(counts), told)))
        for viewer in self._viewers() if room.settings.reactions else ():
            if len(room.present) <= _TO_PLAYERS or viewer.seat in ("", room.host):
                viewer.peer.send(packet)
