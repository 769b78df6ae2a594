"""Undoing what one device did under a listed name."""

from msgspec.structs import replace

from ..commands import UndoClaim
from ..events import Event
from ..events.claims import ClaimUndone, earned_by
from ..events.seats import Claimed, Erased, Released
from ..matches.finishing import lost_with
from ..refusal import Refusal
from ..state import Claim, HandSet, Match, Ms, Room, Run, Seat, SeatId, Turn
from .roster import SAME_LESSON, guest_seat


def undoable(seat: Seat, now: Ms) -> list[Claim]:
    return [claim for claim in seat.claims if claim.is_recent(now)]


def wiped_by_default(seat: Seat, now: Ms) -> Claim | None:
    """The claim that `wipe` undoes when the host names none.

    A pupil's own first device is left alone after its first lesson: it may have weeks of work.
    """
    latest = next(reversed(undoable(seat, now)), None)
    if latest and latest.until is None and (latest.moved or now < latest.at + SAME_LESSON):
        return latest
    return None


def undo(room: Room, command: UndoClaim, by: SeatId, now: Ms) -> list[Event]:
    """Delete what was done under one claim, and keep what other devices did under the name.

    A second tap does nothing.
    """
    seat = guest_seat(room, command.seat)
    claim = next((claim for claim in seat.claims if claim.at == command.claim), None)
    if claim is None:
        return []
    has_the_token = seat.token == claim.holder.token
    is_signed_out = has_the_token and not seat.by_card
    events: list[Event] = [Released(seat.id)] if is_signed_out else []
    latest = room.match if room.match and _was_played(room.match, seat, claim) else None
    if latest:
        if not latest.finished and seat.is_held and not is_signed_out:
            raise Refusal("wrong_phase", "That name is in the match. Undo this once it is over.")
        events.append(Erased(seat.id, latest.number, lost_with(room, [latest], seat.id)))
    events.append(_undone(room, seat, claim, command, with_latest=bool(latest)))
    if has_the_token:
        events.append(_giving_back(seat, claim))
    return events


def _giving_back(seat: Seat, claim: Claim) -> Claimed:
    """The event that returns the seat to the holder whom the claim displaced, or to nobody."""
    if claim.displaced:
        return Claimed(seat.id, claim.displaced.token, claim.displaced.device)
    return Claimed(seat.id, None)


def _was_played(match: Match, seat: Seat, claim: Claim) -> bool:
    return seat.id in match.tallies and claim.covers_match(match.number)


def _undone(
    room: Room, seat: Seat, claim: Claim, command: UndoClaim, *, with_latest: bool
) -> ClaimUndone:
    """Work out what to erase, and what the seat keeps.

    `with_latest` says that the room's latest match is being erased as well.
    """
    earlier = [match for match in command.matches if match.number < room.matches_begun]
    matches = [match for match in earlier if _was_played(match, seat, claim)]
    closed_sets = {
        hand_set.id: hand_set for hand_set in command.sets if hand_set.id not in room.sets
    }
    if not all(match.finished for match in matches):
        raise _out_of_date()
    if not all(hand_set.closed_at for hand_set in closed_sets.values()):
        raise _out_of_date()
    hand_sets = closed_sets | room.sets
    known = {turn.id: turn for turn in command.turns}
    runs = {}
    turns = []
    for hand_set in hand_sets.values():
        if rest := _run_without(hand_set, seat, claim, known):
            runs[hand_set.id] = rest
            turns += [turn for turn in hand_set.runs[seat.id].turns if turn not in rest.turns]

    earned = earned_by(room, seat)
    before = claim.before
    if claim.until is None:
        earned = replace(earned, face=before.face)
    if runs or matches or with_latest:
        earned = replace(earned, pace=before.pace, paces=before.paces)
    if matches or with_latest:
        earned = replace(earned, bests=before.bests)
    if any(hand_sets[set_id].day for set_id in runs):
        earned = replace(earned, last_day=before.last_day, days_running=before.days_running)
    return ClaimUndone(
        seat=seat.id,
        claim=claim.at,
        earned=earned,
        matches=tuple(match.number for match in matches),
        lost=lost_with(room, matches, seat.id),
        turns=tuple(turns),
        runs=runs,
    )


def _run_without(hand_set: HandSet, seat: Seat, claim: Claim, known: dict[int, Turn]) -> Run | None:
    """The seat's run without the claim's hands, or None if the claim had no part in it."""
    run = hand_set.runs.get(seat.id)
    if run is None:
        return None
    # A turn that is not known was closed a moment ago, by whoever has the name now.
    if claim.until is not None and not known.keys() >= set(run.turns):
        raise _out_of_date()
    played = [known[turn] for turn in run.turns if turn in known]
    kept = [turn for turn in played if turn.seat != seat.id or not claim.covers(turn.closed_at)]
    has_their_hand = run.open is not None and claim.covers(run.open.started_at)
    if len(kept) == len(run.turns) and not has_their_hand:
        return None
    return hand_set.run_from_turns(kept)


def _out_of_date() -> Refusal:
    return Refusal("busy", "Something was played under that name just now. Try again.")
