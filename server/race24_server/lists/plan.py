"""What saving a class list would do: who stays, who is new, who goes, and what to ask."""

from collections.abc import Sequence
from itertools import zip_longest

from .. import tokens
from ..game.parts import Named
from ..game.seats import names
from ..protocol.incoming import PlanList, PupilDetails
from ..protocol.outgoing import Candidate, ListPlan, PlannedPupil
from .full_names import FullName
from .matching import Entry, Ids, Known, Matching
from .short_names import short_names

_LONGEST_PLACE = 2
"""An id of so few digits may be a place in the register, which passes to another child."""


def plan(asked: PlanList, known: Sequence[Known], room_code: str, longest: int) -> ListPlan:
    given = asked.details[: len(asked.names)]
    details = [one for _, one in zip_longest(asked.names, given, fillvalue=PupilDetails())]
    full_names = [names.tidy(name, names.LONGEST_FULL_NAME) for name in asked.names]
    entries = [_entry(*pair, room_code) for pair in zip(full_names, details, strict=True)]
    matching = Matching(entries, known)
    seats = _with_the_teachers_answers(matching, asked, known)
    taken = {seat.id for seat in seats.values()}
    left_out = [seat for seat in known if seat.id not in taken]

    written = [FullName(name, one.family) for name, one in zip(full_names, details, strict=True)]
    shorts = _short_names(written, seats, left_out, longest)
    pupils = []
    for index, entry in enumerate(entries):
        seat = seats.get(index)
        pupils.append(
            PlannedPupil(
                name=shorts[index],
                full_name=entry.name,
                seat=seat.id if seat else None,
                was=seat.written if seat and seat.written != entry.name else None,
                ids=_ids_to_keep(entry, seat, is_sure=index not in matching.unsure),
                maybe=[Candidate(s.id, s.name, s.written) for s in matching.candidates[index]],
            )
        )
    return ListPlan(pupils, [Named(seat.id, seat.written) for seat in left_out if seat.listed])


def _short_names(
    written: list[FullName], seats: dict[int, Known], left_out: list[Known], longest: int
) -> dict[int, str]:
    """Choose short names. One stays while its full name does, as the host may have set it.

    A newcomer gets none that another child had until now, who might tap it out of habit.
    """
    shorts = {i: seat.name for i, seat in seats.items() if seat.full_name == written[i].whole}
    renamed = [index for index in sorted(seats) if index not in shorts]
    new = [index for index in range(len(written)) if index not in seats]
    for rows, others in ((renamed, left_out), (new, [*left_out, *seats.values()])):
        taken = [*shorts.values(), *(seat.name for seat in others)]
        shorts |= zip(rows, short_names([written[i] for i in rows], taken, longest), strict=True)
    return shorts


def _entry(name: str, details: PupilDetails, room_code: str) -> Entry:
    """Hash a row's ids with the room's code, so that no other room or system has those hashes."""
    ids = {kind: tokens.derive(room_code, f"{kind} {one}") for kind, one in details.ids.items()}
    lasting = (
        kind
        for kind, one in details.ids.items()
        if kind not in ("email", "username") and len(one) > _LONGEST_PLACE
    )
    return Entry(name, ids, frozenset(lasting))


def _with_the_teachers_answers(
    matching: Matching, asked: PlanList, known: Sequence[Known]
) -> dict[int, Known]:
    same = {seat: row for seat, row in (asked.same or {}).items() if 0 <= row < len(asked.names)}
    apart = set(asked.apart)
    seats = {
        index: seat
        for index, seat in matching.seats.items()
        if seat.id not in same and not (seat.id in apart and seat in matching.candidates[index])
    }
    return seats | {same[seat.id]: seat for seat in known if seat.id in same}


def _ids_to_keep(entry: Entry, seat: Known | None, *, is_sure: bool) -> Ids:
    """Return the ids to store. One put with the wrong namesake would move results next week."""
    earlier = seat.ids if seat else {}
    if is_sure:
        return earlier | entry.ids
    return {kind: hashed for kind, hashed in earlier.items() if kind not in entry.ids}
