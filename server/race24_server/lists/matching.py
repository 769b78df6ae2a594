"""Which rows of a new class list are people whom the room already knows.

A row gets a seat only where that is certain. Anything less is a question for the teacher.
"""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from ..game.seats.names import is_east_asian
from ..game.state import IdHash, IdKind, SeatId
from .headings import words_of

Ids = dict[IdKind, IdHash]

_ALIKE = 0.75
_MOST_PAIRS = 40_000  # Beyond that it is another class, and not a correction.
_MOST_CANDIDATES = 4


class Known(NamedTuple):
    """A person who has a seat in the room."""

    id: SeatId
    name: str
    full_name: str | None
    listed: bool
    ids: Ids

    @property
    def written(self) -> str:
        return self.full_name or self.name


class Entry(NamedTuple):
    """A row of the new list."""

    name: str
    ids: Ids
    lasting: frozenset[IdKind]  # its ids that are too long to be handed on to another child


class Matching:
    def __init__(self, entries: Sequence[Entry], known: Sequence[Known]) -> None:
        self.seats: dict[int, Known] = {}
        self.unsure: set[int] = set()
        """Namesakes who all keep a seat, though nothing says whose is whose."""
        self.candidates: dict[int, list[Known]] = defaultdict(list)
        """Those whom a row may mean, including any who is taken for it under another name."""

        self._entries = entries
        self._free = {seat.id: seat for seat in sorted(known, key=lambda seat: not seat.listed)}
        self._holders = {pair: seat for seat in known for pair in seat.ids.items()}
        self._kinds = self._trusted_kinds(known)
        self._match_ids()
        self._match_names()
        self._suggest()

    def _trusted_kinds(self, known: Sequence[Known]) -> list[IdKind]:
        """Return the list's kinds of id, best first, without any that was numbered anew."""
        kinds = {kind for entry in self._entries for kind in entry.ids}
        trusted = (kind for kind in kinds if not self._is_renumbered(kind, known))
        return sorted(trusted, key=lambda kind: (kind == "email", kind))

    def _is_renumbered(self, kind: IdKind, known: Sequence[Known]) -> bool:
        """Whether ids lead to other pupils' names: any short one, or most of the long ones."""
        old = {_key(seat.written) for seat in known if seat.listed}
        new = {_key(entry.name) for entry in self._entries}
        held = shifted = 0
        for entry in self._entries:
            holder = self._holders.get((kind, entry.ids.get(kind, "")))
            if holder is None:
                continue
            held += 1
            before = _key(holder.written)
            after = _key(entry.name)
            if before == after or not (after in old or before in new):
                continue
            if kind not in entry.lasting and kind != "email":
                return True
            if not _names_agree(before, after, is_lasting=False):
                shifted += 1
        return shifted > max(held / 2, 1)

    def _take(self, index: int, seat: Known) -> None:
        self.seats[index] = self._free.pop(seat.id)

    def _open_rows(self) -> list[tuple[int, Entry]]:
        return [(i, entry) for i, entry in enumerate(self._entries) if i not in self.seats]

    def _differ(self, entry: Entry, seat: Known) -> bool:
        """Whether the best kind of id that both have differs. An address may change with a name."""
        shared = [kind for kind in self._kinds if kind in entry.ids and kind in seat.ids]
        return bool(shared) and entry.ids[shared[0]] != seat.ids[shared[0]]

    def _match_ids(self) -> None:
        for kind in self._kinds:
            for index, entry in self._open_rows():
                seat = self._holders.get((kind, entry.ids.get(kind, "")))
                if not seat or seat.id not in self._free or self._differ(entry, seat):
                    continue
                if _key(seat.written) != _key(entry.name) and seat not in self.candidates[index]:
                    self.candidates[index].append(seat)
                if _names_agree(seat.written, entry.name, is_lasting=kind in entry.lasting):
                    self._take(index, seat)

    def _match_names(self) -> None:
        """Match rows by name, but not to a pupil who was taken off the list: it may be another."""
        rows = defaultdict(list)
        seats = defaultdict(list)
        for index, entry in self._open_rows():
            rows[_key(entry.name)].append(index)
        for seat in self._free.values():
            if seat.listed or not seat.full_name:
                seats[_key(seat.written)].append(seat)
        for name, indexes in rows.items():
            namesakes = [seat for seat in seats[name] if seat.listed] or seats[name]
            if not 0 < len(namesakes) <= len(indexes):
                continue
            entries = [self._entries[index] for index in indexes]
            if any(
                self._differ(entry, seat) for seat in namesakes if seat.ids for entry in entries
            ):
                continue
            if len(indexes) > 1:
                self.unsure.update(indexes)
            for index, seat in zip(indexes, namesakes, strict=False):
                self._take(index, seat)

    def _suggest(self) -> None:
        new = {index: words_of(entry.name.casefold()) for index, entry in self._open_rows()}
        old = {seat.id: words_of(seat.written.casefold()) for seat in self._free.values()}
        if len(new) * len(old) > _MOST_PAIRS:
            self._suggest_namesakes()
            return
        for index, words in new.items():
            entry = self._entries[index]
            scores = {}
            for seat in self._free.values():
                is_namesake = _key(seat.written) == _key(entry.name)
                if is_namesake or not self._is_another_number(entry, seat):
                    scores[seat.id] = 2 if is_namesake else _likeness(old[seat.id], words)
            best = sorted((s for s in scores if scores[s] >= _ALIKE), key=lambda s: -scores[s])
            self._offer(index, [self._free[seat] for seat in best])

    def _suggest_namesakes(self) -> None:
        by_name = defaultdict(list)
        for seat in self._free.values():
            by_name[_key(seat.written)].append(seat)
        for index, entry in self._open_rows():
            self._offer(index, by_name[_key(entry.name)])

    def _is_another_number(self, entry: Entry, seat: Known) -> bool:
        """Whether a lasting id differs, which means another child. A new address proves little."""
        numbers = {kind: hashed for kind, hashed in entry.ids.items() if kind in entry.lasting}
        return self._differ(entry._replace(ids=numbers), seat)

    def _offer(self, index: int, seats: list[Known]) -> None:
        offered = self.candidates[index]
        offered += [seat for seat in seats[:_MOST_CANDIDATES] if seat not in offered]


