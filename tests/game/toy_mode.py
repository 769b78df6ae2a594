"""A mode in one file, with a command, an event, state and parts of the view of its own.

As a program, it is `race24` with that mode added: python -m tests.game.toy_mode serve ...
"""

import sys

from race24_server.cli import main
from race24_server.game import guards
from race24_server.game.commands import Command
from race24_server.game.events import Event
from race24_server.game.matches.running import running
from race24_server.game.mode import Mode, Traits
from race24_server.game.modes import MODES
from race24_server.game.parts import ModePart
from race24_server.game.refusal import Refusal
from race24_server.game.rounds.together import Together
from race24_server.game.sight import shown_name
from race24_server.game.state import ModeState


class Bet(Command, frozen=True):
    pass


class Bets(ModeState):
    doubled: set[str] = set()

    def erase(self, seat):
        self.doubled.discard(seat)


class BetPlaced(Event, frozen=True):
    seat: str

    def apply(self, room):
        room.match.mode_state = bets = room.match.mode_state or Bets()
        bets.doubled.add(self.seat)


class BetsShown(ModePart):
    names: list[str]


class OwnBet(ModePart):
    worth: int


def bet(room, command, by, now):
    if running(room).mode_state:
        raise Refusal("wrong_phase", "Somebody has bet already.")
    return [BetPlaced(by)]


class Betting(Mode):
    """Each answer earns 10, and twice that for the one who was first to bet."""

    name = "betting"
    traits = Traits()
    paced_by = Together
    commands = {Bet: (guards.player, bet)}
    events = (BetPlaced,)
    state = Bets
    parts = (BetsShown, OwnBet)

    def points(self, match, seat, place, helped):
        return 20 if match.mode_state and seat in match.mode_state.doubled else 10

    def shared_part(self, room, match, sight, survey):
        if match.mode_state and sight.sees_ranking:
            return BetsShown([shown_name(room, seat) for seat in match.mode_state.doubled])
        return None

    def own_part(self, room, match, sight, seat, survey):
        return OwnBet(self.points(match, seat, 0, False))


if __name__ in ("__main__", "__mp_main__"):
    MODES[Betting.name] = Betting()
if __name__ == "__main__":
    sys.exit(main())
