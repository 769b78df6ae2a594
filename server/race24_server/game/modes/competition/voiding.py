"""The host's way out of a hand that went wrong."""

from ...commands import Command
from ...events import Event
from ...events.rounds import Closed, Voided
from ...matches.running import running
from ...refusal import Refusal
from ...rounds import answers
from ...state import Ms, Room, SeatId

_NOTICE = 5000


class Void(Command, frozen=True):
    """Strike a hand out, and play it again with new cards. Only the host may, in `tables`.

    It takes the open round, or the one whose result is up. None of its answers counts, in the match
    or in any report. Sending it twice does nothing more.
    """

    round: int


def void(room: Room, command: Void, by: SeatId, now: Ms) -> list[Event]:
    match = running(room)
    if command.round in match.voided:
        return []
    time = room.game_time(now)
    voided = Voided(None if match.settings.reveal_seconds is None else time + _NOTICE)
    if not room.round and room.closed and room.closed.id == command.round:
        if command.round != room.rounds_dealt:
            raise Refusal("wrong_phase", "The match has moved on from that hand.")
        return [voided]
    answers.in_play(room, command.round, now)
    return [Closed((), None, at=time, skipped=True), voided]
