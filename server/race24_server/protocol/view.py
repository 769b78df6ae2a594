"""What a page is sent to draw: the parts of a view.

A moment, whose name ends in `_at`, is in Unix milliseconds on the server's clock.
"""

from typing import Literal

from race24_solver import Grade, Hand

from ..game.commands import BotLevel
from ..game.mode import Decider, Traits
from ..game.parts import ModePart, Named, Part, Scorer
from ..game.seats.teams import TeamScore
from ..game.settings import OpenSettings
from ..game.state import Face, Merges, Ms, Phase, SeatId

# The room.


class ShownSettings(OpenSettings, frozen=True, kw_only=True):
    """The settings without `hands`, which would give the coming hands away."""

    own_hands: int
    """How many hands the host brought."""


class StandIn(Part):
    """From when any player may act for a host who is away."""

    next_at: Ms
    start_at: Ms | None
    """It is `null` in a room that never starts without its host."""


class Bot(Named):
    """A computer player. Its name begins with 🤖."""

    level: BotLevel


class RoomState(Part):
    """What seldom changes."""

    settings: ShownSettings
    traits: Traits
    match: int
    """The latest match's number, from 1. It is 0 before the first."""
    host_name: str | None
    class_list: bool
    is_class: bool
    bots: list[Bot]
    stand_in: StandIn | None
    paused_at: Ms | None
    """The moment at which the match's clocks stand still."""
    outage: bool
    """Whether the pause began because the server was away. Such a pause ends by itself."""
    match_ends_at: Ms | None
    """When a sprint ends, or a match that is timed by `minutes`."""
    queue: list[ShownSettings]
    next_game_at: Ms | None
    rematch: list[Named]
    """Those here who have called for a rematch."""


StoreTrouble = Literal["store_away", "store_full"]


# A hand.


class Countdown(Part):
    """The wait for a hand. In a sprint, `round` and `number` are 0."""

    round: int
    number: int
    last: bool
    ends_at: Ms


class Deal(Part):
    """The hand on the table. The message `deal` adds `ends_in_ms`, the time until `ends_at`."""

    round: int
    """It counts from 1, and is never reused in a room. A set's are above 1,000,000,000."""
    number: int
    """The hand's place in the match, the run or the set."""
    cards: Hand
    target: int
    last: bool
    ends_at: Ms | None
    started_at: Ms | None = None
    """Only for a hand that has no clock."""
    hints_at: list[Ms] = []
    """When each of the hand's hints unlocks, used or not."""
    worth: int | None = None
    """In a run: the points that it earns."""
    set: int | None = None


class Lead(Part):
    """Under the handicap, the best answer so far at your table.

    You beat it by answering within `corrected_ms` × your handicap of `started_at`.
    """

    leader: Named | None
    ms: Ms
    corrected_ms: Ms
    started_at: Ms


class Solver(Named):
    """A player's time. Under the handicap, `corrected_ms` decides."""

    ms: Ms
    corrected_ms: Ms | None = None


class Explorer(Named):
    """A player who found other ways after answering."""

    ways: int


class Leader(Scorer):
    """A row of a ranking."""

    place: int
    team: int | None = None
    streak: int = 0
    """Rounds running with points. It counts from two."""


class Result(Part):
    """How a hand ended. At tables, it is that of your table, or of the top one if you have none."""

    round: int
    number: int
    cards: Hand
    winner: SeatId | None
    """In a run, it is your own seat or `null`."""
    winner_name: str | None
    solution: str | None
    """The winner's, or else the solver's. It is `null` while others may be dealt the hand."""
    merges: Merges | None
    last: bool
    grade: Grade
    solved: int
    """How many solved it."""
    next_at: Ms | None
    """It is `null` if the host moves on. In a run, only a pass is followed by a wait."""
    times: list[Solver] = []
    """The fastest five."""
    margin_ms: Ms | None = None
    """Between the first two, if it is under a second."""
    leaders: list[Leader] = []
    """The top five of the match, where its places go by points."""
    teams: list[TeamScore] = []
    explorers: list[Explorer] = []
    tied: int = 0
    """How many answers share a place, because an outage hid who was first."""
    ways: int = 0
    """How many distinct solutions there are. It is 0 where that takes a search: ask `ways`."""
    others: list[str] = []
    """Up to 12 of them, without the one in `solution`."""


# The end of a match.


class Goal(Part):
    """The hands that a room tries to solve together in a sprint."""

    solved: int
    hands: int


class Night(Part):
    """The standings of the night, from its second match."""

    matches: int
    leaders: list[Leader]


class Finished(Part):
    """How the match ended."""

    match: int
    champion: Named | None
    winning_teams: list[int]
    """Several are a draw."""
    leaders: list[Leader]
    teams: list[TeamScore]
    players: int
    decided_by: Decider | None
    """`time` is a tie on points, and `lasting` a knockout that ended before its duel."""
    final: list[Scorer]
    """If a final decided the match: the points in it."""
    settings: ShownSettings
    """The match's own, as are its traits."""
    traits: Traits
    one_sided: bool
    """Whether to offer the handicap for the next match."""
    goal: Goal | None
    night: Night | None
    reveal_at: Ms
    """When the page shows the champion. The podium's other places come 2 s apart before."""
    lobby_at: Ms
    """When the lobby takes the result's place. It is 0 once the host has taken the result down."""


