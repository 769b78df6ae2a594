"""What a page is sent to draw: the parts of a view.

A moment, whose name ends in `_at`, is in Unix milliseconds on the server's clock.
"""

from typing import Literal

from race24_solver import Deck, Grade, Hand

from ..game.commands import BotLevel
from ..game.mode import Decider, Traits
from ..game.parts import ModePart, Named, Part, Programme, Reached, Scorer
from ..game.seats.teams import TeamScore
from ..game.settings import OpenSettings
from ..game.state import Face, Merges, Ms, Phase, SeatId

# The room.


class ShownSettings(OpenSettings, frozen=True, kw_only=True):
    """The settings without `hands`, which would give the coming hands away."""

    own_hands: int
    """How many hands the host brought."""


class StandIn(Part):
    """The moments from which any player may act for a host who is away."""

    next_at: Ms
    """From then a player may send `next`. It is 30 s after a playing host left, and 5 minutes
    after a host who does not play."""
    start_at: Ms | None
    """From then a player may send `start`. It is 30 s after the host left. It is `null` if the
    `occasion` is `class`. It is also `null` if the host does not play, and the room has a class
    list or waits for her after each hand."""
    choose_at: Ms | None = None
    """From then the friends may send `choose_host`. It is `null` where they never may."""
    candidates: list[Scorer] = []
    """Up to 12 of those who may vote and be chosen. Each score is a number of votes."""


class Bot(Named):
    """A computer player. Its name begins with 🤖."""

    level: BotLevel


class RoomState(Part):
    """The facts about a room that seldom change."""

    settings: ShownSettings
    """During a match with divisions, a player is sent the deck and the rules of their own."""
    traits: Traits
    match: int
    """The latest match's number, from 1. It is 0 before the first."""
    host_name: str | None
    class_list: bool
    """Whether the room has a class list."""
    is_class: bool
    """Whether the room is a [class](data.md#who-may-learn-what)."""
    bots: list[Bot]
    stand_in: StandIn | None
    """It is `null` while the host is here, and while a competition waits for her."""
    paused_at: Ms | None
    """The moment at which the match's clocks stand still, or `null` while they run."""
    outage: bool
    """Whether the pause follows an [outage](guarantees.md#outages). Such a pause ends by itself."""
    match_ends_at: Ms | None
    """The end of a sprint, or of a match that is timed by `minutes`."""
    queue: list[ShownSettings]
    """The settings of each queued game."""
    next_game_at: Ms | None
    """When the next queued game starts."""
    rematch: list[Named] | None
    """Those here who have called for a rematch. It is `null` where only the host may start."""


StoreTrouble = Literal["store_away", "store_full"]


# A hand.


class Countdown(Part):
    """The wait for a hand. In a sprint, `round` and `number` are 0."""

    round: int
    number: int
    last: bool
    ends_at: Ms


class DivisionHand(Part):
    """The hand of one division."""

    cards: Hand
    target: int
    solution: str | None = None
    """The solver's solution in infix, once the hand has closed."""


class Deal(Part):
    """The hand on the table.

    The message `deal` also has `ends_in_ms`, which is the time left until `ends_at`, or `null`.
    """

    round: int
    """The hand's id. It counts from 1, and is never reused in a room. The ids of a set's hands
    are above 1,000,000,000."""
    number: int
    """The hand's place in the match, the run or the set, from 1."""
    cards: Hand
    """The cards, in the same order for everybody in your division."""
    target: int
    last: bool
    """Whether the match or the run ends with this hand, unless a play-off follows."""
    ends_at: Ms | None
    """When the hand's time is up, or `null` if it has no clock. In a sprint it is the sprint's
    end."""
    started_at: Ms | None = None
    """When the round began. It is sent only for a round that has no clock."""
    hints_at: list[Ms] = []
    """When each of the hand's hints unlocks, used or not."""
    worth: int | None = None
    """The points that a hand of a run earns."""
    set: int | None = None
    """The set that the hand belongs to."""
    divisions: list[DivisionHand] = []
    """Each division's hand, if there are divisions. Only the host and watchers get them."""


class Lead(Part):
    """The best answer so far at your table, in a round with the handicap.

    You beat it by answering within `corrected_ms` × your handicap of `started_at`.
    """

    leader: Named | None
    """It is `null` while the ranking is hidden."""
    ms: Ms
    corrected_ms: Ms
    started_at: Ms


