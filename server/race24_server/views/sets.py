"""The open sets, as one seat sees them."""

from ..game.runs.assigning import pupils_of
from ..game.sight import Sight
from ..game.state import HandSet, Room, Run, SeatId
from ..protocol import outgoing as out
from ..protocol.view import OpenSet
from .scene import Scene


def open_sets(scene: Scene, sight: Sight, seat: SeatId) -> list[OpenSet] | None:
    """List a seat's open sets. The host has all, with how many finished. A watcher has none."""
    room = scene.room
    if not (room.sets and seat in room.seats):
        return None
    # Somebody who only tapped a name sees the sets that are for all, and not the seat's runs.
    holder = "" if room.seats[seat].lacks_its_card else seat
    own = (
        one
        for one in room.sets.values()
        if one.is_for(holder) or (seat == room.host and not one.is_review)
    )
    # After midnight, the old day's hands are there only for those who have begun them.
    current = (
        one for one in own if not 0 < one.day < room.last_day or one.is_under_way_for(holder)
    )
    return [_open_set(room, one, seat, one.runs.get(holder) or Run()) for one in current]


def _open_set(room: Room, hand_set: HandSet, seat: SeatId, run: Run) -> OpenSet:
    shown = OpenSet(
        set=hand_set.id,
        title=hand_set.title,
        count=hand_set.count,
        due_at=hand_set.due_at,
        played=len(run.turns),
        solved=run.solved,
        needs_card=room.seats[seat].lacks_its_card,
        ops=hand_set.settings.ops,
        whole=hand_set.settings.whole,
        dead_ends=hand_set.settings.dead_ends,
        target=hand_set.settings.target,
        hints=hand_set.settings.hints != "off",
        day=hand_set.day or None,
        deck=hand_set.settings.deck,
        no_negatives=hand_set.settings.no_negatives,
        is_review=hand_set.is_review,
    )
    if seat == room.host:
        pupils = pupils_of(room, hand_set)
        shown.pupils = len(pupils)
        shown.started = sum(one in hand_set.runs for one in pupils)
        shown.finished = sum(map(hand_set.is_finished_by, pupils))
    return shown


def assigned(set_id: int, ref: str | None) -> out.Assigned:
    return out.Assigned(set_id, ref)


def done(hand_set: HandSet, seat: SeatId) -> out.SetDone:
    run = hand_set.runs.get(seat) or Run()
    return out.SetDone(hand_set.id, run.solved, hand_set.count, closed=not run.finished_at)


def seat_cards(room: Room, ref: str | None = None) -> out.SeatCards:
    guests = (seat for seat in room.seats.values() if seat.is_pupil and seat.id != room.host)
    cards = [
        out.SeatCard(seat.id, room.full_name_of(seat.id), seat.card.code if seat.card else None)
        for seat in guests
        if seat.listed or seat.card or not room.class_list
    ]
    return out.SeatCards(cards, ref)
