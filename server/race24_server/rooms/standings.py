"""The views that rank people: results, final standings and tables."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import islice

from msgspec import Struct

from race24_solver import infix

from ..game import scoring, tables, teams
from ..game.room import Match, Ms, Room, Round, SeatId
from .peer import Guest, Message, Packet, encode
from .views import ms_until

SHOWN = 5
CLOSE_FINISH = 1000


class _OwnResult(Struct, gc=False):
    score: int
    place: int | None
    points: int = 0
    ms: Ms | None = None


class Standings:
    """Sorts a room once, for any number of messages.

    Make a new one when the ranking or the settings change.
    """

    def __init__(self, room: Room) -> None:
        self._room, self._hidden = room, room.settings.hide_ranking
        self._places: dict[SeatId, int] | None = None

    @property
    def places(self) -> dict[SeatId, int]:
        """Needed in every round, and `cached_property` takes a lock before Python 3.12."""
        if self._places is None:
            match = self._room.match
            self._places = scoring.places(match, self._room.seats) if match else {}
        return self._places

    @cached_property
    def _solvers_by_table(self) -> dict[int, list[SeatId]]:
        return self._room.closed.solvers_by_table() if self._room.closed else {}

    @cached_property
    def _table_members(self) -> list[list[SeatId]]:
        return tables.members(self._room.match) if self._room.match else []

    @cached_property
    def _team_sizes(self) -> Counter[int | None]:
        match = self._room.match
        return Counter(match.tallies[seat].team for seat in self.places) if match else Counter()

    def mates(self, seat: SeatId) -> list[SeatId]:
        table = self._room.match.tables.get(seat) if self._room.match else None
        return [] if table is None else self._table_members[table]

    def me(self, seat: SeatId) -> Message:
        room, match = self._room, self._room.match
        round_ = room.round or room.closed
        table = match.tables.get(seat) if match else None
        mates = [] if self._hidden else self.mates(seat)
        return {
            "type": "me",
            "name": room.seats[seat].name,
            "team": room.seats[seat].team,
            "table": table,
            "mates": [room.name_of(mate) for mate in mates if mate != seat],
            "final": bool(
                match and round_ and match.tables and tables.is_final(match, round_.number)
            ),
            "score": room.score_of(seat),
        }

    def result(self, match: Match, round_: Round, seat: SeatId, now: Ms) -> Message:
        shared = self._result_at(match, round_, round_.tables.get(seat, 0), now)
        return shared | {"you": self._own_result(match, round_, seat, self.places.get(seat))}

    def tell_result(self, match: Match, round_: Round, guests: Iterable[Guest], now: Ms) -> None:
        """Most of a result is the same for a whole table, and is encoded once.

        Those who did not answer and share a place also share a score, and so a packet. If a
        pause follows, there is nothing to share a write with, and none waits for the rest's.
        """
        pause_follows = match.next_at is None or match.next_at > now
        places, answers, tables_ = self.places, round_.answers, round_.tables
        shared: dict[int, bytes] = {}
        packets: dict[object, Packet] = {}
        for guest in guests:
            seat = guest.seat
            table = tables_.get(seat, 0)
            key = seat if seat in answers else (table, places.get(seat))
            if (packet := packets.get(key)) is None:
                if table not in shared:
                    shared[table] = encode(self._result_at(match, round_, table, now))[:-1]
                own = encode(self._own_result(match, round_, seat, places.get(seat)))
                packet = packets[key] = Packet(b"".join((shared[table], b',"you":', own, b"}")))
            if pause_follows:
                guest.peer.send_now(packet)
            else:
                guest.peer.send(packet)

    def _own_result(
        self, match: Match, round_: Round, seat: SeatId, place: int | None
    ) -> _OwnResult | None:
        if place is None:
            return None
        own = _OwnResult(match.tallies[seat].score, None if self._hidden else place)
        if seat in round_.answers:
            own.points, own.ms = round_.points[seat], round_.answers[seat].shown_ms
        return own

    def _solvers_at(self, round_: Round, table: int) -> list[SeatId]:
        return self._solvers_by_table.get(table, []) if round_.tables else list(round_.points)

    def _result_at(self, match: Match, round_: Round, table: int, now: Ms) -> Message:
        room, solvers = self._room, self._solvers_at(round_, table)
        winner = solvers[0] if solvers else None
        merges = round_.solution_by(winner)
        fastest = [] if self._hidden else solvers[:SHOWN]
        answers = round_.answers
        margin = answers[fastest[1]].ms - answers[fastest[0]].ms if fastest[1:] else CLOSE_FINISH
        return {
            "type": "result",
            "round": round_.id,
            "number": round_.number,
            "cards": round_.draw.cards,
            "grade": round_.draw.grade,
            "winner": winner,
            "winner_name": room.name_of(winner) if winner else None,
            "solution": infix(round_.draw.cards, merges, match.settings.rules),
            "merges": merges,
            "solved": len(round_.answers),
            "times": [
                {"id": seat, "name": room.name_of(seat), "ms": answers[seat].shown_ms}
                for seat in fastest
            ],
            "margin_ms": margin if margin < CLOSE_FINISH else None,
            "leaders": self._leaders(match),
            "teams": self._teams(match),
            "last": match.last,
            "next_in_ms": ms_until(match.next_at, room, now),
        }

    def finished(self, match: Match, seat: SeatId) -> Message:
        champion = None if self._hidden else match.champion
        you = None
        if place := self.places.get(seat):
            tally = match.tallies[seat]
            you = {
                "score": tally.score,
                "place": None if self._hidden else place,
                "solved": tally.solved,
            }
        return {
            "type": "finished",
            "match": match.number,
            "champion": champion and {"id": champion, "name": self._room.name_of(champion)},
            "leaders": self._leaders(match),
            "teams": self._teams(match),
            "players": len(self.places),
            "you": you,
        }

    def _leaders(self, match: Match) -> list[Message]:
        seats = self._room.seats
        return [
            {
                "id": seat,
                "name": seats[seat].name,
                "score": match.tallies[seat].score,
                "place": place,
            }
            for seat, place in islice(self.places.items(), 0 if self._hidden else SHOWN)
        ]

    def _teams(self, match: Match) -> list[teams.Standing]:
        if self._hidden or not match.team_scores:
            return []
        return teams.standings(match, self._team_sizes)
