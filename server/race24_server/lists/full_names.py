"""A pupil's name, with the given name first, from the cells that hold it."""

import re
from itertools import takewhile
from typing import NamedTuple

from ..game.seats.names import is_east_asian
from .rows import without_numbering

ASIDE = re.compile(r"\s*(?:[(<\[（].*?[)>\]）]|[,;]?\s*\S+@\S+|\s[-–—]\s.*|[:：].*|\*\*)")
SUFFIX = re.compile(r"(?i)(?:jr|sr|ii|iii|iv)\.?")

_LEADING_ID = re.compile(r"^\S*\d\S*\s+(?:[-–—]\s+)?(?=\D)")
_TRAILING_ID = re.compile(r"[\s,;]+\S*\d\S*$")
PARTICLE = re.compile(
    r"(?i)d[aeiou]|d[aeo]s|de[lnr]|dell[ao]|degli|l[ae]|l[ao]s|v[ao]n|te[nr]?|zu|[ae]l|bin|y"
    r"|st\.?|san|santa"
)


class FullName(NamedTuple):
    whole: str
    family: str | None = None  # if the list tells which part that is


class Order(NamedTuple):
    """How the cells of a name are to be read."""

    family_first: bool
    two_family_names: bool
    family_cells: int  # how many of the last cells are known to hold the family name


def cleaned(cell: str) -> str:
    plain = _LEADING_ID.sub("", without_numbering(cell))
    return ASIDE.sub("", plain).strip(" ,;")


def without_ids(written: list[list[str]]) -> list[list[str]]:
    """Drop a number after each name, as an id or a class, unless it is what tells them apart."""
    bare = [[_TRAILING_ID.sub("", part) for part in parts] for parts in written]
    changed = sum(before != after for before, after in zip(written, bare, strict=True))
    are_distinct = len(set(map(tuple, bare))) > 0.8 * len(bare)
    return bare if changed * 2 > len(written) and are_distinct else written


def full_name(cells: list[str], order: Order) -> FullName:
    """Join a name's cells. Chinese, Japanese and Korean names go family first, with no space."""
    parts = list(filter(None, cells))
    if len(parts) < 2:
        return _from_one_cell("".join(parts), order if len(cells) == 1 else Order(False, False, 0))
    if len(parts) == 2 and all(map(is_east_asian, parts)):
        given, family = parts if order.family_cells else parts[::-1]
        return FullName(family + given, family)
    family = " ".join(cells[-order.family_cells :]).strip() if order.family_cells else ""
    return FullName(" ".join(parts), family or None)


def _from_one_cell(name: str, order: Order) -> FullName:
    family, _, given = (part.strip() for part in name.partition(","))
    if given and not SUFFIX.fullmatch(given):
        return FullName(f"{given} {family}", family)
    words = name.split()
    if is_east_asian(name):  # Registers pad a name of two characters with a space.
        return FullName("".join(words) if len(name) == 3 else name)
    in_capitals = _words_in_capitals(words)
    has_family_in_capitals = (
        any(len(word) > 2 for word in words[:in_capitals]) and words[-1].istitle()
    )
    # No given name begins with `de la`.
    starts_with_family = len(words) > 3 and all(map(PARTICLE.fullmatch, words[:2]))
    if len(words) < 2 or not (order.family_first or has_family_in_capitals or starts_with_family):
        return FullName(name)
    count = in_capitals or _family_words(words, order.two_family_names)
    return FullName(" ".join(words[count:] + words[:count]), " ".join(words[:count]))


def _words_in_capitals(words: list[str]) -> int:
    """Count the first words that are a family name in capitals, as in `de la CRUZ Maria`."""
    start = list(takewhile(lambda word: word.isupper() or word.islower(), words))
    return len(start) if len(start) < len(words) and any(map(str.isupper, start)) else 0


def _family_words(words: list[str], has_two: bool) -> int:
    """Count the first words that are the family name. A particle goes with the next word.

    >>> _family_words("de la Cruz Maria".split(), False), _family_words(["Le", "Anh"], False)
    (3, 1)
    """
    count = 0
    for _ in range(2 if has_two else 1):
        count += len(list(takewhile(PARTICLE.fullmatch, words[count:]))) + 1
    return min(count, len(words) - 1)
