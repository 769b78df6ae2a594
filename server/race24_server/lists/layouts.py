"""Lists that have more than one pupil in a row."""

import re

from ..game.seats.names import is_east_asian
from .cell_types import TOP, is_namelike, is_titled
from .headings import GROUP, vocabulary, words_of
from .rows import Row

_BOYS_AND_GIRLS = vocabulary("boys girls niños niñas chicos chicas 男生 女生")
_HEADS_A_LIST = GROUP | _BOYS_AND_GIRLS
_IN_A_LINE = re.compile(r"\s*[,;，；、]\s*(?:and )?| (?:and|y|&) ")


def one_to_a_row(rows: list[Row]) -> list[Row]:
    if len(rows) == 1:
        return _from_one_line(rows[0]) or rows
    return _from_halves(rows) or _from_columns(rows) or rows


def _from_columns(rows: list[Row]) -> list[Row] | None:
    """Split columns that are each a list, under `Boys` and `Girls`, or `Team 1` and `Team 2`."""
    titles = list(filter(None, rows[0].cells)) if rows else []
    kinds = {frozenset(words_of(title)) & _HEADS_A_LIST for title in titles}
    is_alike = len(kinds) == 1 or all(kind and kind <= _BOYS_AND_GIRLS for kind in kinds)
    if len(titles) < 2 or not (all(kinds) and is_alike):
        return None
    header = rows[0]._replace(cells=(titles[0],))
    pupils = [
        row._replace(text=cell, cells=(cell,)) for row in rows[1:] for cell in row.cells if cell
    ]
    return [header, *pupils]


def _from_one_line(row: Row) -> list[Row] | None:
    """Split a single line of names, such as `Ada, Bo and Cy`."""
    by_spaces = is_east_asian(row.cell(0)) and " " in row.text
    parts = list(filter(None, row.text.split() if by_spaces else _IN_A_LINE.split(row.text)))
    if is_titled(row) or len(parts) < 3 or not all(map(is_namelike, parts)):
        return None
    return [row._replace(text=part, cells=(part,)) for part in parts]


def _from_halves(rows: list[Row]) -> list[Row] | None:
    """Split a register that is printed in two halves, and so has its header twice in one row."""
    for index, row in enumerate(rows[:TOP]):
        if row.cell(0) and row.cell(0) in row.cells[1:]:
            width = row.cells.index(row.cell(0), 1)
            half = row._replace(cells=row.cells[:width])
            size = half.filled
            if row.cells[width:][:size] == half.cells[:size] and is_titled(half):
                below = (one for whole in rows[index + 1 :] for one in _parts(whole, width))
                return [*rows[:index], half, *below]
        if is_titled(row):
            break
    return None


def _parts(row: Row, width: int) -> list[Row]:
    parts = (row.cells[start : start + width] for start in range(0, len(row.cells), width))
    return [row._replace(text=" ".join(p), cells=p) for p in parts if any(p)] or [row]
