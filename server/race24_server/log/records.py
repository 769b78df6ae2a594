"""Reading a room's past hands, matches and sets."""

import zlib
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ..game.rounds.answers import unknown_round
from ..game.runs.homework import no_such_set
from ..game.state import Contest, HandSet, Match, Room, Round, RunsState, SeatId, Turn, set_of
from ..store.contract import Store
from . import codec

# How many to read at once, so that other rooms get their turn during a large report.
_ANSWERS_AT_ONCE = 1000
_CONTESTS_AT_ONCE = 10


@dataclass
class Hands:
    """Closed rounds or turns, oldest first, compressed because a year of them goes to a worker."""

    are_turns: bool
    pages: list[bytes]  # compressed, with a record on each line
    size: int  # as stored

    def __iter__(self) -> Iterator[Round | Turn]:
        decode = codec.decode_turn if self.are_turns else codec.decode_round
        return (decode(line) for page in self.pages for line in zlib.decompress(page).splitlines())


_SETS_LOOKED_BACK = 8


async def matches(store: Store, room: Room, numbers: Iterable[int]) -> list[Match]:
    """Return copies of those of these matches that have begun, oldest first."""
    names = [codec.match_record_name(number) for number in numbers]
    found = await store.records(room.code, names)
    if room.match:
        current = codec.name_of(room.match)
        if current in names:
            found[current] = codec.encode(room.match)
    return sorted(map(codec.decode_match, found.values()), key=lambda match: match.number)


async def all_matches(store: Store, room: Room) -> list[Match]:
    found: list[Match] = []
    for numbers in _a_few_at_a_time(room.match.number if room.match else 0):
        found += await matches(store, room, numbers)
    return found


async def _sets(store: Store, room: Room, ids: Sequence[int]) -> list[HandSet]:
    """Return copies of those of these sets that exist, oldest first."""
    open_now = {
        codec.set_record_name(id_): codec.encode(room.sets[id_]) for id_ in ids if id_ in room.sets
    }
    found = await store.records(room.code, list(map(codec.set_record_name, ids))) | open_now
    kept = (one for one in map(codec.decode_set, found.values()) if not one.deleted)
    return sorted(kept, key=lambda hand_set: hand_set.id)


async def all_sets(store: Store, room: Room) -> list[HandSet]:
    found: list[HandSet] = []
    for ids in _a_few_at_a_time(room.sets_made):
        found += await _sets(store, room, ids)
    return found


async def hand_set(store: Store, room: Room, set_id: int) -> HandSet:
    if found := await _sets(store, room, [set_id]):
        return found[0]
    raise no_such_set(set_id)


async def daily_set_before(store: Store, room: Room, set_id: int) -> int | None:
    """Return the id of the latest daily set among the few before this one."""
    for earlier in range(set_id - 1, max(set_id - _SETS_LOOKED_BACK, 0), -1):
        if any(one.day for one in await _sets(store, room, [earlier])):
            return earlier
    return None


def _a_few_at_a_time(count: int) -> Iterator[range]:
    """Split the numbers from 1 to `count` into short ranges."""
    for first in range(1, count + 1, _CONTESTS_AT_ONCE):
        yield range(first, min(first + _CONTESTS_AT_ONCE, count + 1))


async def contests(store: Store, room: Room) -> AsyncIterator[Contest]:
    """Yield all of the room's matches, and then its sets."""
    for numbers in _a_few_at_a_time(room.matches_begun):
        for match in await matches(store, room, numbers):
            yield match
    for ids in _a_few_at_a_time(room.sets_made):
        for one in await _sets(store, room, ids):
            yield one


async def hands_of(store: Store, room: Room, contest: Contest, seats: Iterable[SeatId]) -> Hands:
    """Read a contest's closed rounds or, if it is played in runs, these seats' closed turns."""
    hands = Hands(are_turns=_runs_of(contest) is not None, pages=[], size=0)
    async for stored in _pages(store, room, contest, seats):
        page = b"\n".join(stored)
        hands.pages.append(zlib.compress(page, level=1))
        hands.size += len(page)
    return hands


async def each_hand(
    store: Store, room: Room, contest: Contest, seats: Iterable[SeatId]
) -> AsyncIterator[Round | Turn]:
    """Yield the same hands as `hands_of`, decoded for use in this process."""
    decode = codec.decode_round if _runs_of(contest) is None else codec.decode_turn
    async for stored in _pages(store, room, contest, seats):
        for record in stored:
            yield decode(record)


async def turns_in(
    store: Store, room: Room, hand_set: HandSet, seats: Iterable[SeatId]
) -> tuple[Turn, ...]:
    hands = [hand async for hand in each_hand(store, room, hand_set, seats)]
    return tuple(hand for hand in hands if isinstance(hand, Turn))


def _runs_of(contest: Contest) -> RunsState | None:
    return contest if isinstance(contest, HandSet) else contest.sprint


async def _pages(
    store: Store, room: Room, contest: Contest, seats: Iterable[SeatId]
) -> AsyncIterator[list[bytes]]:
    """Yield the stored records of a contest's hands, a page at a time."""
    if stored := _runs_of(contest):
        runs = (stored.runs[seat] for seat in seats if seat in stored.runs)
        names = map(codec.turn_record_name, sorted(turn for run in runs for turn in run.turns))
        at_once = _ANSWERS_AT_ONCE
    else:
        assert isinstance(contest, Match)
        names = map(codec.round_record_name, contest.round_ids)
        at_once = _ANSWERS_AT_ONCE // (len(contest.tallies) + 1) + 1
    while some := list(islice(names, at_once)):
        found = await store.records(room.code, some)
        yield [found[name] for name in some if name in found]


async def closed_hand(
    store: Store, room: Room, seat: SeatId, round_id: int
) -> tuple[Contest, Round | Turn]:
    """Return a closed round, or one of the seat's own closed turns, with its contest."""
    if room.match and room.closed and room.closed.id == round_id:
        return room.match, room.closed
    hand = await _stored_hand(store, room, seat, round_id)
    if hand is None:
        raise unknown_round(round_id)
    if set_id := set_of(round_id):
        return await hand_set(store, room, set_id), hand
    if room.match and room.match.number == hand.match:
        return room.match, hand
    if found := await matches(store, room, [hand.match]):
        return found[0], hand
    raise unknown_round(round_id)


async def _stored_hand(store: Store, room: Room, seat: SeatId, hand_id: int) -> Round | Turn | None:
    turn_name = codec.turn_record_name(hand_id)
    round_name = codec.round_record_name(hand_id)
    found = await store.records(room.code, (turn_name, round_name))
    if record := found.get(turn_name):
        turn = codec.decode_turn(record)
        if seat and turn.seat == seat:
            return turn
    if record := found.get(round_name):
        return codec.decode_round(record)
    return None
