"""The tables in one sheet, each with its header apart from its body."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from ..game.seats.names import is_east_asian
from . import line_words
from .cell_types import (
    IS_DATA,
    TOP,
    heads_names,
    is_mostly_titles,
    is_placeholder,
    is_titled,
    is_whole_name,
    share,
)
from .headings import is_header, role_of
from .rows import Row

MOST_COLUMNS = 40
_MOST_COMPARED = 200

_PAGE_BREAK = re.compile(r"(?i)\b(page|página|seite|printed|continued|cont)\b|页")


class Section(NamedTuple):
    above: list[Row]  # the header, and any title over it
    body: list[Row]

    @property
    def has_header_of_names(self) -> bool:
        return any(is_titled(row) and heads_names(row) for row in self.above)

    @property
    def is_of_others(self) -> bool:
        """Whether its heading says that it lists staff, families or leavers."""
        first = [*self.above, *self.body][:1]
        return any(map(_heads_others, first)) and not any(map(_heads_pupils, self.above))


def sections(rows: list[Row]) -> list[Section]:
    """Split rows into one or more tables. A header that is repeated on each page starts none."""
    first = _section(rows)
    cuts = [0, *_starts_of_others(first), len(first.body)]
    own, *others = (first.body[start:end] for start, end in pairwise(cuts))
    return [Section(first.above, own), *map(_section, others)]


def main_section(found: list[Section]) -> Section:
    """Return the first table, unless that is clearly no list of pupils and a later one is."""
    first = found[0]
    if not (first.above or first.is_of_others):
        return first
    plain = (one for one in found if one.has_header_of_names and not one.is_of_others)
    return next(plain, first)


def _section(rows: list[Row]) -> Section:
    start = _start(rows)
    pupils = [row for row in rows[:start] if row.is_pupil]
    return Section([row for row in rows[:start] if not row.is_pupil], pupils + rows[start:])


def _start(rows: list[Row]) -> int:
    """Return the index just after the header, which may have two rows."""
    lower = [row for row in rows[len(rows) // 3 :] if row.filled]
    data = _columns_of_data(lower)
    usual = median(row.filled for row in lower) if lower else 0
    shared = _shared_cells(rows)
    start = 0
    seen = []
    strangers = 0
    for index, row in enumerate(rows[:TOP]):
        if row.cells in seen or strangers > 6:
            break
        cells = [row.cell(column) for column in data if row.cell(column)]
        has_data = any(IS_DATA.search(cell) or is_placeholder(cell) for cell in cells)
        is_foreign = usual > 1 and strangers == 0 and _is_foreign_header(row, data, lower)
        is_a_role = start and _has_only_a_role(row) and heads_names(rows[start - 1])
        if (_is_header(row, shared) and not is_a_role) or is_foreign:
            if start and strangers and not _is_summary(rows[:start]):
                break
            start = index + 1
            strangers = 0
            seen.append(row.cells)
        elif row.filled >= usual and (has_data or not data or start):
            strangers += 1
            if start and strangers > 1:
                break
    return start


def _is_summary(above: list[Row]) -> bool:
    """Whether these rows head no pupils, but such things as a meeting's topic and time."""
    return not heads_names(above[-1]) or above[-1].filled < 2


def _shared_cells(rows: list[Row]) -> set[tuple[int, str]]:
    """Find the words that several rows have in one column, such as `Student`: they head nothing."""
    plain = {row.cells for row in rows[:_MOST_COMPARED]}
    uses = Counter(cell for cells in plain for cell in enumerate(cells))
    repeated = (cell for cell, count in uses.items() if count > 1)
    return {
        (column, cell)
        for column, cell in repeated
        if role_of(cell) != "name" or line_words.heads_pupils(cell)
    }


def _has_only_a_role(row: Row) -> bool:
    titles = list(filter(is_header, row.cells))
    return row.filled > 1 and len(titles) == 1 and line_words.heads_pupils(titles[0])


def _is_header(row: Row, shared: set[tuple[int, str]]) -> bool:
    own = ("" if (column, cell) in shared else cell for column, cell in enumerate(row.cells))
    is_plain = is_mostly_titles(row) and is_header(_bare(row)[0])
    return is_titled(row if is_plain else row._replace(cells=tuple(own)))


def _columns_of_data(rows: list[Row]) -> list[int]:
    width = min(max((len(row.cells) for row in rows), default=0), MOST_COLUMNS)
    return [i for i in range(width) if share((row.cell(i) for row in rows), IS_DATA.search) > 0.6]


def _is_foreign_header(row: Row, data: list[int], pupils: list[Row]) -> bool:
    """Whether the row is a header in an unknown language, with words over the pupils' numbers.

    A pupil who missed a test has words there too. A row with any sign of that is no header.
    """
    over_data = [row.cell(i) for i in data if row.cell(i)]
    if row.is_pupil or row.filled < 2 or not over_data or any(map(IS_DATA.search, over_data)):
        return False
    if any(is_placeholder(cell) for cell in over_data if cell not in ("#", "№")):
        return False
    beside = [(i, cell) for i, cell in enumerate(row.cells) if cell and i not in data]
    if any(map(str.islower, over_data)) and not all(cell.islower() for _, cell in beside):
        return False
    return not any(
        is_whole_name(cell)
        and (cell.istitle() or cell.isupper() or is_east_asian(cell))
        and share((pupil.cell(i) for pupil in pupils[:TOP]), is_whole_name) > 0.5
        for i, cell in beside
    )


def _starts_of_others(first: Section) -> list[int]:
    """Return the indexes in the body at which another table begins, with its heading."""
    rows = [(index, row) for index, row in enumerate(first.body) if row.filled]
    top = [row for _, row in rows[:3]]
    data = _columns_of_data(top)
    is_wide = all(row.filled > 1 for row in top)
    known = {_bare(row) for row in first.above}
    shared = _shared_cells(first.body)
    starts: list[int] = []
    for (place, above), (index, row) in pairwise(rows):
        is_headed = place > 0 and _is_heading(above, is_wide) and _bare(above) not in known
        is_apart = is_headed or row.follows_gap
        if _bare(row) in known:
            is_new = is_titled(row) and is_headed
        elif is_apart:
            is_new = (_is_header(row, shared) and row.filled > 1) or _is_foreign_header(
                row, data, top
            )
        else:
            starts_with_title = row.filled > 1 and is_header(_bare(row)[0])
            is_new = starts_with_title and is_titled(row) and heads_names(row)
            is_short = above.filled == 1 or (above.follows_gap and above.filled * 2 < row.filled)
            is_headed = is_wide and is_short and not above.is_pupil
        if is_new:
            starts.append(place if is_headed else index)
        elif _heads_others(row) or (_heads_pupils(row) and (starts or first.is_of_others)):
            starts.append(index)
    return sorted(set(starts))


def _is_heading(row: Row, is_wide: bool) -> bool:
    """Whether the row is one cell alone, where a pupil with no other details would not be."""
    if row.filled > 1 or row.is_pupil or _PAGE_BREAK.search(row.text):
        return False
    return (is_wide and row.follows_gap) or _heads_others(row) or line_words.is_no_name(row.text)


def _heads_others(row: Row) -> bool:
    return row.filled == 1 and not row.is_pupil and line_words.heads_others(row.text)


def _heads_pupils(row: Row) -> bool:
    return row.filled == 1 and line_words.heads_pupils(row.text)


def _bare(row: Row) -> tuple[str, ...]:
    return tuple(filter(None, row.cells))
