"""Events about who has had a listed name."""

from ..state import (
    Claim,
    Earned,
    Earnings,
    HandSet,
    Holder,
    Ms,
    Record,
    Room,
    Run,
    Seat,
    SeatId,
    Turn,
)
from .base import Erasure, Event, match_number_of

_MOST_CLAIMS = 20


def earned_by(room: Room, seat: Seat) -> Earned:
    """A copy of what the seat has earned so far outside the records."""
    face = room.faces.get(seat.id)
    return Earned(seat.pace, dict(seat.bests), seat.last_day, seat.days_running, face, seat.paces)


class ClaimBegun(Event, frozen=True):
    """From now on, what is done under a listed name is this holder's doing."""

    seat: SeatId
    holder: Holder
    at: Ms
    moved: bool = False
    displaced: Holder | None = None

    def apply(self, room: Room) -> None:
        seat = room.seats[self.seat]
        room.end_claim(seat, self.at)
        seat.claims = [claim for claim in seat.claims if claim.is_recent(self.at)]
        if len(seat.claims) >= _MOST_CLAIMS:
            # Drop the shortest claim, so that a burst of taps cannot push out one that did harm.
            seat.claims.remove(min(seat.claims, key=lambda claim: (claim.until or 0) - claim.at))
        seat.claimed_after = room.matches_over
        begun = Claim(
            at=self.at,
            holder=self.holder,
            first_match=room.matches_over + 1,
            before=earned_by(room, seat),
            moved=self.moved,
            displaced=self.displaced,
        )
        seat.claims.append(begun)


class ClaimUndone(Erasure, frozen=True):
    """All that was done under one claim is deleted.

    The room's latest match is not covered here: a separate `Erased` event deals with it.
    """

    seat: SeatId
    claim: Ms  # when the claim began, which identifies it
    earned: Earned  # what the seat has from now on
    matches: tuple[int, ...] = ()  # the numbers of the matches to erase the seat from
    lost: Earnings = Earnings()  # what those matches had earned it
    turns: tuple[int, ...] = ()  # the ids of the turns of sets to erase
    runs: dict[int, Run] = {}  # what is left of the seat's run, by set

    def apply(self, room: Room) -> None:
        seat = room.seats[self.seat]
        self._forget_the_claim(seat)
        self._restore_earned(room, seat)
        room.take_back(seat, self.lost)
        for hand_set in room.sets.values():
            if self.erase_from(hand_set):
                room.deal_again_in(hand_set, seat.id)

    def _forget_the_claim(self, seat: Seat) -> None:
        """Drop the claim, and join up the claims on either side as if it had never been made."""
        undone = next(claim for claim in seat.claims if claim.at == self.claim)
        seat.claims.remove(undone)
        for claim in seat.claims:
            if claim.displaced == undone.holder:
                claim.displaced = undone.displaced
            if claim.holder == undone.displaced and claim.until == undone.at:
                claim.until = undone.until
                claim.last_match = undone.last_match

    def _restore_earned(self, room: Room, seat: Seat) -> None:
        seat.pace = self.earned.pace
        seat.paces = self.earned.paces
        seat.bests = dict(self.earned.bests)
        seat.last_day = self.earned.last_day
        seat.days_running = self.earned.days_running
        room.faces.pop(seat.id, None)
        if self.earned.face:
            room.faces[seat.id] = self.earned.face

    def erase_from(self, record: Record) -> bool:
        if isinstance(record, HandSet):
            rest = self.runs.get(record.id)
            if rest:
                record.restart_for(self.seat, rest)
            return rest is not None
        is_a_set_turn = isinstance(record, Turn) and record.id in self.turns
        is_affected = is_a_set_turn or match_number_of(record) in self.matches
        if is_affected:
            record.erase(self.seat)
        return is_affected
