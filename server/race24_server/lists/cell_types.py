"""What a class list's cells and rows look like."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from . import headings
from .rows import Row, without_numbering

T = TypeVar("T")

TOP = 15  # rows, among which the header is
IS_DATA = re.compile(r"[\d@]")

_NO_VALUE = headings.vocabulary(
    "absent abs ab a n na none null nil tbc tbd ill sick excused exempt ex missing late away "
    "pending incomplete new x ausente falta np fehlt krank 缺考 缺席 请假 欠席"
)


def share(items: Iterable[T], test: Callable[[T], object]) -> float:
    """Return the fraction of the items that pass the test."""
    results = [bool(test(item)) for item in items]
    return sum(results) / (len(results) or 1)


def is_namelike(cell: str) -> bool:
    """Whether the cell's first word is made of letters, ignoring any number before it."""
    words = [word for word in without_numbering(cell).split() if not word.isdecimal()]
    return bool(words) and any(map(str.isalpha, words[0])) and not IS_DATA.search(words[0])


def is_whole_name(cell: str) -> bool:
    return " " in without_numbering(cell) or bool(re.fullmatch("[\u3400-\u9fff가-힣]{2,}", cell))


def is_placeholder(cell: str) -> bool:
    """Whether the cell stands for a missing mark or id, as `absent`, `-` and `n/a` do."""
    return not IS_DATA.search(cell) and _NO_VALUE.issuperset(headings.words_of(cell))


def _titles(row: Row) -> list[str]:
    return [cell for cell in row.cells if headings.is_header(cell)]


def heads_names(row: Row) -> bool:
    return any(headings.role_of(cell) not in ("group", "other") for cell in _titles(row))


def is_mostly_titles(row: Row) -> bool:
    return len(_titles(row)) > max(row.filled / 2, 1)


def is_titled(row: Row) -> bool:
    """Whether the row is a header: known words head a column of names, or most columns."""
    known = _titles(row)
    has_data = any(cell.isdecimal() or "@" in cell for cell in row.cells)
    is_lone_title_among_data = len(known) == 1 and (has_data or IS_DATA.search(known[0]))
    if is_lone_title_among_data or row.is_pupil:
        return False
    return heads_names(row) or is_mostly_titles(row)
