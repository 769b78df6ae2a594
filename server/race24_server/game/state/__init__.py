"""What a room is at one moment. These shapes are also how it is stored."""

from .basics import (
    BOT_PREFIX,
    NO_HANDICAP,
    Card,
    Draw,
    Face,
    IdHash,
    IdKind,
    Knocker,
    Link,
    Merge,
    Merges,
    Ms,
    Network,
    Pace,
    Phase,
    Plan,
    SeatId,
    is_bot,
    server_of,
)
from .claim import Claim, Earned, Holder
from .hand_set import FIRST_SET_TURN, HandSet, set_of
from .match import Contest, Match, ModeState, Record, Tally
from .night import Game, Night
from .outage import Outage
from .room import Room, Seat
from .round import Answer, Round
from .run import Run, RunsState, SprintState, Turn

__all__ = [
    "BOT_PREFIX",
    "FIRST_SET_TURN",
    "NO_HANDICAP",
    "Answer",
    "Card",
    "Claim",
    "Contest",
    "Draw",
    "Earned",
    "Face",
    "Game",
    "HandSet",
    "Holder",
    "IdHash",
    "IdKind",
    "Knocker",
    "Link",
    "Match",
    "Merge",
    "Merges",
    "ModeState",
    "Ms",
    "Network",
    "Night",
    "Outage",
    "Pace",
    "Phase",
    "Plan",
    "Record",
    "Room",
    "Round",
    "Run",
    "RunsState",
    "Seat",
    "SeatId",
    "SprintState",
    "Tally",
    "Turn",
    "is_bot",
    "server_of",
    "set_of",
]
