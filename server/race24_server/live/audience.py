"""Telling a room's sockets on this server what has been stored."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import Any

import msgspec

from .. import metrics
from ..game import classroom
from ..game.commands import Leave, Postpone, Project, StillHere
from ..game.events import Event, matches, rounds, runs, seats, sets
from ..game.events.base import match_of
from ..game.modes import mode_of
from ..game.state import Ms, Round, SeatId, is_bot
from ..log.alarm import Alarm
from ..log.clock import Clock
from ..log.runner import Loaded, Runner
from ..protocol.outgoing import CloseCode, Message, Stage, StoreTrouble, encode
from ..reports.awards import Feat
from ..store.contract import Entry, Store
from ..views import handicaps, show
from ..views import room as views
from ..views import runs as run_views
from ..views.blank import BlankStandings
from ..views.recaps import Recaps
from ..views.standings import Standings
from ..views.welcome import welcome
from . import set_players
from .answering import OneAtATime, Shared
from .peer import Packet, Viewer
from .presence import Presence, Progress
from .reactions import Heard, Reactions

LATE_NEWS = 500
"""A round that is this old by the time it could be shown has its clock started again."""

_RANKED_AFRESH = 20
"""In runs, places are worked out again once one player in so many has moved, so that the cost
of a hand does not grow with the room."""


_transients: msgspec.json.Decoder[Progress | Heard] = msgspec.json.Decoder(Progress | Heard)


class Audience:
    def __init__(
        self,
        loaded: Loaded,
        store: Store,
        clock: Clock,
        on_news: Callable[["Audience"], None],
        look_for_sleep: Callable[[], object],
    ) -> None:
        self.runner = Runner(loaded, store, clock, self)
        self.room = room = self.runner.room
        self.viewers: dict[Viewer, None] = {}
        self.is_over = False
        self.presence = Presence(
            room,
            clock,
            self.viewers.keys,
            lambda: self.standings,
            self.latest_standings,
            partial(store.publish_transient, room.code),
        )
        self.reactions = Reactions(
            room, clock, self.viewers.keys, partial(store.publish_transient, room.code)
        )
        self.one_at_a_time = OneAtATime()
        self.feats: Shared[list[Feat]] = Shared()
        self.ways: Shared[Packet] = Shared()
        self.latest_ways: tuple[object, Packet] = None, Packet(b"")
        self.recaps: Shared[Recaps] = Shared()
        self._stage: Stage | None = show.stage(room)
        self._clock, self._on_news, self._look_for_sleep = clock, on_news, look_for_sleep
        self._seated: dict[SeatId, Viewer] = {}
        self._watchers: set[Viewer] = set()  # who came with the code alone
        self.standings = Standings(room)
        self._state_changed = self._shown_is_stale = False
        self._changed_seats: set[SeatId] = set()
        self._waiting: StoreTrouble | None = None
        self._answered_at: Ms | None = None
        self._unranked = 0  # changes in runs since the standings were made
        self._turns_dealt: list[SeatId] = []
        self._leaders: dict[int, SeatId] = {}  # as last told, by table
        self._shown = room.round.id if room.round and room.open_round(clock.now()) else 0
        self._postponed_from: list[Ms] = []
        self._countdown = Alarm(clock, self._show_hand)

    def latest_standings(self) -> Standings:
        if self._unranked:
            self.standings, self._unranked = Standings(self.room), 0
        return self.standings

    def is_hidden_from(self, viewer: Viewer, match: int) -> bool:
        """Whether a match was over before somebody came who may see only the lesson in progress."""
        seat = self.room.seats.get(viewer.seat)
        return match <= (classroom.last_hidden_match(seat) if seat else viewer.hidden_until)

    def standings_for(self, viewer: Viewer) -> Standings:
        match = self.room.match
        is_hidden = match and self.is_hidden_from(viewer, match.number)
        return BlankStandings(self.room) if is_hidden else self.standings

    # Coming and going.

    def admit(
        self, viewer: Viewer, token: str | None, build: str, reply: Callable[[Message], None]
    ) -> None:
        """Welcome a watcher, or a player whose arrival has been stored."""
        room, seat = self.room, self.room.seats.get(viewer.seat)
        if self.is_over or (viewer.seat and not (seat and seat.link == viewer.link)):
            why = CloseCode.REPLACED if seat and seat.link else CloseCode.COME_BACK
            return viewer.peer.close(why)
        if not (seat or viewer.link in room.projectors) and (
            viewer.projects or classroom.waits_for_host(room)
        ):
            return viewer.peer.close(CloseCode.COME_BACK)  # That changed a moment ago.
        self._show_hand()
        self.viewers[viewer] = None
        if seat:
            self._seated[seat.id] = viewer
        elif not viewer.projects:
            self._watchers.add(viewer)
        now = self._clock.now()
        reply(welcome(room, self.standings_for(viewer), viewer.seat, token, build, now))
        if viewer.seat in room.apart:
            pass
        elif room.round and room.round.id == self._shown:
            viewer.tell(views.deal(room, room.round, now))
            if room.round.handicaps:
                self._tell_lead([viewer], room.round, handicaps.leaders(room, room.round))
        elif room.match and (turn := room.turn_of(viewer.seat)):
            viewer.tell(run_views.deal(room, room.match, turn, now))
        self.presence.greet(viewer)
        if self._waiting:
            viewer.tell(views.waiting(self._waiting))
        return None

    def leave(self, viewer: Viewer) -> None:
        if self._forget(viewer) and (viewer.seat or viewer.projects):
            self.runner.send(Leave(viewer.link), viewer.seat)

    def _forget(self, viewer: Viewer) -> bool:
        if viewer not in self.viewers:
            return False
        del self.viewers[viewer]
        self._seated.pop(viewer.seat, None)
        self._watchers.discard(viewer)
        self.presence.forget(viewer)
        return True

    def _dismiss(self, seat: SeatId, why: CloseCode) -> None:
        if viewer := self._seated.get(seat):
            self._send_away([viewer], why)

    def _send_away(self, viewers: Iterable[Viewer], why: CloseCode) -> None:
        for viewer in list(viewers):
            self._forget(viewer)
            viewer.peer.close(why)

    def end(self, why: CloseCode) -> None:
        self.is_over = True
        viewers = list(self.viewers)
        self.viewers.clear()
        self._seated.clear()
        self._watchers.clear()
        for viewer in viewers:
            viewer.peer.close(why)
        self.runner.stop()
        self.presence.stop()
        self.reactions.stop()
        self._countdown.cancel()
        self._on_news(self)

    def show_waiting(self, cause: StoreTrouble | None) -> None:
        if cause != self._waiting:
            self._waiting = cause
            self._tell_all(views.waiting(cause))

    # What the store's feed says.

    def heard(self, entry: Entry) -> None:
        self.runner.heard(entry)

    def heard_transient(self, news: bytes) -> None:
        heard = _transients.decode(news)
        if isinstance(heard, Progress):
            self.presence.heard(heard)
        else:
            self.reactions.heard(heard)

    def may_have_missed(self) -> None:
        self.runner.check()

    # What the runner says.

    def may_decide(self) -> bool:
        self._look_for_sleep()
        return not self.is_over

    def diverged(self) -> None:
        self.end(CloseCode.COME_BACK)

    def saw(self, event: Event) -> None:
        if self._watchers and classroom.waits_for_host(self.room):
            self._send_away(self._watchers, CloseCode.COME_BACK)
        self.presence.changed()
        match = self.room.match
        # `state` may then name people or score teams, which nearly any event can change.
        self._state_changed |= bool(
            match and (match.rematch if match.finished else match.has_awards)
        )
        self._state_changed |= event.changes_state
        self._changed_seats.update(event.concerns(self.room))
        if event.changes_ranking:
            self.standings, self._shown_is_stale = Standings(self.room), True
        if react := _REACTIONS.get(type(event)):
            react(self, event)

    def saw_all(self) -> None:
        if self.is_over:
            return
        if self._state_changed or self._shown_is_stale:
            self._leaders = {}
        if self._shown_is_stale:
            self._tell_stage()
        if self._state_changed:
            self._state_changed = False
            self._tell_all(views.state(self.room, self._clock.now()))
        while self._changed_seats:
            seat = self._changed_seats.pop()
            if seat in self._seated and self.room.seats[seat].plays:
                self._seated[seat].tell(self.standings_for(self._seated[seat]).me(seat))
        if self._shown_is_stale and self.room.phase(self._clock.now()) in ("reveal", "finished"):
            for viewer in self._at_the_match:
                viewer.tell(self.standings_for(viewer).revised(viewer.seat, self._clock.now()))
        self._shown_is_stale = False
        self._show_hand()
        if self._turns_dealt:
            self._show_turns()
        self._show_new_leaders()
        self._on_news(self)

    # Reactions to single events.

    def _on_dealt(self, event: rounds.Dealt) -> None:
        self._state_changed |= self.room.settings.countdown_seconds > 0
        self._leaders, self._answered_at, self._postponed_from = {}, None, []
        if self._stage:
            self._tell_stage()

    def _on_answered(self, event: rounds.Answered) -> None:
        if round_ := self.room.round:
            credit = self.room.seats[event.seat].credit or 0
            self._answered_at = round_.started_at + event.answer.ms + credit

    def _on_closed(self, event: rounds.Closed) -> None:
        match, round_, now = self.room.match, self.room.closed, self._clock.now()
        assert match and round_
        self._tell_stage()
        viewers, packet, self._shown_is_stale = self._at_the_match, Packet(b""), False
        results = self.standings.encoded_results(match, round_, [v.seat for v in viewers], now)
        for viewer, result in zip(viewers, results, strict=True):
            if result is not packet.json:
                packet = Packet(result)
            viewer.peer.send(packet)
        if self._answered_at and (mode_of(match.settings).traits.first_wins or not round_.racing):
            metrics.ANSWER_TO_RESULT.observe(max(now - self._answered_at, 0) / 1000)

    def _on_turn_dealt(self, event: runs.TurnDealt) -> None:
        if event.seat in self._seated:
            self._turns_dealt.append(event.seat)

    def _on_turn_closed(self, event: runs.TurnClosed) -> None:
        self._on_move_in_runs(event)
        match, run = self.room.match, self.room.run_of(event.seat)
        if (viewer := self._seated.get(event.seat)) and match and run and run.last:
            viewer.tell(self.standings.turn_result(match, run.last, self._clock.now()))

    def _on_move_in_runs(self, event: Event) -> None:
        self._unranked += 1
        if self._unranked * _RANKED_AFRESH >= len(self.room.seats):
            self.latest_standings()

    def _on_paused(self, event: Event) -> None:
        if not self.room.open_round(self._clock.now()):
            self._shown = 0  # the countdown may have run out while this was being stored

    def _on_finished(self, event: matches.Finished) -> None:
        self._tell_stage()
        match, now, self._shown_is_stale = match_of(self.room), self._clock.now(), False
        for viewer in self._at_the_match:
            viewer.tell(self.standings.finished(match, viewer.seat, now))
        for seat in self.room.apart.keys() & self._seated.keys():
            self._seated[seat].tell(views.state(self.room, now))

    def _on_renamed(self, event: seats.Renamed) -> None:
        self._state_changed |= event.seat == self.room.host

    def _on_arrived(self, event: seats.Arrived) -> None:
        self._state_changed |= event.seat == self.room.host
        if event.seat in self._seated and self._seated[event.seat].link != event.link:
            self._dismiss(event.seat, CloseCode.REPLACED)

    def _on_left(self, event: seats.Left) -> None:
        self._state_changed |= event.seat == self.room.host
        if viewer := self._seated.get(event.seat):
            self.runner.send(StillHere(viewer.link), event.seat)

    def _on_projector_left(self, event: seats.ProjectorLeft) -> None:
        """If it is here, another server took this one for dead."""
        if any(viewer.link == event.link for viewer in self.viewers):
            self.runner.send(Project(self.room.projector, event.link))

    def _on_host_linked(self, event: seats.HostLinked) -> None:
        self._send_away((one for one in self.viewers if one.projects), CloseCode.REMOVED)

    def _on_released(self, event: seats.Released) -> None:
        self._dismiss(event.seat, CloseCode.BANNED if event.ban else CloseCode.REMOVED)

    def _on_removed(self, event: seats.Removed) -> None:
        self._state_changed |= is_bot(event.seat)

    def _on_stepped_back(self, event: sets.SteppedBack) -> None:
        """A match may have ended meanwhile."""
        if self.room.match and (viewer := self._seated.get(event.seat)):
            viewer.tell(views.state(self.room, self._clock.now()))
            viewer.tell(self.standings_for(viewer).revised(event.seat, self._clock.now()))

    def _on_news_of_sets(self, event: Event) -> None:
        set_players.tell(self.room, self._seated, event, self._clock.now())

    def _on_deleted(self, event: seats.Deleted) -> None:
        self.end(CloseCode.ROOM_DELETED)

    # Telling.

    @property
    def _at_the_match(self) -> Collection[Viewer]:
        apart = self.room.apart
        return [one for one in self.viewers if one.seat not in apart] if apart else self.viewers

    def _tell_all(self, message: Message, viewers: Iterable[Viewer] | None = None) -> None:
        packet = Packet(encode(message))
        for viewer in self.viewers if viewers is None else viewers:
            viewer.peer.send(packet)

    def _tell_stage(self) -> None:
        if (stage := show.stage(self.room)) != self._stage:
            self._stage = stage
            number = self.room.matches_begun
            told = (one for one in self.viewers if not self.is_hidden_from(one, number))
            self._tell_all(show.staged(stage), told)

    def _show_turns(self) -> None:
        """After `state`, which may say that the match has begun."""
        dealt, self._turns_dealt = self._turns_dealt, []
        for seat in dict.fromkeys(dealt):
            if seat in self.room.apart or seat not in self._seated:
                continue
            if self.room.match and (turn := self.room.turn_of(seat)):
                deal = run_views.deal(self.room, self.room.match, turn, self._clock.now())
                self._seated[seat].tell(deal)

    def _show_new_leaders(self) -> None:
        round_ = self.room.round
        if round_ and round_.handicaps and round_.id == self._shown:
            before, self._leaders = self._leaders, handicaps.leaders(self.room, round_)
            if new := dict(self._leaders.items() - before.items()):
                self._tell_lead(self._at_the_match, round_, new)

    def _tell_lead(
        self, viewers: Iterable[Viewer], round_: Round, leaders: dict[int, SeatId]
    ) -> None:
        room, now = self.room, self._clock.now()
        tables = room.match.tables if room.match else {}
        packets = {
            t: Packet(encode(handicaps.lead(room, round_, s, now))) for t, s in leaders.items()
        }
        for viewer in viewers:
            if packet := packets.get(tables.get(viewer.seat, 0)):
                viewer.peer.send(packet)

    def _show_hand(self) -> None:
        """Every server shows a stored hand by its own clock, so that none has a head start."""
        round_, now = self.room.round, self._clock.now()
        if round_ is None or round_.id == self._shown:
            return
        if not self.room.open_round(now):
            self._countdown.set(round_.opens_at if self.room.paused_at is None else None)
        elif not self._holds_back(round_, now):
            self._shown = round_.id
            self._tell_all(views.deal(self.room, round_, now), self._at_the_match)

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


_REACTIONS: dict[type[Event], Callable[[Audience, Any], None]] = {
    rounds.Dealt: Audience._on_dealt,
    rounds.Answered: Audience._on_answered,
    rounds.Closed: Audience._on_closed,
    runs.RunsBegun: Audience._on_move_in_runs,
    runs.TurnDealt: Audience._on_turn_dealt,
    runs.TurnClosed: Audience._on_turn_closed,
    matches.Paused: Audience._on_paused,
    matches.Interrupted: Audience._on_paused,
    matches.Finished: Audience._on_finished,
    seats.Renamed: Audience._on_renamed,
    seats.Arrived: Audience._on_arrived,
    seats.Left: Audience._on_left,
    seats.ProjectorLeft: Audience._on_projector_left,
    seats.HostLinked: Audience._on_host_linked,
    seats.Released: Audience._on_released,
    seats.Removed: Audience._on_removed,
    seats.Deleted: Audience._on_deleted,
    sets.SteppedBack: Audience._on_stepped_back,
    **dict.fromkeys(set_players.EVENTS, Audience._on_news_of_sets),
}
"""What an event calls for, beyond what its own attributes say."""