# A seat's own parts.


class OwnRun(Part):
    """How your sprint went. Scores are of earlier sprints under the same settings."""

    tried: int
    best_ms: Ms | None
    last_score: int | None
    best_score: int | None
    pace_before_ms: Ms | None
    """A pace is the typical time for a middling hand."""
    pace_ms: Ms | None
    kept: bool
    """Whether this score counts towards your best."""


class OwnFinish(Part):
    """How the match went for you."""

    score: int
    place: int | None
    solved: int
    low: bool
    """Whether the place is better not shown: it has no points, or is below fifth and the middle."""
    team: int | None
    run: OwnRun | None = None


class OwnNight(Part):
    """How the night has gone for you."""

    points: int
    place: int | None


class Me(Part):
    """Your seat in the match."""

    name: str
    score: int
    team: int | None = None
    table: int | None = None
    """It counts from 0, which is the top table."""
    face: Face | None = None
    handicap: float | None = None
    mode: ModePart | None = None
    finish: OwnFinish | None = None
    night: OwnNight | None = None


class OwnResult(Part):
    """How the hand went for you."""

    place: int | None = None
    """In the match."""
    low: bool = False
    points: int = 0
    ms: Ms | None = None
    corrected_ms: Ms | None = None
    streak: int = 0


class Mine(Part):
    """What you have done with the hand."""

    hints_used: int = 0
    accepted: bool = False
    sat_out: bool = False
    ready: bool = False
    ways: int = 0
    """Found after your answer."""
    result: OwnResult | None = None


class OpenSet(Part):
    """A set that is open for you. The host has them all, with the last three counts."""

    set: int
    title: str
    count: int
    due_at: Ms | None
    played: int
    solved: int
    needs_card: bool
    ops: str
    whole: bool
    dead_ends: bool
    target: int
    hints: bool
    day: int | None = None
    """Of daily hands, counted from 1970."""
    pupils: int | None = None
    started: int | None = None
    finished: int | None = None


class Lane(Scorer):
    """A runner. One with a low place has only a score."""

    place: int | None
    team: int | None = None


class Lanes(Part):
    """A sprint as it stands."""

    near: list[Lane]
    """The five around you."""
    front: list[Lane]
    """For the host and for watchers: up to 12 at the front."""
    teams: list[TeamScore]
    goal: Goal


# Who is here.


class Player(Named):
    """Somebody who is here."""

    team: int | None = None
    handicap: float | None = None


class Racer(Scorer):
    """One of the few in a small match."""

    handicap: float | None = None


class Rival(Named):
    """Somebody at work on the hand."""

    left: int
    """Their number of cards."""


class Crowd(Part):
    """Who is here, and how far they are."""

    round: int
    """The round that the counts are of."""
    present: int
    done: int = 0
    racing: int = 0
    ready: int = 0
    players: list[Player] = []
    """Between matches: the latest 12."""
    rivals: list[Rival] = []
    """Up to five at your table who are nearest to done."""
    field: list[Racer] = []
    """In a match of up to five: all of them."""


class Track(Part):
    """The race within a round, among those who can still win."""

    round: int
    solved: int
    landed: list[Solver]
    chasers: list[Rival]
    """The 12 who are nearest to done."""
    by_cards: list[int]
    """How many are at work with 1, 2, … cards left."""
    leaders: list[Leader] = []
    """As the last result had them, like the teams. The last hand has none."""
    teams: list[TeamScore] = []


SeatStatus = Literal["racing", "solved", "sat_out"]


class Claim(Part):
    """A time for which one device had a listed name, with what was played in it."""

    at: Ms
    moved: bool
    """Whether another device had the name before."""
    matches: int = 0
    solved: int = 0
    passed: int = 0


class Seat(Player):
    """A row of the host's list. A projector is sent only what a `Player` has."""

    away: bool = False
    listed: bool = False
    unclaimed: bool = False
    table: int | None = None
    score: int = 0
    place: int | None = None
    status: SeatStatus | None = None
    can_wipe: bool = False
    handicap_by_hand: float | None = None
    full_name: str | None = None
    in_set: bool = False
    knocking: bool = False
    claims: list[Claim] = []


class Roster(Part):
    """Every seat for the host, and the latest 60 who are here for a projector."""

    seats: list[Seat]
    bans: int = 0
    hidden_teams: list[TeamScore] = []
    """The teams' scores, while `hide_ranking` keeps them from the other parts."""


class View(Part):
    """All that a page draws. Each part is replaced whole, and one that is missing is `null`."""

    room: RoomState
    phase: Phase
    countdown: Countdown | None = None
    deal: Deal | None = None
    lead: Lead | None = None
    result: Result | None = None
    """It lasts until the next round is dealt. In a run it lasts until the next result."""
    finished: Finished | None = None
    mode: ModePart | None = None
    """What the latest match's mode shows."""
    me: Me | None = None
    mine: Mine | None = None
    sets: list[OpenSet] | None = None
    waiting: StoreTrouble | None = None
    """Why nothing can be stored just now. What you send meanwhile waits, and keeps its time."""
    crowd: Crowd | None = None
    """This and the parts below are paced: twice a second in a small room, every 3 s in a class."""
    lanes: Lanes | None = None
    track: Track | None = None
    """For the host and for watchers."""
    roster: Roster | None = None
