"""Knockout: after a warm-up, the slowest third goes out on each hand, and the last two duel.

Everybody plays every hand. Points are as in `everyone`. Those that a player scores after going out
count towards a separate prize, the chase.
"""

from collections.abc import Collection, Mapping, Sequence
from heapq import nsmallest
from itertools import islice
from operator import countOf

from msgspec.structs import replace

from ..events import Event
from ..events.base import match_of
from ..matches import scoring
from ..mode import Closing, Decider, Mode, Traits
from ..parts import ModePart, Named, Scorer, Stage
from ..randomness import seeded_random
from ..rounds.together import Together
from ..settings import Settings
from ..sight import MOST_NAMES_SHOWN, Sight, named, prize_leaders, stage
from ..state import Match, ModeState, Ms, Room, Round, SeatId

FIRST_TO = 3
"""How many hands a finalist must win to win the duel."""
MOST_HANDS = 30
MOST_UNSOLVED = 3
"""The match ends after this many hands in a row that nobody who is still in solves."""

TO_FINISH = 10_000
"""How long a hand stays open once it is settled who goes on."""


class KnockoutState(ModeState):
    """Who is still in a knockout, and who went out when."""

    in_play: dict[SeatId, int] = {}  # who is still in, with their wins in the duel
    out: dict[SeatId, int] = {}  # who is out, and in which hand they went; the worst first
    chase: dict[SeatId, int] = {}  # points since going out, or coming late
    blanks: int = 0  # hands in a row that nobody who is still in has solved
    has_rivals: bool = False  # two or more have been in; until then, whoever comes is in

    def erase(self, seat: SeatId) -> None:
        for by_seat in (self.in_play, self.out, self.chase):
            by_seat.pop(seat, None)


class KnockoutField(ModePart):
    """The state of a knockout that everybody sees: who is left, and who has just gone out."""

    stage: Stage
    """How many players are still in, and the two finalists once the duel has begun."""
    going: int
    """How many players the coming hand will put out."""
    went: list[Named]
    """Up to 12 of the players whom the last hand put out. A class is told only how many."""
    chasers: list[Scorer]
    """The best three of the players who are out, by the points that they have scored since. If more
    than three share the lead, it has up to 12 of those."""
    leading_chasers: int
    """How many of the players who are out share the lead."""


class KnockoutSeat(ModePart):
    """Your own state in a knockout. It is sent only once you are out."""

    out_in: int
    """The number of the hand that put you out, or 0 if you joined too late to be in."""


class HandJudged(Event, frozen=True, tag="Judged"):
    """The hand that is closing has let players in, put some out, or given a finalist a win."""

    entered: tuple[SeatId, ...] = ()
    out: tuple[SeatId, ...] = ()  # the worst first
    winner: SeatId | None = None  # who won the hand, in the duel
    chase: dict[SeatId, int] = {}  # the points of those who were out already
    blanks: int = 0

    def apply(self, room: Room) -> None:
        match = match_of(room)
        state = match.mode_state = _state(match)
        state.in_play |= dict.fromkeys(self.entered, 0)
        state.has_rivals |= len(state.in_play) > 1
        if self.entered:  # Nobody keeps a win from before they had a rival.
            state.in_play = dict.fromkeys(state.in_play, 0)
        for seat in self.out:
            del state.in_play[seat]
            state.out[seat] = match.played + 1
        if self.winner:
            state.in_play[self.winner] += 1
        for seat, points in self.chase.items():
            state.chase[seat] = state.chase.get(seat, 0) + points
        state.blanks = self.blanks


