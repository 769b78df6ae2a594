"""Knockout: after a warm-up, the slowest third goes out on each hand, and the last two duel.

Everybody plays every hand. Points are as in `everyone`, and those scored while out are for a
prize of their own.
"""

from collections.abc import Collection, Mapping, Sequence
from heapq import nlargest, nsmallest
from itertools import islice

from msgspec.structs import replace

from ..events import Event
from ..events.base import match_of
from ..matches import scoring
from ..mode import Closing, Decider, Mode, Traits
from ..parts import ModePart, Named, Scorer, Stage
from ..randomness import luck
from ..rounds.together import Together
from ..settings import Settings
from ..sight import ON_THE_WALL, Sight, named, stage
from ..state import SCRATCH, Match, ModeState, Ms, Room, Round, SeatId

FIRST_TO = 3
MOST_HANDS = 30
CHASERS = 3
MOST_BLANKS = 3
"""So many hands running that nobody who is still in solves end the match."""

TO_FINISH = 10_000
"""How long a hand stays open once it is settled who goes on."""


class Field(ModeState):
    in_play: dict[SeatId, int] = {}  # who is still in, with their wins in the duel
    out: dict[SeatId, int] = {}  # with the number of the hand that did it, the worst first
    chase: dict[SeatId, int] = {}  # points since going out, or coming late
    blanks: int = 0
    has_rivals: bool = False  # until then, whoever comes is in

    def erase(self, seat: SeatId) -> None:
        for column in (self.in_play, self.out, self.chase):
            column.pop(seat, None)


class KnockoutField(ModePart):
    """The state of a knockout that everybody sees: who is left, and who has just gone out."""

    stage: Stage
    """How many players are still in, and the two finalists once the duel has begun."""
    going: int
    """How many players the coming hand will put out."""
    went: list[Named]
    """Up to 12 of the players whom the last hand put out. A class is told only how many."""
    chasers: list[Scorer]
    """The best three of the players who are out, by the points that they have scored since."""


class KnockoutSeat(ModePart):
    """Your own state in a knockout. It is sent only once you are out."""

    out_in: int
    """The number of the hand that put you out, or 0 if you joined too late to be in."""


class HandJudged(Event, frozen=True, tag="Judged"):
    """What the hand that is closing has done to the field."""

    entered: tuple[SeatId, ...] = ()
    out: tuple[SeatId, ...] = ()  # the worst first
    winner: SeatId | None = None  # of a hand of the duel
    chase: dict[SeatId, int] = {}
    blanks: int = 0

    def apply(self, room: Room) -> None:
        match = match_of(room)
        field = match.mode_state = _field(match)
        field.in_play |= dict.fromkeys(self.entered, 0)
        field.has_rivals |= len(field.in_play) > 1
        if self.entered:  # Nobody keeps a win from before they had a rival.
            field.in_play = dict.fromkeys(field.in_play, 0)
        for seat in self.out:
            del field.in_play[seat]
            field.out[seat] = match.played + 1
        if self.winner:
            field.in_play[self.winner] += 1
        for seat, points in self.chase.items():
            field.chase[seat] = field.chase.get(seat, 0) + points
        field.blanks = self.blanks


