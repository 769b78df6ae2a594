"""Reading a closed hand for somebody who may be kept from the room's past."""

from ..game.rounds.answers import unknown_round
from ..game.seats import classroom
from ..game.sight import may_see_match
from ..game.state import Contest, Match, Round, Turn, set_of
from ..log import records
from .call import Call


def may_not_see(call: Call, match: Match) -> bool:
    viewer = call.caller.viewer
    return not may_see_match(call.audience.room, viewer.seat, viewer.came_after, match.number)


def refuse_sets_without_the_card(call: Call) -> None:
    if seat := call.audience.room.seats.get(call.seat):
        classroom.refuse_without_the_card(seat)


async def closed_hand(call: Call, round_id: int) -> tuple[Contest, Round | Turn]:
    """Read a closed hand. One that the caller may not see is refused as if never dealt."""
    if set_of(round_id):
        refuse_sets_without_the_card(call)
    contest, hand = await records.closed_hand(
        call.hub.store, call.audience.room, call.seat, round_id
    )
    if isinstance(contest, Match) and may_not_see(call, contest):
        raise unknown_round(round_id)
    return contest, hand
