"""Telling the seats on this server about their sets."""

from collections.abc import Mapping

from ..game.events import Event, claims, seats, sets
from ..game.state import Ms, Room, SeatId
from ..views import runs as run_views
from ..views import sets as views
from .peer import Viewer

EVENTS = (
    *(sets.Assigned, sets.Rescheduled, sets.SetClosed, sets.SetFiled),
    *(sets.SetTurnDealt, sets.SetTurnClosed, seats.Carded, seats.Merged),
    *(sets.SetReopened, claims.ClaimUndone),
)


def tell(room: Room, seated: Mapping[SeatId, Viewer], event: Event, now: Ms) -> None:
    match event:
        case sets.SetTurnDealt(set_id, seat):
            turn, is_in_it = room.sets[set_id].turn_of(seat), room.apart.get(seat) == set_id
            if turn and is_in_it and seat in seated and not event.asked:
                seated[seat].tell(run_views.deal(room, room.sets[set_id], turn, now))
        case sets.SetTurnClosed(set_id, seat):
            hand_set, viewer = room.sets[set_id], seated.get(seat)
            if viewer and (turn := hand_set.runs[seat].last):
                viewer.tell(run_views.result(room, hand_set, turn, now))
                viewer.tell(views.sets(room, seat))
                if hand_set.is_finished_by(seat):
                    viewer.tell(views.done(hand_set, seat))
        case sets.SetClosed(set_id):
            for seat, own in room.apart.items():
                if own == set_id and seat in seated:
                    seated[seat].tell(views.done(room.sets[set_id], seat))
        case _:
            for seat, viewer in seated.items():
                viewer.tell(views.sets(room, seat))
