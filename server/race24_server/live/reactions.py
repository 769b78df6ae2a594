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
_PER_SECOND = 0.5
_BURST = 4
_MOST_NAMED = 3

_MOST_PLAYERS_TOLD = 12
"""Players are sent reactions in a room of up to this many. A larger one has a big screen."""


class ReactionBatch(msgspec.Struct, tag="Heard"):
    """One server's reactions since it last sent any, as told to the room's other servers."""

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
        self._room = room
        self._clock = clock
        self._viewers = viewers
        self._publish = publish
        self._own: list[tuple[SeatId, Reaction]] = []
        self._heard: list[ReactionBatch] = []
        self._alarm = Alarm(clock, self._send)

    def add(self, viewer: Viewer, reaction: Reaction) -> None:
        if not self._room.settings.reactions:
            raise Refusal("no_reactions", "The host has turned reactions off.")
        viewer.reactions = viewer.reactions or Bucket(_PER_SECOND, _BURST)
        if not viewer.reactions.take():
            raise Refusal("rate_limited", "Too many reactions. Wait a moment.")
        self._own.append((viewer.seat, reaction))
        self._alarm.set(self._clock.now() + _PACE)

    def heard(self, news: ReactionBatch) -> None:
        self._heard.append(news)
        self._alarm.set(self._clock.now() + _PACE)

    def stop(self) -> None:
        self._alarm.cancel()

    def _send(self) -> None:
        room = self._room
        own = self._own
        heard = self._heard
        self._own = []
        self._heard = []
        if own:  # Watchers have no seats, so the room does not know which servers they are on.
            seated = [(seat, reaction) for seat, reaction in own if seat]
            own_counts = Counter(reaction for _, reaction in own)
            batch = ReactionBatch(dict(own_counts), seated[:_MOST_NAMED])
            heard.append(batch)
            self._publish(out.encode(batch))
        if not room.settings.reactions:
            return
        counts: Counter[Reaction] = Counter()
        senders = []
        for batch in heard:
            counts.update(batch.counts)
            senders += [(seat, reaction) for seat, reaction in batch.senders if room.name_of(seat)]
        told = [
            named(out.Reactor, room, seat, reaction) for seat, reaction in senders[:_MOST_NAMED]
        ]
        packet = Packet(out.encode(out.Reactions(dict(counts), told)))
        for viewer in self._viewers():
            if len(room.present) <= _MOST_PLAYERS_TOLD or viewer.seat in ("", room.host):
                viewer.peer.send(packet)
