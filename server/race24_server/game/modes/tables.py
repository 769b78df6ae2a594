"""Tables: players race in threes and fours, and the best play a final.

With `stages` it is a competition, which may have semi-finals and divisions. Without, the last three
hands are the final. A match of three hands or fewer has none.
"""

from collections.abc import Collection, Mapping, Sequence

from .. import guards
from ..events import Event
from ..matches import scoring
from ..mode import Closing, Decider, Mode, Traits
from ..parts import Programme, Reached
from ..rounds.together import Together
from ..settings import Settings
from ..sight import Sight
from ..state import Match, Ms, Room, Round, SeatId
from .competition import course, planning, seating, showing
from .competition.showing import TablesField, TablesSeat
from .competition.standings import Standings, all_standings
from .competition.state import (
    Competition,
    Planned,
    PlayOffCalled,
    PlayOffJudged,
    PlayOffWaived,
    SeatsMoved,
    SpareTaken,
    StageBegun,
    plan_of,
    state_of,
)
from .competition.voiding import Void, void


class Tables(Mode):
    name = "tables"
    traits = Traits(head_to_head=True, buzzes=True, stages=True)
    paced_by = Together
    commands = {Void: (guards.host, void)}
    events = (
        SeatsMoved,
        Planned,
        PlayOffCalled,
        PlayOffJudged,
        PlayOffWaived,
        SpareTaken,
        StageBegun,
    )
    state = Competition
    parts = (TablesField, TablesSeat)

    # The course of a match.

    def hands(self, settings: Settings) -> int | None:
        return planning.hands_to_play(settings) if settings.stages else super().hands(settings)

    def wants_hands(self, match: Match) -> bool:
        """A play-off or a replay may need a hand beyond those that were drawn at the start."""
        if match.own_hands:  # The spares lie ready beneath those that are still to come.
            return not match.last and len(match.deck) <= course.last_round(match) - match.played
        may_play_off = plan_of(match).final > 0
        return not (match.deck or match.last) and (may_play_off or bool(match.voided))

    def before_deal(
        self, room: Room, match: Match, players: Sequence[SeatId], now: Ms
    ) -> list[Event]:
        return course.before_deal(room, match, players, now)

    def before_arrival(self, room: Room, match: Match, seat: SeatId, now: Ms) -> list[Event]:
        """Somebody who comes in mid-round is seated at once."""
        if not room.round or seat in match.tables:
            return []
        return [SeatsMoved({seat: seating.for_latecomer(room, match, seat)})]

    def points(self, match: Match, seat: SeatId, place: int, helped: bool) -> int:
        return scoring.points_for_place(place, helped)

    def closing(self, match: Match, round_: Round, points: Mapping[SeatId, int]) -> Closing:
        return course.closing(match, round_, points)

    def last_round(self, match: Match) -> int | None:
        return course.last_round(match)

    def is_out_of_time(self, match: Match, now: Ms) -> bool:
        """The clock never ends a match with a final. It starts the final, which is played out."""
        return not plan_of(match).final and super().is_out_of_time(match, now)

    def is_over(self, match: Match, now: Ms) -> bool:
        """A tie is gone if the host has removed one of two."""
        return super().is_over(match, now) or course.is_played_out(match)

    def contenders(self, match: Match) -> Collection[SeatId] | None:
        state = state_of(match)
        tied = [seat for tie in state.ties for seat in tie]
        latest = state.semifinalists if state.finalists is None else state.finalists
        if not (tied or latest):
            return None
        seats = set(tied or latest or ())
        if not tied and len(match.settings.by_division) > 1:  # A small one may be in its heats.
            cut = {match.tallies[seat].division for seat in seats}
            seats.update(seat for seat, one in match.tallies.items() if one.division not in cut)
        return {seat for seat in seats if not match.tallies[seat].removed} or None

    # Views.

    def programme(self, room: Room) -> Programme | None:
        return showing.programme(room) if room.settings.stages else None

    def survey(self, match: Match) -> list[Standings]:
        return all_standings(match)

    def shared_part(
        self, room: Room, match: Match, sight: Sight, survey: list[Standings]
    ) -> TablesField:
        return showing.field(room, match, sight, survey)

    def own_part(
        self, room: Room, match: Match, sight: Sight, seat: SeatId, survey: list[Standings]
    ) -> TablesSeat:
        return showing.own(room, match, sight, seat, survey[sight.division or 0])

    # The outcome.

    def rank(self, match: Match) -> dict[SeatId, int]:
        """Whoever went further stands higher."""
        if match.finished:  # Formats 1 and 2 stored no places, and went by points after the first.
            by_points = scoring.places(match)
            merits = [(seat, place) for seat, place in by_points.items() if seat != match.champion]
            champion = [(match.champion, 0)] if match.champion in by_points else []
            return scoring.shared_places([*champion, *merits])
        return {s: place for one in all_standings(match) for s, place in _places(one).items()}

    def final_scores(self, match: Match) -> dict[SeatId, int]:
        """A final decides only if somebody scored in it."""
        one = Standings(match, 0)
        scores = {seat: one.marks[seat].points for seat in one.still_in}
        has_decided = one.stage == "final" and _counts(one) and any(scores.values())
        return scores if has_decided else {}

    def decided_by(self, match: Match, best_first: Sequence[SeatId]) -> Decider:
        one = Standings(match, 0)
        if one.is_last_stage and best_first and best_first[0] in one.play_off_ranks:
            return "play_off"
        if one.stage != "heats" and not self.final_scores(match):
            has_most = best_first[:1] == list(scoring.places(match))[:1]
            return super().decided_by(match, best_first) if has_most else "lasting"
        return super().decided_by(match, best_first)

    def reached(self, match: Match, survey: list[Standings]) -> dict[SeatId, Reached]:
        is_of_an_older_format = state_of(match).finalists and not state_of(match).last
        if not plan_of(match).final or is_of_an_older_format:
            return {}
        reached: dict[SeatId, Reached] = {}
        for division, standings in enumerate(survey):
            reached |= showing.reached(standings, division)
        return reached


def _counts(one: Standings) -> bool:
    """Whether the stage's own points rank its players.

    Without `stages`, a final of three hands does so only once it has been played out.
    """
    return one.match.settings.stages or one.is_over or one.stage == "heats"


def _places(one: Standings) -> dict[SeatId, int]:
    if _counts(one):
        return one.places
    by_points = scoring.places(one.match)
    merits: list[tuple[SeatId, object]] = [(s, n) for s, n in by_points.items() if one.is_in(s)]
    merits += ((seat, -place) for seat, place in one.places.items() if not one.is_in(seat))
    return scoring.shared_places(merits)
