"""Where the players of a division stand: who leads, who goes on, and who has to play off."""

from collections.abc import Container
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from ...matches import scoring
from ...parts import StageName, Status
from ...randomness import seeded_random
from ...state import Match, SeatId, number_of
from . import drawing, planning
from .state import STAGES, Mark, last_of_period, plan_of, state_of

MEDALS = 3
MOST_PLAY_OFFS = 3
"""A play-off ends after this many hands, or after `MOST_UNSOLVED` that none of its players solves.

Then the time in the stage decides, then the points of the whole match, and then a lot.
"""
MOST_UNSOLVED = 2

_FEWEST_SEMIFINALISTS = 6


class Merit(NamedTuple):
    """What players can see to be the same in a tie. Less is better."""

    stage: int
    points: int
    earlier_play_off: int
    play_off: int


class Standings:
    """One division as things stand. Make a new one when the match has changed."""

    def __init__(self, match: Match, division: int, *, ends_now: bool = False) -> None:
        """`ends_now` says that the clock has cut the heats short."""
        self.match = match
        self.state = state_of(match)
        self.tallies = {s: one for s, one in match.tallies.items() if one.division == division}
        self._placed = {seat: one for seat, one in self.tallies.items() if not one.removed}
        self.is_period_over = ends_now or match.played >= last_of_period(match)
        self._reached = dict.fromkeys(self.tallies, 0)
        for level, seats in enumerate((self.state.semifinalists, self.state.finalists), 1):
            self._reached |= {seat: level for seat in seats or () if seat in self.tallies}
        self.stage = STAGES[max(self._reached.values(), default=0)]

    # What each has done.

    def reached(self, seat: SeatId) -> StageName:
        return STAGES[self._reached.get(seat, 0)]

    def is_in(self, seat: SeatId) -> bool:
        """Whether the seat plays the division's present stage."""
        return self.reached(seat) == self.stage

    @cached_property
    def _has_closed_its_heats(self) -> bool:
        return self.stage != "heats" or not self.state.frozen.keys().isdisjoint(self.tallies)

    @cached_property
    def marks(self) -> dict[SeatId, Mark]:
        """What each has made of the last stage that they were in, so far."""
        fixed = self.state.out | self.state.frozen
        return {seat: fixed.get(seat) or self._mark(seat) for seat in self.tallies}

    def _mark(self, seat: SeatId) -> Mark:
        tally = self.tallies[seat]
        score, ms = self.state.before.get(seat, (0, 0))
        if self._reached[seat]:
            return Mark(tally.score - score, tally.ms - ms)
        return Mark(score, ms) if self._has_closed_its_heats else Mark(tally.score, tally.ms)

    @cached_property
    def _play_offs(self) -> list[list[SeatId]]:
        played = self.state.play_offs.items()
        return [solvers for round_id, solvers in played if round_id not in self.match.voided]

    @cached_property
    def play_off_ranks(self) -> dict[SeatId, int]:
        solvers = [seat for hand in self._play_offs for seat in hand]
        return {seat: len(solvers) - index for index, seat in enumerate(solvers)}

    @cached_property
    def prize_points(self) -> dict[SeatId, int]:
        """What those who are out have scored since. Nobody is listed with 0."""
        since = {
            seat: self.tallies[seat].score - self.state.before.get(seat, (0, 0))[0]
            for seat in self.order
            if not self.is_in(seat)
        }
        return {seat: points for seat, points in since.items() if points > 0}

    # The order.

    def merit(self, seat: SeatId) -> Merit:
        mark = self.marks[seat]
        play_off = self.play_off_ranks.get(seat, 0)
        return Merit(-self._reached[seat], -mark.points, -mark.play_off, -play_off)

    @cached_property
    def _keys(self) -> dict[SeatId, tuple[object, ...]]:
        """The sort key of each seat that has a place.

        Finalists of whom none has scored at all make way, or nobody would be champion.
        """
        is_blank = not any(tally.score for seat, tally in self._placed.items() if self.is_in(seat))
        draws_lots = self.is_over and self.is_last_stage and plan_of(self.match).final
        return {
            seat: (
                is_blank and not tally.score,
                self.merit(seat),
                self.marks[seat].ms,
                -tally.score,
                tally.ms,
                seeded_random(self.match.seed, seat) if draws_lots and tally.score else 0,
            )
            for seat, tally in self._placed.items()
        }

    @cached_property
    def order(self) -> list[SeatId]:
        return sorted(self._keys, key=lambda seat: (self._keys[seat], number_of(seat)))

    @cached_property
    def still_in(self) -> list[SeatId]:
        return [seat for seat in self.order if self.is_in(seat)]

    @cached_property
    def places(self) -> dict[SeatId, int]:
        return scoring.shared_places((seat, self._keys[seat]) for seat in self.order)

    # The end of the stage.

    @property
    def is_last_stage(self) -> bool:
        return self.state.period == "final" or not plan_of(self.match).final

    @cached_property
    def next_stage(self) -> StageName | None:
        if self.is_last_stage:
            return None
        is_large = planning.semifinalists(len(self.tallies)) > 0
        has_semis = self.state.period == "heats" and plan_of(self.match).semis and is_large
        if self.state.ties and not self._has_closed_its_heats:
            return "final"  # It has played on through a play-off, whoever has come since.
        if has_semis and self.is_period_over:
            has_semis = len(self._eligible) >= _FEWEST_SEMIFINALISTS
        return "semis" if has_semis else "final"

    @property
    def sits_out_semis(self) -> bool:
        """Whether the division's heats go on through the hands of the others' semi-finals."""
        is_coming = self.state.period == "heats" and plan_of(self.match).semis > 0
        return is_coming and self.next_stage == "final"

    @property
    def is_over(self) -> bool:
        """Whether the stage has had its hands. A play-off may follow."""
        return self.is_period_over and not self.sits_out_semis

    @cached_property
    def going_on(self) -> int:
        """How many places the next stage has."""
        if self.next_stage == "semis":
            return planning.semifinalists(len(self.tallies))
        return planning.finalists(len(self._placed)) if self.next_stage else 0

    @cached_property
    def _eligible(self) -> set[SeatId]:
        """Those who could go on. It takes points, unless all fit at one table."""
        all_fit = planning.finalists(len(self._placed)) == len(self._placed)
        return {
            seat
            for seat in self._placed
            if self.is_in(seat) and (all_fit or self._reached[seat] or self.marks[seat].points)
        }

    @cached_property
    def qualifiers(self) -> list[SeatId]:
        """Who would go on if the stage ended now, with any tie settled by time."""
        best = [seat for seat in self.order if seat in self._eligible][: self.going_on]
        return best if len(best) > 1 or self.stage != "heats" else []

    @cached_property
    def _ties(self) -> list[list[SeatId]]:
        """The ties across the cut or, after the last stage, for a medal."""
        if not (self.is_over and plan_of(self.match).final):
            return []
        ties = []
        ahead = 0
        for _, equals in groupby(self.order, key=lambda seat: self._keys[seat][:2]):
            group = list(equals)
            if self.is_last_stage:
                has_scored = any(self.tallies[seat].score for seat in group)
                matters = ahead < MEDALS and len(group) > 1 and has_scored
            else:
                matters = 0 < len(set(group).intersection(self.qualifiers)) < len(group)
            if matters:
                ties.append(group)
            ahead += len(group)
        return ties

    @property
    def _is_play_off_spent(self) -> bool:
        hands = self._play_offs
        is_waived = self.state.waived_in not in (0, *self.match.voided)
        return is_waived or len(hands) >= MOST_PLAY_OFFS or hands.count([]) >= MOST_UNSOLVED

    @property
    def ties(self) -> list[list[SeatId]]:
        """The ties that the next hand is played for."""
        return [] if self._is_play_off_spent else self._ties

    @cached_property
    def tied(self) -> set[SeatId]:
        return {seat for tie in self.ties for seat in tie}

    @property
    def went_by_time(self) -> bool:
        """Whether a play-off has ended without settling its tie."""
        return self._is_play_off_spent and bool(self._ties)

    def status(self, seat: SeatId) -> Status:
        if seat in self.tied:
            return "tied"
        if not self.is_in(seat):
            return "out"
        if not (self.is_over and self.qualifiers):
            return "in"
        return "through" if seat in self.qualifiers else "out"

    def with_reserves(self, here: Container[SeatId]) -> list[SeatId]:
        """The qualifiers, and the next best until a table's worth of them is here.

        Whoever is away keeps the place that they earned, and equals are called up together.
        """
        entrants = list(self.qualifiers)
        if not entrants and self.stage == "heats":
            return []
        with_a_claim = (s for s in self.order if self._reached[s] or self.marks[s].points)
        rest = [seat for seat in with_a_claim if seat not in entrants]
        passed_over = []
        for _, equals in groupby(rest, key=self.merit):
            if sum(seat in here for seat in entrants) >= drawing.FEWEST:
                break
            passed_over += list(equals)
            if any(seat in here for seat in passed_over):
                entrants += passed_over
                passed_over = []
        return entrants


def all_standings(match: Match, *, ends_now: bool = False) -> list[Standings]:
    count = len(match.settings.by_division)
    return [Standings(match, division, ends_now=ends_now) for division in range(count)]
