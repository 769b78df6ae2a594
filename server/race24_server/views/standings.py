"""The views that rank people: results, final standings and tables."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from heapq import nlargest
from itertools import islice

from msgspec.structs import replace

from race24_solver import infix

from ..game import teams
from ..game.events.matches import RESULT_SHOWN
from ..game.modes import mode_of
from ..game.state import SCRATCH, Match, Ms, Room, Round, SeatId, Turn, is_bot
from ..protocol import outgoing as out
from . import handicaps, runs, show
from .names import named, shown_name
from .room import ms_until, shown

SHOWN = 5
MOST_LISTED = 200
CLOSE_FINISH = 1000
LANES, NEIGHBOURS = 12, 2
REVEAL_STEP = 2000
_CLOCKS_AGREE = 60_000

ONE_SIDED = 1.35
"""A champion with this many times the runner-up's points, and three more, had it too easy."""


class Standings:
    """Sorts a room once, for any number of messages. Make a new one when the ranking changes."""

    def __init__(self, room: Room) -> None:
        self._room, self._hidden = room, room.settings.hide_ranking
        self._results: dict[int, out.Result] = {}  # by table, without anybody's own part
        self._finished: out.Finished | None = None

    @cached_property
    def places(self) -> dict[SeatId, int]:
        match = self._room.match
        return mode_of(match.settings).places(match) if match else {}

    @cached_property
    def _order(self) -> list[SeatId]:
        return list(self.places)

    @cached_property
    def _index(self) -> dict[SeatId, int]:
        return {seat: index for index, seat in enumerate(self.places)}

    @cached_property
    def _goal(self) -> out.Goal:
        match = self._room.match
        assert match and match.course
        solved = sum(tally.solved for seat, tally in match.tallies.items() if not is_bot(seat))
        return out.Goal(solved, match.course.goal)

    @cached_property
    def _solvers_by_table(self) -> dict[int, list[SeatId]]:
        return self._room.closed.solvers_by_table() if self._room.closed else {}

    @cached_property
    def _table_members(self) -> list[list[SeatId]]:
        return self._room.match.table_members() if self._room.match else []

    @cached_property
    def _night_places(self) -> dict[SeatId, int]:
        return show.night_places(self._room)

    def _name(self, seat: SeatId) -> str:
        return shown_name(self._room, seat)

    def _is_low(self, match: Match, seat: SeatId) -> bool:
        """Whether the place is better kept private. Among a few friends none is."""
        players = len(self.places)
        if players <= SHOWN or self._room.settings.all_places:
            return False
        place = self.places[seat]
        return (place > SHOWN and place > players // 2) or not match.tallies[seat].score

    def top_table(self) -> list[str]:
        members = self._table_members[:1] if self._room.running and not self._hidden else []
        return [self._name(seat) for table in members for seat in table[: 2 * SHOWN]]

    def mates(self, seat: SeatId) -> list[SeatId]:
        table = self._room.match.tables.get(seat) if self._room.match else None
        return [] if table is None else self._table_members[table]

    def me(self, seat: SeatId) -> out.Me:
        room, match = self._room, self._room.match
        mode, round_ = mode_of((match or room).settings), room.round or room.closed
        percent = round_.handicaps.get(seat) if round_ and room.running else None
        mates = [] if self._hidden else self.mates(seat)
        return out.Me(
            name=room.seats[seat].name,
            team=room.seats[seat].team,
            table=match.tables.get(seat) if match else None,
            mates=[name for mate in mates if mate != seat and (name := self._name(mate))],
            final=bool(match and mode.is_last_heat(match)),
            finalist=bool(match and seat in mode.finalists(match)),
            score=room.score_of(seat),
            before_final=mode.score_before_final(match, seat) if match else 0,
            handicap=percent and percent / SCRATCH,
            face=room.faces.get(seat),
            out_in=mode.out_in(match, seat) if match else None,
        )

    def revised(self, seat: SeatId, now: Ms) -> out.Revised:
        match, closed = self._room.match, self._room.closed
        result, run = None, self._room.run_of(seat)
        if match and closed:
            result = self.result(match, closed, seat, now)
        elif match and run and run.last and not (run.open or match.finished):
            result = self.turn_result(match, run.last, now)
        return out.Revised(
            result=result,
            finished=self.finished(match, seat, now) if match and match.finished else None,
        )

    def result(self, match: Match, round_: Round, seat: SeatId, now: Ms) -> out.Result:
        table = round_.tables.get(seat, 0)
        if table not in self._results:
            self._results[table] = self._result_at(match, round_, table, now)
        return replace(
            self._results[table],
            last=match.last,
            next_in_ms=ms_until(match.next_at, self._room, now),
            you=self._own_result(match, round_, seat),
        )

    def encoded_results(
        self, match: Match, round_: Round, seats: Iterable[SeatId], now: Ms
    ) -> Iterator[bytes]:
        """Each seat's. Those who did not answer and share a place get the very same bytes.

        A table's part is encoded once, and `you` is spliced in. Measured alone, where all have
        answered, that takes 31 µs in place of 40 for 8 players, and 43 in place of 70 for 30.
        """
        places, answers, tables = self.places, round_.answers, round_.tables
        by_table: dict[int, list[bytes]] = {}
        encoded: dict[Hashable, bytes] = {}
        for seat in seats:
            table = tables.get(seat, 0)
            key = seat if seat in answers else (table, places.get(seat))
            if key not in encoded:
                if table not in by_table:
                    shared = out.encode(self._result_at(match, round_, table, now))
                    by_table[table] = shared.split(b'"you":null')
                own = b'"you":' + out.encode(self._own_result(match, round_, seat))
                encoded[key] = own.join(by_table[table])
            yield encoded[key]

    def turn_result(self, match: Match, turn: Turn, now: Ms) -> out.Result:
        result = runs.result(self._room, match, turn, now)
        result.leaders, result.teams = self._leaders, self._teams
        if result.you and turn.seat in self.places and not self._hidden:
            result.you.place, result.you.low = (
                self.places[turn.seat],
                self._is_low(match, turn.seat),
            )
        return result

    def lanes(self, match: Match, seat: SeatId) -> out.Lanes:
        """A runner gets their neighbours, and anybody else the front. Low places are nameless."""
        order, own = self._order, self._index.get(seat)
        if self._hidden:
            near = [seat] * (own is not None)
        elif own is None:
            near = [one for one in order[:LANES] if not self._is_low(match, one)]
        else:
            first = max(min(own - NEIGHBOURS, len(order) - 2 * NEIGHBOURS - 1), 0)
            near = order[first : first + 2 * NEIGHBOURS + 1]
        lanes = [self._lane(match, one, seat) for one in near]
        # A host who plays may have the wall on this very socket.
        front = self.lanes(match, "").lanes if own is not None and seat == self._room.host else None
        return out.Lanes(lanes, self._teams, self._goal, front)

    def _lane(self, match: Match, seat: SeatId, viewer: SeatId) -> out.Lane:
        tally, is_private = match.tallies[seat], self._hidden or self._is_low(match, seat)
        if is_private and seat != viewer:
            return out.Lane("", "", tally.score, None, None)
        place = None if is_private else self.places[seat]
        return named(out.Lane, self._room, seat, tally.score, place, tally.team)

    def _own_result(self, match: Match, round_: Round, seat: SeatId) -> out.OwnResult | None:
        if (place := self.places.get(seat)) is None:
            return None
        own = out.OwnResult(0, None, match.tallies[seat].score, None, False)
        if not self._hidden:
            own.place, own.low = place, self._is_low(match, seat)
        if answer := round_.answers.get(seat):
            own.points, own.ms = round_.points.get(seat, 0), answer.shown_ms
            own.corrected_ms, own.ways = (
                show.corrected(round_, seat),
                len(round_.ways.get(seat, ())),
            )
            own.streak = _streak(match, seat)
        return own

    def _result_at(self, match: Match, round_: Round, table: int, now: Ms) -> out.Result:
        solvers, answers = self._solvers_by_table.get(table, []), round_.answers
        winner = solvers[0] if solvers else None
        merges = round_.solution_by(winner)
        fastest = [] if self._hidden else list(filter(self._name, solvers[:SHOWN]))
        margin = (
            round_.corrected_ms(fastest[1]) - round_.corrected_ms(fastest[0])
            if fastest[1:]
            else CLOSE_FINISH
        )
        return out.Result(
            round=round_.id,
            number=round_.number,
            cards=round_.draw.cards,
            grade=round_.draw.grade,
            winner=winner,
            winner_name=self._name(winner or "") or None,
            solution=infix(round_.draw.cards, merges, match.settings.rules),
            merges=merges,
            solved=len(answers),
            times=[show.solver(self._room, round_, seat) for seat in fastest],
            margin_ms=margin if margin < CLOSE_FINISH and not round_.tied else None,
            leaders=self._leaders,
            teams=self._teams,
            last=match.last,
            next_in_ms=ms_until(match.next_at, self._room, now),
            you=None,
            explorers=self._explorers(round_) if round_.ways and not self._hidden else None,
            tied=len(round_.tied),
        )

    def _explorers(self, round_: Round) -> list[out.Explorer]:
        most = nlargest(SHOWN, filter(self._name, round_.ways), key=lambda s: len(round_.ways[s]))
        return [named(out.Explorer, self._room, seat, len(round_.ways[seat])) for seat in most]

    def finished(self, match: Match, seat: SeatId, now: Ms) -> out.Finished:
        you = None
        if place := self.places.get(seat):
            tally, low = match.tallies[seat], not self._hidden and self._is_low(match, seat)
            shown_place = None if self._hidden else place
            you = out.OwnFinish(tally.score, shown_place, tally.solved, low, tally.team)
            if run := self._room.run_of(seat):
                holder = self._room.seats.get(seat)
                you.run = runs.summary(run, with_past=not (holder and holder.lacks_its_card))
        if now < match.finished_at - _CLOCKS_AGREE:  # It ended under a wrong date, so it is over.
            now = match.finished_at + RESULT_SHOWN
        if self._finished is None:
            self._finished = self._finished_for_all(match)
        return replace(
            self._finished,
            you=you,
            lobby_in_ms=max(match.lobby_at - now, 0),
            reveal_in_ms=self._reveal_in_ms(match, now),
            night=show.night(self._room, self._night_places, seat),
        )

    def _reveal_in_ms(self, match: Match, now: Ms) -> Ms:
        """A step for each place on the podium. A room with no countdown wants no suspense."""
        steps = sum(leader.score > 0 for leader in self._leaders[:3])
        has_suspense = steps > 1 and match.settings.countdown_seconds and match.lobby_at
        if not has_suspense or mode_of(match.settings).traits.private:
            return 0
        return max(match.finished_at + steps * REVEAL_STEP - now, 0)

    def _finished_for_all(self, match: Match) -> out.Finished:
        mode, leaders, team_scores = mode_of(match.settings), self._leaders, self._teams
        champion = None
        if match.champion and not self._hidden and self._name(match.champion):
            champion = named(out.Named, self._room, match.champion)
        final = mode.final_scores(match) if champion else {}
        decided_by: out.Decider = "final" if final else "points"
        if not final and champion and any(mode.out_in(match, s) is not None for s in self.places):
            decided_by = "lasting"
        elif not final and leaders[1:] and leaders[0].score == leaders[1].score:
            decided_by = "time"
        return out.Finished(
            match=match.number,
            champion=champion,
            leaders=leaders,
            teams=team_scores,
            players=len(self.places),
            you=None,
            decided_by=decided_by if champion else None,
            final=[named(out.Scorer, self._room, *one) for one in islice(final.items(), SHOWN)],
            winning_teams=teams.winners(team_scores),
            settings=replace(shown(match.settings), own_hands=match.own_hands),
            traits=mode.traits,
            lobby_in_ms=0,
            one_sided=self._is_one_sided(match),
            goal=self._goal if match.course else None,
        )

    def _is_one_sided(self, match: Match) -> bool:
        """Whether to offer the handicap for the next match."""
        settings, scores = match.settings, [match.tallies[seat].score for seat in self._order[:2]]
        if len(scores) < 2 or settings.handicap or (match.course and not settings.levelled):
            return False
        return scores[0] >= max(ONE_SIDED * scores[1], scores[1] + 3)

    def everybody(self, seat: SeatId) -> out.Everybody:
        """Only the host is told what is hidden or private."""
        room, match, ranking = self._room, self._room.match, []
        if match and (seat == room.host or not self._hidden):
            best = islice(self.places, MOST_LISTED)
            told = (one for one in best if seat == room.host or not self._is_low(match, one))
            ranking = self._ranked(match, told)
        here, extra = islice(room.players.values(), MOST_LISTED), handicaps.factors(room)
        present = [named(out.Player, room, one.id, one.team, extra.get(one.id)) for one in here]
        return out.Everybody(ranking, present)

    @cached_property
    def _leaders(self) -> list[out.Leader]:
        match, best = self._room.match, islice(self.places, 0 if self._hidden else SHOWN)
        return self._ranked(match, best) if match else []

    def _ranked(self, match: Match, seats: Iterable[SeatId]) -> list[out.Leader]:
        places, tallies = self.places, match.tallies
        return [
            named(
                out.Leader,
                self._room,
                s,
                tallies[s].score,
                places[s],
                tallies[s].team,
                _streak(match, s),
            )
            for s in seats
        ]

    @cached_property
    def _teams(self) -> list[teams.TeamScore]:
        match = self._room.match
        return teams.standings(match) if match and match.team_scores and not self._hidden else []


def _streak(match: Match, seat: SeatId) -> int:
    """It takes two."""
    tally = match.tallies[seat]
    return tally.streak if tally.scored_in == match.played and tally.streak > 1 else 0