def _key(name: str) -> str:
    return name.casefold()


def _names_agree(old: str, new: str, *, is_lasting: bool) -> bool:
    """Whether two names that have one id are one child's.

    An id may pass to a sister or a brother, so the given name must stay. With a lasting id, its
    spelling may change.
    """
    before = words_of(old.casefold())
    after = words_of(new.casefold())
    if before[:1] == after[:1] or sorted(before) == sorted(after):
        return True
    return is_lasting and not is_east_asian(new) and _likeness(before, after) >= _ALIKE


def _likeness(old: list[str], new: list[str]) -> float:
    """Compare word by word. A shared given name counts, and a shared family name does not.

    >>> _likeness(["jon", "li"], ["john", "li"]) > _ALIKE > _likeness(["al", "li"], ["bo", "li"])
    True
    """
    fewer, more = sorted((old, new), key=len)
    if not fewer or (len(fewer) > 1 and set(fewer).isdisjoint(more)):
        return 0
    worst = min(max(_word_likeness(word, other) for other in more) for word in fewer)
    spelling = worst - 0.05 * min(len(more) - len(fewer), 2)
    has_new_family_name = old[0] == new[0] or (len(more) == 1 and _is_same_cjk_given(old, new))
    return max(spelling, _ALIKE) if has_new_family_name else spelling


def _is_same_cjk_given(old: list[str], new: list[str]) -> bool:
    return not old[0].isascii() and old[0][1:] == new[0][1:]


def _word_likeness(word: str, other: str) -> float:
    if len(word) == 1 and other.startswith(word):  # an initial
        return 0.9
    if min(len(word), len(other)) > 2 and (word.startswith(other) or other.startswith(word)):
        return 0.85  # Jon for Jonathan
    ratio = SequenceMatcher(None, word, other).ratio()
    is_one_slip = len(word) == len(other) > 2 and sum(map(str.__ne__, word, other)) == 1
    return max(ratio, 0.8) if is_one_slip else ratio