class Solver(Named):
    """A player who solved the hand, with their time."""

    ms: Ms
    corrected_ms: Ms | None = None
    """The time under the handicap, which then decides."""


class Explorer(Named):
    """A player who found other ways after answering."""

    ways: int


class Leader(Scorer):
    """A row of a ranking.

    A player who is removed during a match has no place in it. One who is removed later keeps the
    place, with an empty `name`.
    """

    place: int
    team: int | None = None
    streak: int = 0
    """How many rounds in a row they have scored in. A streak counts from two."""


class Result(Part):
    """How a hand ended. The message `result` comes once, when the hand closes.

    In `tables`, the winner, the solution and the times are those of your table, or of the top table
    if you have none.
    """

    round: int
    number: int
    cards: Hand
    winner: SeatId | None
    """The winner's seat, or `null`. In a run, it is your own seat if you solved the hand."""
    winner_name: str | None
    solution: str | None
    """The winner's solution in infix, or else the solver's. It is `null` while others may still
    be dealt the hand."""
    merges: Merges | None
    """The same solution as merges."""
    last: bool
    """Whether the match or the run ends with this hand."""
    grade: Grade
    solved: int
    """How many players solved the hand."""
    next_at: Ms | None
    """When the room moves on, or `null` if it waits for the host. In a run, only a pass is
    followed by a wait."""
    times: list[Solver] = []
    """The five fastest solvers."""
    margin_ms: Ms | None = None
    """The gap between the first two, if it is under a second."""
    leaders: list[Leader] = []
    """The top five of the match, in a mode whose places go by points."""
    teams: list[TeamScore] = []
    """The teams, best first. The `place` of an empty team is `null`."""
    explorers: list[Explorer] = []
    """Up to five players who found other ways."""
    tied: int = 0
    """How many answers [share a place](guarantees.md#outages), because an outage hid who was
    first. `winner` may be just one of those."""
    ways: int = 0
    """How many distinct solutions there are. It is 0 where that takes a search: ask `ways`."""
    others: list[str] = []
    """Up to 12 of them, without the one in `solution`."""
    is_void: bool = False
    """Whether the host has struck the hand out. Its number is then played again."""
    divisions: list[DivisionHand] = []
    """As in `Deal`."""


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
    """How the match ended. The message `finished` comes once, when it ends.

    With divisions it is about your own, or the first if you are in none.
    """

    match: int
    champion: Named | None
    """It is `null` if nobody scored, or if the first place is shared."""
    winning_teams: list[int]
    """The numbers of the best teams. More than one means a draw."""
    leaders: list[Leader]
    """The top five."""
    teams: list[TeamScore]
    """The teams, best first."""
    players: int
    """How many played."""
    decided_by: Decider | None
    """What made the champion, or `null` if there is none. `time` means a tie on points,
    `lasting` a knockout that ended before its duel, and `play_off` a tie that was played off."""
    final: list[Scorer]
    """The points of the final alone, if a final decided the match."""
    settings: ShownSettings
    """The settings that the match was played under. The room's may have changed since."""
    traits: Traits
    """The traits of the match's own mode."""
    one_sided: bool
    """Whether to offer the handicap for the next match."""
    goal: Goal | None
    night: Night | None
    reveal_at: Ms
    """When the page shows the champion, or 0 for at once. The podium's other places come before
    that, 2 s apart."""
    lobby_at: Ms
    """When the lobby takes the result's place. It is 0 once the host has taken the result down."""


# A seat's own parts.


class OwnRun(Part):
    """How your sprint went."""

    tried: int
    """How many hands you solved or passed."""
    best_ms: Ms | None
    """Your fastest time."""
    last_score: int | None
    """Your score in the last sprint under the same settings."""
    best_score: int | None
    """Your best score in the earlier sprints under the same settings."""
    pace_before_ms: Ms | None
    """Your pace before the sprint. A pace is the typical time for a middling hand."""
    pace_ms: Ms | None
    """Your pace after the sprint."""
    kept: bool
    """Whether this score counts towards your best. It does not if the hands were the host's own,
    or if the host ended the sprint."""


