"""Printed cards, each of which opens one pupil's seat on any device."""

from ..commands import IssueCards, RenewCard, WithdrawCards
from ..events import Event
from ..events.seats import CardsIssued, Released
from ..state import Card, Ms, Room, SeatId
from .roster import guest_seat, person


def issue(room: Room, command: IssueCards, by: SeatId, now: Ms) -> list[Event]:
    """A card that has been printed stays good, unless it is to be replaced."""
    seats = [person(guest_seat(room, seat)) for seat in command.cards]
    new = {seat.id: command.cards[seat.id] for seat in seats if command.replace or not seat.card}
    return _changed(room, dict(new))


def renew(room: Room, command: RenewCard, by: SeatId, now: Ms) -> list[Event]:
    """If two devices ask at once, both get the first one's token."""
    seat = room.seat_with_card(command.card.code)
    return (
        [CardsIssued({seat.id: command.card})] if seat and seat.card and not seat.card.key else []
    )


def withdraw(room: Room, command: WithdrawCards, by: SeatId, now: Ms) -> list[Event]:
    return _changed(room, {seat.id: None for seat in room.seats.values() if seat.card})


def _changed(room: Room, cards: dict[SeatId, Card | None]) -> list[Event]:
    """Whoever came in with the old card has to go."""
    released = [Released(seat) for seat in cards if room.seats[seat].by_card]
    return [*released, CardsIssued(cards)] if cards else []