class Knockout(Mode):
    name = "knockout"
    traits = Traits(counted=False)
    paced_by = Together
    events = (HandJudged,)
    state = Field
    parts = (KnockoutField, KnockoutSeat)
    places_by_points = False

    def checked(self, settings: Settings) -> Settings:
        return replace(settings, minutes=None)

    def hands(self, settings: Settings) -> int | None:
        return len(settings.hands) if settings.hands else None

    def last_round(self, match: Match) -> int | None:
        return min(match.own_hands or MOST_HANDS, MOST_HANDS)

    def decided_at(self, match: Match, round_: Round) -> Ms | None:
        """The rest then have a little longer, for points and to have a way to show."""
        contenders = _still_in(match)
        needed = staying(len(contenders)) if len(contenders) > 2 else 1
        if not _field(match).has_rivals or len(round_.answers) < needed:
            return None
        times = nsmallest(needed, map(round_.corrected_ms, round_.answers.keys() & contenders))
        if len(times) < needed:
            return None
        at_work = (seat for seat in (*round_.racing, *round_.absent) if seat in contenders)
        longest = max((round_.handicaps.get(seat, SCRATCH) for seat in at_work), default=SCRATCH)
        return round_.started_at + max(times[-1], 0) * longest // SCRATCH + TO_FINISH

    def may_hurry(self, match: Match) -> bool:
        """Those who are out must not cut a duel short."""
        return not _finalists(match)

    def points(self, match: Match, seat: SeatId, place: int, helped: bool) -> int:
        return scoring.all_who_solve(place, helped)

    def closing(self, match: Match, round_: Round, points: Mapping[SeatId, int]) -> Closing:
        field, contenders = _field(match), _still_in(match)
        if not field.has_rivals and (entered := _newcomers(match)):
            return Closing([HandJudged(entered)])
        solvers = [seat for seat in points if seat in contenders]
        chase = {seat: earned for seat, earned in points.items() if seat not in contenders}
        if field.has_rivals and len(contenders) < 2:  # The host has removed the others.
            return Closing([HandJudged(chase=chase)], is_last=True)
        if not solvers:
            blanks = field.blanks + 1
            return Closing([HandJudged(chase=chase, blanks=blanks)], is_last=blanks >= MOST_BLANKS)
        if len(contenders) <= 2:
            if len(round_.tied & set(solvers)) > 1:
                return Closing([HandJudged(chase=chase)])
            has_won = contenders[solvers[0]] + 1 == FIRST_TO
            return Closing([HandJudged(winner=solvers[0], chase=chase)], is_last=has_won)
        rest = sorted(contenders.keys() - points.keys(), key=lambda s: _merit(match, round_, s))
        order, stay = [*solvers, *rest], staying(len(contenders))
        spared = round_.tied if round_.tied & set(order[:stay]) else ()
        out = [seat for seat in order[stay:] if seat not in spared]
        return Closing([HandJudged(out=tuple(reversed(out)), chase=chase)])

    def shared_part(self, room: Room, match: Match, sight: Sight) -> KnockoutField:
        field, contenders = _field(match), _still_in(match)
        left = len(contenders)
        final = {seat: contenders[seat] for seat in _finalists(match)}
        went = [seat for seat, hand in reversed(field.out.items()) if hand == match.played]
        names_them = sight.sees_ranking and sight.sees_the_slow
        chase = _present(match, field.chase) if sight.sees_ranking and not sight.front_only else {}
        chasers = nlargest(CHASERS, chase, key=chase.__getitem__)
        shown = stage(room, sight, left if match.mode_state else None, final)
        return KnockoutField(
            stage=replace(shown, first_to=FIRST_TO, went_count=len(went)),
            going=left - staying(left) if left > 2 else 0,
            went=[named(Named, room, seat) for seat in went[:ON_THE_WALL]] if names_them else [],
            chasers=[named(Scorer, room, seat, chase[seat]) for seat in chasers],
        )

    def own_part(self, room: Room, match: Match, sight: Sight, seat: SeatId) -> KnockoutSeat | None:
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
        field = _field(match)
        return field.out.get(seat, 0) if field.has_rivals and seat not in field.in_play else None

    def final_scores(self, match: Match) -> dict[SeatId, int]:
        """Also of a duel that the match ended in the middle of."""
        wins = {seat: _field(match).in_play[seat] for seat in _finalists(match)}
        return {s: wins[s] for s in self.places(match) if s in wins} if any(wins.values()) else {}

    def places(self, match: Match) -> dict[SeatId, int]:
        """Those who are in, by wins and then points; then the others, by how long they lasted."""
        field, by_points = _field(match), scoring.places(match)
        lasted = {seat: order for order, seat in enumerate(field.out, 1)}
        merits = {
            seat: (-field.in_play.get(seat, -1), -lasted.get(seat, 0), place)
            for seat, place in by_points.items()
        }
        return scoring.shared_places(sorted(merits.items(), key=lambda one: one[1]))


def staying(contenders: int) -> int:
    """
    >>> [staying(count) for count in (20, 13, 9, 6, 4, 3)]
    [13, 9, 6, 4, 3, 2]
    """
    return round(contenders * 2 / 3)


def _field(match: Match) -> Field:
    return match.mode_state or Field()


def _present(match: Match, column: dict[SeatId, int]) -> dict[SeatId, int]:
    return {seat: value for seat, value in column.items() if not match.tallies[seat].removed}


def _still_in(match: Match) -> dict[SeatId, int]:
    return _present(match, _field(match).in_play)


def _finalists(match: Match) -> list[SeatId]:
    few = list(islice((s for s in _field(match).in_play if not match.tallies[s].removed), 3))
    return few if len(few) < 3 else []


def _newcomers(match: Match) -> tuple[SeatId, ...]:
    known: Collection[SeatId] = _field(match).in_play
    return tuple(s for s, tally in match.tallies.items() if not tally.removed and s not in known)


def _merit(match: Match, round_: Round, seat: SeatId) -> tuple[float, ...]:
    """Among those who did not solve the hand: being here, then the match so far, then a lot."""
    tally = match.tallies[seat]
    return not round_.took_part(seat), -tally.score, tally.ms, luck(match.seed, seat, round_.id)