class OwnFinish(Part):
    """How the match went for you."""

    score: int
    place: int | None
    solved: int
    low: bool
    """Whether the place is better not shown. That is so if more than five played, and the place
    has no points or is below both fifth and the middle."""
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
    """Your team's number, from 0."""
    table: int | None = None
    """Your table's number. It counts from 0, which is the top table."""
    face: Face | None = None
    handicap: float | None = None
    """Your handicap in the latest round of the running match."""
    boost: float | None = None
    """How many times your points counted in that round, if the handicap raised them."""
    mode: ModePart | None = None
    """What the mode shows to you alone."""
    finish: OwnFinish | None = None
    """It is sent once the match is over."""
    night: OwnNight | None = None


class OwnResult(Part):
    """How the hand went for you."""

    place: int | None = None
    """Your place in the match so far."""
    low: bool = False
    """Whether the place is better not shown, as in `OwnFinish`."""
    points: int = 0
    ms: Ms | None = None
    corrected_ms: Ms | None = None
    """Your time under the handicap."""
    streak: int = 0
    """How many rounds in a row you have scored in. A streak counts from two."""


class Mine(Part):
    """What you have done with the current hand."""

    hints_used: int = 0
    was_helped: bool = False
    """Whether you have had a hint or a nudge for this hand."""
    accepted: bool = False
    """Whether your answer was accepted."""
    sat_out: bool = False
    ready: bool = False
    ways: int = 0
    """How many other solutions you found after your answer."""
    result: OwnResult | None = None
    holds_until: Ms | None = None
    """With the buzzer: when your claim lapses, if you have the hand."""
    is_taken: bool = False
    """Whether somebody else at your table has the hand."""
    taken_by: str = ""
    """Their name, unless the ranking is hidden."""
    lapsed: bool = False
    """Whether your claim has lapsed."""
    claims_from: Ms | None = None
    """When you may claim this hand, if your claim of the last one lapsed."""


class OpenSet(Part):
    """A set that is open for you. The host is sent every open set but the reviews."""

    set: int
    title: str
    count: int
    due_at: Ms | None
    played: int
    """How many of its hands you have played."""
    solved: int
    needs_card: bool
    """Whether you must sign in with your card to play it."""
    ops: str
    whole: bool
    dead_ends: bool
    target: int
    hints: bool
    day: int | None = None
    """The day of a set of daily hands, counted from 1970."""
    deck: Deck = "classic"
    no_negatives: bool = False
    is_review: bool = False
    """Whether it holds your own missed hands."""
    pupils: int | None = None
    """How many pupils the set is for. Only the host gets this count and the next two."""
    started: int | None = None
    finished: int | None = None


class Lane(Scorer):
    """A player in a sprint. If their place is low, others are sent only the score."""

    place: int | None
    team: int | None = None


class Lanes(Part):
    """The standings of a running sprint."""

    near: list[Lane]
    """The five players around you in the ranking."""
    front: list[Lane]
    """Up to 12 players at the front. Only the host and watchers get them."""
    teams: list[TeamScore]
    goal: Goal


# Who is here.


class Player(Named):
    """Somebody who is here."""

    team: int | None = None
    handicap: float | None = None
    """It is sent while the setting `handicap` is on."""


class Racer(Scorer):
    """A player in a match of up to five."""

    handicap: float | None = None


class Rival(Named):
    """A player who is still working on the hand."""

    left: int
    """How many cards they have left."""


class Crowd(Part):
    """Who is here, and how far they are."""

    round: int
    """The round that the counts are of, or 0."""
    present: int
    """How many players are here. In a match, a shared device counts as one."""
    done: int = 0
    """How many have answered or sat out in the open round."""
    racing: int = 0
    """How many are still working on it."""
    ready: int = 0
    """How many are ready for the next hand."""
    players: list[Player] = []
    """The 12 who came last. They are sent only between matches."""
    rivals: list[Rival] = []
    """Up to five players at your table who are nearest to done. It is empty in a class."""
    field: list[Racer] = []
    """All the players, in a match of up to five."""


