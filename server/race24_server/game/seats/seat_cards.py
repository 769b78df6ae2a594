"""Printed cards, each of which opens one pupil's seat on any device."""

from ..commands import IssueCards, RenewCard, WithdrawCards
from ..events import Event
from ..events.seats import CardsIssued, Released
from ..state import Card, Ms, Room, SeatId
from .roster import guest_seat, person


def issue(room: Room, command: IssueCards, by: SeatId, now: Ms) -> list[Event]:
    """Give these seats cards. A card that has been printed stays valid, unless `replace` is set."""
    seats = [person(guest_seat(room, seat)) for seat in command.cards]
    new = {seat.id: command.cards[seat.id] for seat in seats if command.replace or not seat.card}
    return _change_cards(room, dict(new))


def renew(room: Room, command: RenewCard, by: SeatId, now: Ms) -> list[Event]:
    """Give a signed-out card a new token. If two devices ask at once, both get the first token."""
    seat = room.seat_with_card(command.card.code)
    if seat and seat.card and not seat.card.key:
        return [CardsIssued({seat.id: command.card})]
    return []


def withdraw(room: Room, command: WithdrawCards, by: SeatId, now: Ms) -> list[Event]:
    return _change_cards(room, {seat.id: None for seat in room.seats.values() if seat.card})


def _change_cards(room: Room, cards: dict[SeatId, Card | None]) -> list[Event]:
    """Replace or withdraw cards, and sign out whoever came in with an old one."""
    released = [Released(seat) for seat in cards if room.seats[seat].by_card]
    return [*released, CardsIssued(cards)] if cards else []
