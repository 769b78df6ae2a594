"""What makes a room a class, and what a class keeps from those who have only its code."""

from ..refusal import Refusal
from ..state import Room, Seat


def is_class(room: Room) -> bool:
    """A room is a class if its host says so, or if it is used as only a class is."""
    settings = room.settings
    if settings.occasion == "class" or room.class_list:
        return True
    if room.seats[room.host].plays:
        return False
    has_homework = room.sets_made > 0 and not settings.daily
    is_taught = settings.reveal_seconds is None or settings.levelled
    has_cards = bool(room.card_holders)
    return has_homework or has_cards or (is_taught and settings.occasion is None)


def host_is_here(room: Room) -> bool:
    """Whether the host is connected. A projector counts, as only the host has its link."""
    return bool(room.seats[room.host].link or room.projectors)


def is_closed_without_host(room: Room) -> bool:
    """Whether this is a class whose host is away.

    A class's code is on the wall for all to see, so after the lesson it must open nothing.
    """
    return not host_is_here(room) and is_class(room)


def refuse_without_the_host(room: Room) -> None:
    if is_closed_without_host(room):
        raise Refusal("host_away", "This class is closed until its host is here.")


def last_hidden_match(seat: Seat) -> int:
    """The number of the latest match that this seat's holder may not see, or 0.

    Somebody who taps the name of a pupil who has a card sees no match that was over by then.
    """
    return seat.claimed_after if seat.lacks_its_card else 0


def refuse_without_the_card(seat: Seat) -> None:
    if seat.lacks_its_card:
        raise Refusal("needs_card", "That takes your own card.")
