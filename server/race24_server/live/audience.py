"""Telling a room's sockets on this server what has been stored."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any

import msgspec

from .. import metrics, tokens
from ..game.commands import Leave, Postpone, Project, StillHere
from ..game.events import Event, hosts, matches, rounds, runs, seats, sets
from ..game.modes import mode_of
from ..game.runs.homework import SetRuns
from ..game.seats import classroom
from ..game.seats.circle import KNOCK_LASTS
from ..game.state import Ms, Round, SeatId
from ..log.alarm import Alarm
from ..log.clock import Clock
from ..log.diaries import Diaries
from ..log.runner import Loaded, Runner
from ..protocol.outgoing import PROTOCOL, Buzzed, CloseCode, Message, Welcome
from ..protocol.view import StoreTrouble
from ..store.contract import Entry, Store
from ..views import runs as run_views
from ..views import sets as set_views
from ..views.scene import Ranking, Scene
from .answering import OneAtATime, SharedAnswers
from .peer import Viewer
from .presence import Presence, Progress
from .reactions import ReactionBatch, Reactions
from .redraws import REDRAWS, Redraw
from .screens import Screens

MOST_LATENESS = 500
"""A round that is this old by the time it could be shown has its clock started again."""

_transients: msgspec.json.Decoder[Progress | ReactionBatch] = msgspec.json.Decoder(
    Progress | ReactionBatch
)


class Audience:
    """A loaded room on this server: its runner, and the sockets that are told what it stores."""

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
        self.is_over = False
        self.screens = Screens(room, self.scene)
        publish = partial(store.publish_transient, room.code)
        self.presence = Presence(room, clock, self.screens, publish)
        self.reactions = Reactions(room, clock, self.screens.viewers, publish)
        self.one_at_a_time = OneAtATime()
        self.answers = SharedAnswers()
        self._store = store
        self._clock = clock
        self._on_news = on_news
        self._look_for_sleep = look_for_sleep
        self._ranking: Ranking | None = None
        self._waiting: StoreTrouble | None = None
        self._has_watchers = False
        self._answered_at: Ms | None = None
        # The id of the round whose hand this server has shown.
        self._shown = room.round.id if room.round and room.open_round(clock.now()) else 0
        self._postponed_from: list[Ms] = []  # the earlier start times of the current round
        self._countdown = Alarm(clock, self._send_views)
        self._knock_expiry = Alarm(clock, self.presence.changed)

    @cached_property
    def diaries(self) -> Diaries:
        return Diaries(self._store, self.room)

    def scene(self) -> Scene:
        now = self._clock.now()
        self._ranking = self._ranking or Ranking(self.room)
        cards_left = self.presence.cards_left(now)
        return Scene(self.room, self._ranking, now, self._shown, cards_left, self._waiting)

    # Coming and going.

    def admit(
        self, viewer: Viewer, token: str | None, build: str, reply: Callable[[Message], None]
    ) -> None:
        """Welcome a watcher, or a player whose arrival has been stored."""
        room = self.room
        seat = self.room.seats.get(viewer.seat)
        holds_its_seat = seat is not None and seat.link == viewer.link
        if self.is_over or (viewer.seat and not holds_its_seat):
            viewer.peer.close(CloseCode.REPLACED if seat and seat.link else CloseCode.COME_BACK)
            return
        is_watcher = not (seat or viewer.link in room.projectors)
        if is_watcher and (viewer.projects or classroom.is_closed_without_host(room)):
            viewer.peer.close(CloseCode.COME_BACK)  # The room has changed since it was let in.
            return
        self._has_watchers |= is_watcher
        self._send_views()
        view = self.screens.add(viewer)
        is_host = viewer.seat == room.host
        reply(
            Welcome(
                protocol=PROTOCOL,
                build=build,
                token=token,
                projector=tokens.for_projector(token) if token and is_host else None,
                room=room.code,
                you=seat.id if seat and seat.plays else None,
                name=room.name_of(viewer.seat) or None,
                score=room.score_of(viewer.seat) if viewer.sight.sees_outcome else 0,
                host=is_host,
                now=self._clock.now(),
                view=view,
            )
        )
        if "deal" in view:
            self.screens.tell_own_news(viewer, "deal")
        self.presence.changed()

    def leave(self, viewer: Viewer) -> None:
        was_here = viewer.group is not None
        self.screens.remove(viewer)
        if was_here and (viewer.seat or viewer.projects):
            self.runner.send(Leave(viewer.link), viewer.seat)

    def _dismiss(self, seat: SeatId, why: CloseCode) -> None:
        if viewer := self.screens.seated.get(seat):
            self._send_away([viewer], why)

    def _send_away(self, viewers: Iterable[Viewer], why: CloseCode) -> None:
        for viewer in viewers:
            self.screens.remove(viewer)
            viewer.peer.close(why)

    def end(self, why: CloseCode) -> None:
        self.is_over = True
        self._send_away(self.screens.viewers(), why)
        self.runner.stop()
        self.presence.stop()
        self.reactions.stop()
        self._countdown.cancel()
        self._knock_expiry.cancel()
        self._on_news(self)

    def show_waiting(self, cause: StoreTrouble | None) -> None:
        if cause != self._waiting:
            self._waiting = cause
            self.screens.redraw(Redraw(("waiting",)))
            self.screens.send()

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

    def on_event(self, event: Event) -> None:
        if self._has_watchers and classroom.is_closed_without_host(self.room):
            self._send_away(self.screens.with_role("watcher"), CloseCode.COME_BACK)
            self._has_watchers = False
        kind = type(event)
        redraw = REDRAWS[kind](event, self.room) if kind in REDRAWS else None
        if not (redraw and redraw.keeps_ranking):
            self._ranking = None
        self.screens.redraw(redraw)
        self.presence.changed()
        if handler := _EVENT_HANDLERS.get(kind):
            handler(self, event)

    def on_events_done(self) -> None:
        if not self.is_over:
            self._send_views()
            self._on_news(self)

    # Handling single events.

    def _on_dealt(self, event: rounds.Dealt) -> None:
        self._answered_at = None
        self._postponed_from = []

    def _on_answered(self, event: rounds.Answered) -> None:
        if round_ := self.room.round:
            credit = self.room.seats[event.seat].credit or 0
            self._answered_at = round_.started_at + event.answer.ms + credit

    def _on_closed(self, event: rounds.Closed) -> None:
        """Send the result at once, as the next hand may be in the same batch of events."""
        self.screens.send("result")
        room = self.room
        was_ended_by_an_answer = mode_of(room.settings).traits.first_wins or (
            room.closed and not room.closed.racing
        )
        if self._answered_at and was_ended_by_an_answer:
            metrics.ANSWER_TO_RESULT.observe(max(self._clock.now() - self._answered_at, 0) / 1000)

    def _on_held(self, event: rounds.HandHeld) -> None:
        if not event.hold.has_merged:
            self._tell_who_has_the_hand(event.seat, event.seat)

    def _on_freed(self, event: rounds.HandFreed) -> None:
        if event.lapsed or not mode_of(self.room.settings).traits.first_wins:
            self._tell_who_has_the_hand(event.seat, None)

    def _tell_who_has_the_hand(self, claimant: SeatId, holder: SeatId | None) -> None:
        match = self.room.match
        if match and self.room.round:
            table = match.tables.get(claimant)
            for seat in list(self.screens.seated) if table is None else match.members_of(table):
                if viewer := self.screens.seated.get(seat):
                    viewer.tell(Buzzed(self.room.round.id, holder))

    def _on_finished(self, event: matches.Finished) -> None:
        self.screens.send("finished")

    def _on_paused(self, event: Event) -> None:
        if not self.room.open_round(self._clock.now()):
            self._shown = 0  # The countdown may have run out while this was being stored.

    def _on_turn_dealt(self, event: runs.TurnDealt) -> None:
        viewer = self.screens.seated.get(event.seat)
        if viewer and self._is_playing(event.set, event.seat) and not event.asked:
            self.screens.tell_own_news(viewer, "deal")

    def _on_turn_closed(self, event: runs.TurnClosed) -> None:
        viewer = self.screens.seated.get(event.seat)
        if viewer is None:
            return
        if not event.set:
            if self._is_playing(0, event.seat):
                self.screens.tell_own_news(viewer, "result")
            return
        # After its last hand the seat has left the set, whose result is then in no view.
        homework = SetRuns(self.room, self.room.sets[event.set])
        if turn := homework.stored.last_turn_of(event.seat):
            self.screens.tell_own_news(viewer, "result", run_views.result_of(homework, turn))
        if homework.stored.is_finished_by(event.seat):
            viewer.tell(set_views.done(homework.stored, event.seat))

    def _is_playing(self, set_id: int, seat: SeatId) -> bool:
        """Whether the seat is playing this set. A `set_id` of 0 stands for the match."""
        apart = self.room.apart
        return apart.get(seat) == set_id if set_id else seat not in apart

    def _on_set_closed(self, event: sets.SetClosed) -> None:
        for seat, viewer in self.screens.seated.items():
            if self._is_playing(event.set, seat):
                viewer.tell(set_views.done(self.room.sets[event.set], seat))

    def _on_arrived(self, event: seats.Arrived) -> None:
        viewer = self.screens.seated.get(event.seat)
        if viewer and viewer.link != event.link:
            self._dismiss(event.seat, CloseCode.REPLACED)

    def _on_left(self, event: seats.Left) -> None:
        """Restore a seat that is still connected here: another server took this one for dead."""
        if viewer := self.screens.seated.get(event.seat):
            self.runner.send(StillHere(viewer.link), event.seat)

    def _on_projector_left(self, event: hosts.ProjectorLeft) -> None:
        if any(viewer.link == event.link for viewer in self.screens.with_role("projector")):
            self.runner.send(Project(self.room.projector, event.link))

    def _on_knocked(self, event: seats.Knocked) -> None:
        """Set a time to redraw, because a knock lapses with no event."""
        self._knock_expiry.cancel()
        self._knock_expiry.set(self._clock.now() + KNOCK_LASTS)

    def _on_host_linked(self, event: hosts.HostLinkReplaced) -> None:
        self._send_away(self.screens.with_role("projector"), CloseCode.REMOVED)

    def _on_host_chosen(self, event: hosts.HostChosen) -> None:
        """Only a welcome tells a page that it is the host's."""
        if viewer := self.screens.seated.get(event.seat):
            self.leave(viewer)
            viewer.peer.close(CloseCode.COME_BACK)

    def _on_released(self, event: seats.Released) -> None:
        self._dismiss(event.seat, CloseCode.BANNED if event.ban else CloseCode.REMOVED)

    def _on_deleted(self, event: seats.Deleted) -> None:
        self.end(CloseCode.ROOM_DELETED)

    # Showing a hand.

    def _send_views(self) -> None:
        """Send what has changed, with the round's hand if that is due.

        Every server shows a stored hand by its own clock, so that none has a head start.
        """
        round_ = self.room.round
        if round_ and round_.id != self._shown and self._is_time_to_show(round_):
            self._shown = round_.id
            self.screens.redraw(Redraw(("phase", "countdown", "deal", "lead")))
            self.screens.send("deal")
        else:
            self.screens.send()

    def _is_time_to_show(self, round_: Round) -> bool:
        now = self._clock.now()
        if self.room.open_round(now):
            return not self._holds_back(round_, now)
        self._countdown.set(round_.opens_at if self.room.paused_at is None else None)
        return False

    def _holds_back(self, round_: Round, now: Ms) -> bool:
        """Whether a hand that is late after a stall must wait for its clock to be restarted.

        This also asks for the restart. Each restart doubles the lateness that is tolerated.
        """
        if round_.answers:
            return False
        if round_.started_at in self._postponed_from:
            return self.room.paused_at is None
        lateness = self.room.game_time(now) - round_.started_at
        if lateness <= MOST_LATENESS * 2 ** len(self._postponed_from):
            return False
        self._postponed_from.append(round_.started_at)
        self.runner.send(Postpone(round_.id, round_.started_at))
        return True


_EVENT_HANDLERS: dict[type[Event], Callable[[Audience, Any], None]] = {
    rounds.Dealt: Audience._on_dealt,
    rounds.Answered: Audience._on_answered,
    rounds.HandHeld: Audience._on_held,
    rounds.HandFreed: Audience._on_freed,
    rounds.Closed: Audience._on_closed,
    runs.TurnDealt: Audience._on_turn_dealt,
    runs.TurnClosed: Audience._on_turn_closed,
    matches.Paused: Audience._on_paused,
    matches.Interrupted: Audience._on_paused,
    matches.Finished: Audience._on_finished,
    seats.Arrived: Audience._on_arrived,
    seats.Left: Audience._on_left,
    hosts.ProjectorLeft: Audience._on_projector_left,
    seats.Knocked: Audience._on_knocked,
    hosts.HostLinkReplaced: Audience._on_host_linked,
    hosts.HostChosen: Audience._on_host_chosen,
    seats.Released: Audience._on_released,
    seats.Deleted: Audience._on_deleted,
    sets.SetClosed: Audience._on_set_closed,
}
"""What each event calls for, besides drawing the views again."""