class Knockout(Mode):
    name = "knockout"
    traits = Traits(counted=False, head_to_head=True)
    paced_by = Together
    events = (HandJudged,)
    state = KnockoutState
    parts = (KnockoutField, KnockoutSeat)
    places_by_points = False

    def checked(self, settings: Settings) -> Settings:
        return replace(settings, minutes=None)

    def hands(self, settings: Settings) -> int | None:
        return len(settings.hands) if settings.hands else None

    def last_round(self, match: Match) -> int | None:
        return min(match.own_hands or MOST_HANDS, MOST_HANDS)

    def decided_at(self, match: Match, round_: Round) -> Ms | None:
        """Once enough have solved the hand to settle who goes on, it stays open a little longer.

        The others can then still score, and have a solution of their own to show.
        """
        contenders = _still_in(match)
        needed = staying(len(contenders)) if len(contenders) > 2 else 1
        if not _state(match).has_rivals or len(round_.answers) < needed:
            return None
        times = nsmallest(needed, map(round_.corrected_ms, round_.answers.keys() & contenders))
        if len(times) < needed:
            return None
        at_work = (seat for seat in (*round_.racing, *round_.absent) if seat in contenders)
        slowest_to_stay = max(times[-1], 0)
        return round_.started_at + round_.ms_to_match(slowest_to_stay, at_work) + TO_FINISH

    def was_taken(self, round_: Round) -> bool:
        was_cut_short = round_.closed_at < (round_.deadline or 0)
        return was_cut_short and bool(round_.answers or round_.deleted_answers)

    def points(self, match: Match, seat: SeatId, place: int, helped: bool) -> int:
        return scoring.points_for_place(place, helped)

    def closing(self, match: Match, round_: Round, points: Mapping[SeatId, int]) -> Closing:
        state = _state(match)
        contenders = _still_in(match)
        if not state.has_rivals:  # This hand was a warm-up.
            entered = _newcomers(match)
            if entered:
                return Closing([HandJudged(entered)])
        solvers = [seat for seat in points if seat in contenders]
        chase = {seat: earned for seat, earned in points.items() if seat not in contenders}
        if state.has_rivals and len(contenders) < 2:  # The host has removed the others.
            return Closing([HandJudged(chase=chase)], is_last=True)
        if not solvers:
            blanks = state.blanks + 1
            return Closing(
                [HandJudged(chase=chase, blanks=blanks)], is_last=blanks >= MOST_UNSOLVED
            )
        if len(contenders) <= 2:
            if len(round_.tied & set(solvers)) > 1:  # Nobody can know which was first.
                return Closing([HandJudged(chase=chase)])
            has_won = contenders[solvers[0]] + 1 == FIRST_TO
            return Closing([HandJudged(winner=solvers[0], chase=chase)], is_last=has_won)
        out = _going_out(match, round_, contenders, solvers)
        return Closing([HandJudged(out=out, chase=chase)])

    def shared_part(self, room: Room, match: Match, sight: Sight, survey: None) -> KnockoutField:
        state = _state(match)
        contenders = _still_in(match)
        left = len(contenders)
        final = {seat: contenders[seat] for seat in _finalists(match)}
        went = [seat for seat, hand in reversed(state.out.items()) if hand == match.played]
        names_them = sight.sees_ranking and sight.may_name_the_slow
        shows_chase = sight.sees_ranking and not sight.front_only
        chase = _without_removed(match, state.chase) if shows_chase else {}
        leading = countOf(chase.values(), max(chase.values(), default=0))
        shown = stage(room, sight, left if match.mode_state else None, final)
        return KnockoutField(
            stage=replace(shown, first_to=FIRST_TO, went_count=len(went)),
            going=left - staying(left) if left > 2 else 0,
            went=[named(Named, room, seat) for seat in went[:MOST_NAMES_SHOWN]]
            if names_them
            else [],
            chasers=[named(Scorer, room, seat, chase[seat]) for seat in prize_leaders(chase)],
            leading_chasers=leading,
        )

    def own_part(
        self, room: Room, match: Match, sight: Sight, seat: SeatId, survey: None
    ) -> KnockoutSeat | None:
        out_in = self.out_in(match, seat)
        return None if out_in is None else KnockoutSeat(out_in)

    def contenders(self, match: Match) -> Collection[SeatId] | None:
        return _still_in(match) if match.mode_state else None

    def decided_by(self, match: Match, best_first: Sequence[SeatId]) -> Decider:
        has_anybody_gone = any(self.out_in(match, seat) is not None for seat in best_first)
        if has_anybody_gone and not self.final_scores(match):
            return "lasting"
        return super().decided_by(match, best_first)

    def out_in(self, match: Match, seat: SeatId) -> int | None:
        """The number of the round that put the seat out, or 0 if it came too late."""
        state = _state(match)
        return state.out.get(seat, 0) if state.has_rivals and seat not in state.in_play else None

    def final_scores(self, match: Match) -> dict[SeatId, int]:
        """The finalists' wins in the duel, even if the match ended in the middle of it."""
        wins = {seat: _state(match).in_play[seat] for seat in _finalists(match)}
        if not any(wins.values()):
            return {}
        return {seat: wins[seat] for seat in self.places(match) if seat in wins}

    def rank(self, match: Match) -> dict[SeatId, int]:
        """Those who are in rank by wins and then points, and the rest by how long they lasted."""
        state = _state(match)
        by_points = scoring.places(match)
        lasted = {seat: order for order, seat in enumerate(state.out, 1)}
        merits = {
            seat: (-state.in_play.get(seat, -1), -lasted.get(seat, 0), place)
            for seat, place in by_points.items()
        }
        return scoring.shared_places(sorted(merits.items(), key=lambda one: one[1]))


def staying(contenders: int) -> int:
    """How many of this many contenders stay in after a hand.

    >>> [staying(count) for count in (20, 13, 9, 6, 4, 3)]
    [13, 9, 6, 4, 3, 2]
    """
    return round(contenders * 2 / 3)


def _state(match: Match) -> KnockoutState:
    return match.mode_state or KnockoutState()


def _without_removed(match: Match, by_seat: dict[SeatId, int]) -> dict[SeatId, int]:
    return {seat: value for seat, value in by_seat.items() if not match.tallies[seat].removed}


def _still_in(match: Match) -> dict[SeatId, int]:
    return _without_removed(match, _state(match).in_play)


def _finalists(match: Match) -> list[SeatId]:
    """Those who are still in, once they are two or fewer."""
    still_in = (seat for seat in _state(match).in_play if not match.tallies[seat].removed)
    first_three = list(islice(still_in, 3))
    return first_three if len(first_three) < 3 else []


def _newcomers(match: Match) -> tuple[SeatId, ...]:
    known: Collection[SeatId] = _state(match).in_play
    return tuple(s for s, tally in match.tallies.items() if not tally.removed and s not in known)


def _going_out(
    match: Match, round_: Round, contenders: Collection[SeatId], solvers: Sequence[SeatId]
) -> tuple[SeatId, ...]:
    """The slowest third, the worst first. Whoever is tied with somebody who stays is spared."""
    unsolved = set(contenders).difference(solvers)
    best_first = [*solvers, *sorted(unsolved, key=lambda seat: _rank_unsolved(match, round_, seat))]
    cut = staying(len(contenders))
    spared = round_.tied if round_.tied & set(best_first[:cut]) else ()
    return tuple(seat for seat in reversed(best_first[cut:]) if seat not in spared)


def _rank_unsolved(match: Match, round_: Round, seat: SeatId) -> tuple[float, ...]:
    """The sort key for those who did not solve a hand: presence, score, time, then chance."""
    tally = match.tallies[seat]
    return (
        not round_.has_seen(seat),
        -tally.score,
        tally.ms,
        seeded_random(match.seed, seat, round_.id),
    )