class Track(Part):
    """The race within a round, among those who can still win."""

    round: int
    solved: int
    """How many have solved the hand."""
    landed: list[Solver]
    """The best 12 solvers so far, or 12 times the number of divisions. In a class it ends with the
    front half, except among those who have gone on in a competition."""
    chasers: list[Rival]
    """The 12 who are nearest to done. It is empty in a class."""
    by_cards: list[int]
    """How many are at work with 1, 2, … cards left."""
    leaders: list[Leader] = []
    """The leaders as the last result had them. On the last hand, this and `teams` are empty."""
    teams: list[TeamScore] = []
    holders: list[Named] = []
    """With the buzzer, up to 12 of those whose claims have the hand now."""


SeatStatus = Literal["racing", "solved", "sat_out", "lapsed"]


class Claim(Part):
    """A time for which one device had a listed name, with what was played in it.

    A claim begins each time that a device takes a listed name without its card. It lasts until
    another device or the card takes the name. A token that a claim has ended gets `bad_token` with
    the `name`. Keep that token, as it works again if the host undoes the claim with `release`.
    """

    at: Ms
    """When the claim began."""
    moved: bool
    """Whether another device had the name before."""
    matches: int = 0
    """How many matches were played under it."""
    solved: int = 0
    """How many hands of sets were solved under it."""
    passed: int = 0
    """How many hands of sets were passed under it."""


class Seat(Player):
    """A row of the host's list. A projector is sent only the fields of a `Player`."""

    away: bool = False
    waits_turn: bool = False
    """Whether the pupil is here, while another has the device that they share."""
    listed: bool = False
    """Whether the name is on the class list."""
    unclaimed: bool = False
    """Whether the name is on the class list, and nobody has taken it."""
    put_out: bool = False
    """Whether the host has removed this listed pupil from the running competition."""
    table: int | None = None
    score: int = 0
    place: int | None = None
    reached: Reached | None = None
    """How far the seat has come, in a match of `tables` that is long enough for a final."""
    status: SeatStatus | None = None
    """What the seat has done with the latest round."""
    can_wipe: bool = False
    """Whether `release` with `wipe` can drop its points in this lesson's latest match."""
    handicap_by_hand: float | None = None
    """The handicap that the host has set."""
    full_name: str | None = None
    class_name: str = ""
    """The class that the pupil plays for in a competition."""
    in_set: bool = False
    """Whether the seat is playing a set."""
    knocking: bool = False
    """Whether somebody is asking for this seat. The host answers with `let_in`."""
    claims: list[Claim] = []
    """The claims of the last 14 days, up to 20, oldest first."""


class Roster(Part):
    """The room's seats. The host gets all, and a projector the latest 60 who are here."""

    seats: list[Seat]
    bans: int = 0
    """How many bans there are."""
    hidden_teams: list[TeamScore] = []
    """The teams' scores, while `hide_ranking` keeps them from the other parts."""
    programme: Programme | None = None
    """Between matches, the plan of the coming one, if it has `stages`. Only the host gets it."""


class View(Part):
    """Everything that a page draws, in named parts.

    A part is always replaced whole, and one that is missing is `null`. The parts `crowd`, `lanes`,
    `track` and `roster` are paced: they come at most twice a second or so. In a larger room they
    come less often, above all to players, who get them every 3 s in a class.
    """

    room: RoomState
    """The room's settings, clocks and host."""
    phase: Phase
    """Where the room is in a match. In `reveal`, a result is shown."""
    countdown: Countdown | None = None
    """The wait for the coming hand."""
    deal: Deal | None = None
    """The open hand. In a run, it is your own."""
    lead: Lead | None = None
    """The answer to beat, under the handicap."""
    result: Result | None = None
    """The latest hand's result. It lasts until the next round is dealt, and in a run until the
    next result."""
    finished: Finished | None = None
    """How the latest match ended, once it is over."""
    mode: ModePart | None = None
    """What the latest match's mode shows."""
    me: Me | None = None
    """Your seat, if you play."""
    mine: Mine | None = None
    """What you have done with the current hand, if anything."""
    sets: list[OpenSet] | None = None
    """Your open sets."""
    waiting: StoreTrouble | None = None
    """Why nothing can be stored just now. What you send meanwhile waits, and keeps its time."""
    crowd: Crowd | None = None
    """Who is here, and how far they are."""
    lanes: Lanes | None = None
    """The standings, during a sprint."""
    track: Track | None = None
    """The race within a round. Only the host and watchers get it."""
    roster: Roster | None = None
    """The seats. Only the host and the projector get it."""
