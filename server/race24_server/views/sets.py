"""The open sets, as one seat sees them."""

from ..game.assigning import pupils_of
from ..game.state import HandSet, Room, SeatId, SetRun
from ..protocol import outgoing as out


def open_sets(room: Room, seat: SeatId) -> list[out.OpenSet]:
    """The host's has all of them, with how many have finished. A watcher has none."""
    if seat not in room.seats:
        return []
    holder = "" if room.seats[seat].lacks_its_card else seat  # A tap shows only what all have.
    own = (one for one in room.sets.values() if seat == room.host or one.is_for(holder))
    return [_open_set(room, one, seat, one.runs.get(holder) or SetRun()) for one in own]


def _open_set(room: Room, hand_set: HandSet, seat: SeatId, run: SetRun) -> out.OpenSet:
    shown = out.OpenSet(
        *(hand_set.id, hand_set.title, hand_set.count, hand_set.due_at, len(run.turns), run.solved),
        needs_card=room.seats[seat].lacks_its_card,
        ops=hand_set.settings.ops,
        whole=hand_set.settings.whole,
        day=hand_set.day or None,
    )
    if seat == room.host:
        pupils = pupils_of(room, hand_set)
        shown.pupils, shown.started = len(pupils), sum(one in hand_set.runs for one in pupils)
        shown.finished = sum(map(hand_set.is_finished_by, pupils))
    return shown


def sets(room: Room, seat: SeatId) -> out.Sets:
    return out.Sets(open_sets(room, seat))


def assigned(set_id: int, ref: str | None) -> out.Assigned:
    return out.Assigned(set_id, ref)


def done(hand_set: HandSet, seat: SeatId) -> out.SetDone:
    run = hand_set.runs.get(seat) or SetRun()
    return out.SetDone(hand_set.id, run.solved, hand_set.count, closed=not run.finished_at)


def seat_cards(room: Room, ref: str | None = None) -> out.SeatCards:
    guests = (seat for seat in room.seats.values() if seat.is_pupil and seat.id != room.host)
    cards = [
        out.SeatCard(seat.id, room.full_name_of(seat.id), seat.card.code if seat.card else None)
        for seat in guests
        if seat.listed or seat.card or not room.class_list
    ]
    return out.SeatCards(cards, ref)
