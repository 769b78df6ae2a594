"""Handlers of the messages about pupils' cards."""

import asyncio

from .. import tokens
from ..game import commands, guards
from ..game.state import Card
from ..protocol import incoming
from ..views import sets as views
from .call import Call

_CARDS_AT_ONCE = 200


def seat_cards(call: Call, asked: incoming.SeatCards) -> None:
    guards.host(call.audience.room, call.seat, call.hub.clock.now())
    call.reply(views.seat_cards(call.audience.room, call.envelope.ref))


async def issue_cards(call: Call, message: incoming.IssueCards) -> None:
    room = call.audience.room
    guards.host(room, call.seat, call.hub.clock.now())
    seats = message.seats or [card.id for card in views.seat_cards(room).cards]
    cards = {}
    for seat in seats:
        cards[seat] = new_card(tokens.new_card_code())
        if len(cards) % _CARDS_AT_ONCE == 0:
            await asyncio.sleep(0)
    await call.audience.runner.ask(commands.IssueCards(cards, message.replace), call.seat)
    call.reply(views.seat_cards(room, call.envelope.ref))


def new_card(code: str) -> Card:
    key = tokens.new_key()
    return Card(code, key, tokens.hashed(key))
