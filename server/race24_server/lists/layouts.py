"""Lists that have more than one pupil in a row."""

import re

from ..game.names import is_east_asian
from .looks import TOP, is_namelike, is_titled
from .rows import Row

_IN_A_LINE = re.compile(r"\s*[,;，；、]\s*(?:and )?| (?:and|y|&) ")


def one_to_a_row(rows: list[Row]) -> list[Row]:
    return (_from_one_line(rows[0]) if len(rows) == 1 else None) or _from_halves(rows) or rows


def _from_one_line(row: Row) -> list[Row] | None:
    """As in `Ada, Bo and Cy`."""
    by_spaces = is_east_asian(row.cell(0)) and " " in row.text
    parts = list(filter(None, row.text.split() if by_spaces else _IN_A_LINE.split(row.text)))
    if is_titled(row) or len(parts) < 3 or not all(map(is_namelike, parts)):
        return None
    return [row._replace(text=part, cells=(part,)) for part in parts]


def _from_halves(rows: list[Row]) -> list[Row] | None:
    """A register that is printed in two halves has its header twice in one row."""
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
