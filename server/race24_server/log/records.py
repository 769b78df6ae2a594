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
_ANSWERS_AT_ONCE, _CONTESTS = 1000, 10


@dataclass
class Hands:
    """Closed rounds or turns, oldest first. Kept small, as a year of them goes to a worker."""

    are_turns: bool
    pages: list[bytes]  # compressed, with a record on each line
    size: int  # as stored

    def __iter__(self) -> Iterator[Round | Turn]:
        decode = codec.decode_turn if self.are_turns else codec.decode_round
        return (decode(line) for page in self.pages for line in zlib.decompress(page).splitlines())


async def matches(store: Store, room: Room, numbers: Iterable[int]) -> list[Match]:
    """Copies of those of these matches that have begun, oldest first."""
    names = [codec.match_record(number) for number in numbers]
    found = await store.records(room.code, names)
    if room.match and (current := codec.name_of(room.match)) in names:
        found[current] = codec.encode(room.match)
    return sorted(map(codec.decode_match, found.values()), key=lambda match: match.number)


async def all_matches(store: Store, room: Room) -> list[Match]:
    found: list[Match] = []
    for numbers in _a_few_at_a_time(room.match.number if room.match else 0):
        found += await matches(store, room, numbers)
    return found


async def _sets(store: Store, room: Room, ids: Sequence[int]) -> list[HandSet]:
    """Copies of those of these sets that there are, oldest first."""
    open_now = {
        codec.set_record(id_): codec.encode(room.sets[id_]) for id_ in ids if id_ in room.sets
    }
    found = await store.records(room.code, list(map(codec.set_record, ids))) | open_now
    return sorted(map(codec.decode_set, found.values()), key=lambda hand_set: hand_set.id)


async def all_sets(store: Store, room: Room) -> list[HandSet]:
    return [
        one for ids in _a_few_at_a_time(room.sets_made) for one in await _sets(store, room, ids)
    ]


async def hand_set(store: Store, room: Room, set_id: int) -> HandSet:
    if found := await _sets(store, room, [set_id]):
        return found[0]
    raise no_such_set(set_id)


def _a_few_at_a_time(count: int) -> Iterator[range]:
    return (
        range(first, min(first + _CONTESTS, count + 1)) for first in range(1, count + 1, _CONTESTS)
    )


async def contests(store: Store, room: Room) -> AsyncIterator[Contest]:
    """All of the room's matches, and then its sets."""
    for numbers in _a_few_at_a_time(room.matches_begun):
        for match in await matches(store, room, numbers):
            yield match
    for ids in _a_few_at_a_time(room.sets_made):
        for one in await _sets(store, room, ids):
            yield one


async def hands_of(store: Store, room: Room, contest: Contest, seats: Iterable[SeatId]) -> Hands:
    """The match's closed rounds, or the closed turns of these seats."""
    hands = Hands(_runs_of(contest) is not None, [], 0)
    async for stored in _pages(store, room, contest, seats):
        page = b"\n".join(stored)
        hands.pages.append(zlib.compress(page, level=1))
        hands.size += len(page)
    return hands


async def each_hand(
    store: Store, room: Room, contest: Contest, seats: Iterable[SeatId]
) -> AsyncIterator[Round | Turn]:
    """The same hands, for use in this process."""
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
    if stored := _runs_of(contest):
        runs = (stored.runs[seat] for seat in seats if seat in stored.runs)
        names = map(codec.turn_record, sorted(turn for run in runs for turn in run.turns))
        at_once = _ANSWERS_AT_ONCE
    else:
        assert isinstance(contest, Match)
        names = map(codec.round_record, contest.round_ids)
        at_once = _ANSWERS_AT_ONCE // (len(contest.tallies) + 1) + 1
    while some := list(islice(names, at_once)):
        found = await store.records(room.code, some)
        yield [found[name] for name in some if name in found]


async def closed_hand(
    store: Store, room: Room, seat: SeatId, round_id: int
) -> tuple[Contest, Round | Turn]:
    """A round, or one of the seat's own turns."""
    if room.match and room.closed and room.closed.id == round_id:
        return room.match, room.closed
    names = codec.turn_record(round_id), codec.round_record(round_id)
    turn, round_ = map((await store.records(room.code, names)).get, names)
    hand: Round | Turn | None = None
    if turn and (own := codec.decode_turn(turn)).seat == seat != "":
        hand = own
    elif round_:
        hand = codec.decode_round(round_)
    if hand and set_of(round_id):
        return await hand_set(store, room, set_of(round_id)), hand
    if hand and room.match and room.match.number == hand.match:
        return room.match, hand
    if hand and (found := await matches(store, room, [hand.match])):
        return found[0], hand
    raise unknown_round(round_id)
