"""Which rows in the body of a table are not pupils, and why."""

import re
from collections.abc import Callable

from ..protocol.outgoing import SkipReason
from . import headings, line_words
from .cell_types import IS_DATA, share
from .columns import Columns
from .full_names import ASIDE
from .rows import Row, without_numbering

_LABEL = re.compile(r"^[^(（]*[^\W\d]\s?[:：]")
_IN_BRACKETS = re.compile(r"[(\[（](.*?)[)\]）]")


def non_pupils(table: Columns, names: list[int]) -> dict[Row, SkipReason]:
    """Return why each row that is no pupil is skipped. `names` are the columns of the names."""
    others = [column for column in range(table.width) if column not in names]
    found: dict[Row, SkipReason] = {}
    found |= dict.fromkeys(_lone_cells(table.body), "unsure")
    found |= dict.fromkeys(_titles(table, names), "title")
    found |= dict.fromkeys(_leavers(table, names, others), "left")
    found |= dict.fromkeys(_adults(table, names, others), "adult")
    found |= {row: "hidden" for row in table.body if row.is_hidden}
    if not table.above:
        found |= dict.fromkeys(_unlike_the_rest(table.body, set(found)), "unsure")
    return found


def _name_in(row: Row, names: list[int]) -> str:
    return " ".join(row.cell(column) for column in names).strip()


def _titles(table: Columns, names: list[int]) -> list[Row]:
    """Find titles, totals, a header that comes again, and rows that are only a number."""
    headers = {row.cells for row in table.above}
    has_labels = share((row.text for row in table.body), _LABEL.search) > 0.5

    def is_title(row: Row) -> bool:
        label = without_numbering(_name_in(row, names) or row.text)
        return bool(
            not any(letter.isalpha() or ord(letter) > 0x2600 for letter in row.text)
            or row.cells in headers
            or row.text.startswith(("# ", "```"))
            or line_words.is_no_name(ASIDE.sub("", label))
            or (headings.is_header(label) and not IS_DATA.search(label) and " " in label)
            or (_LABEL.search(label) and not has_labels)
        )

    return list(filter(is_title, table.body))


def _asides(row: Row, names: list[int]) -> list[str]:
    return _IN_BRACKETS.findall(_name_in(row, names))


def _adults(table: Columns, names: list[int], others: list[int]) -> list[Row]:
    """Find adults by a column of roles only, as a pupil's row may name a guardian or a job."""
    found = [row for row in table.body if any(map(line_words.is_adults_role, _asides(row, names)))]
    for column in others:
        title = table.titles[column]
        cells = set(table.cells(column))
        if any(map(line_words.heads_pupils, cells)) or line_words.heads_roles(title):
            adults = set(filter(line_words.is_adults_role, cells))
        elif not title:
            adults = set(filter(line_words.is_staff, cells))
        else:
            continue
        if adults != cells or len(table.cells(column)) < len(table.body):
            found += [row for row in table.body if row.cell(column) in adults]
    return found


def _leavers(table: Columns, names: list[int], others: list[int]) -> list[Row]:
    found = [
        row
        for row in table.body
        if any(line_words.says_left("", aside) for aside in _asides(row, names))
    ]
    for column in others:
        title = table.titles[column]
        cells = {row.cell(column) for row in table.body}
        if line_words.heads_leaving(title):
            # Some systems give every pupil the last day of the year.
            left = set(filter(line_words.is_filled_in, cells))
            left = set() if left == cells else left
        else:
            left = {cell for cell in cells if line_words.says_left(title, cell)}
        found += [row for row in table.body if row.cell(column) in left]
    return found


def _lone_cells(body: list[Row]) -> list[Row]:
    """Find headings and footers: single cells after a blank line, in a table of several columns."""
    if share(body, lambda row: row.filled > 1) <= 0.5:
        return []
    found = []
    is_apart = False
    for row in body:
        is_apart = row.filled <= 1 and (is_apart or row.follows_gap)
        if is_apart:
            found.append(row)
    return found


def _unlike_the_rest(body: list[Row], skipped: set[Row]) -> list[Row]:
    """Return the first lines of a list that has no header, if they look like a title."""
    rows = [row for row in body if row not in skipped]
    for count in (1, 2, 3):
        top = rows[:count]
        rest = rows[count:]
        if len(rest) <= count:
            break
        is_apart = rest[0].line > top[-1].line + 1 and rest[-1].line - rest[0].line < len(rest)
        is_apart &= body[count : count + 1] == rest[:1]
        is_unlike = any({*map(trait, top)}.isdisjoint(map(trait, rest)) for trait in _TRAITS)
        if (is_apart or is_unlike) and not all(_could_be_a_name(row, rest) for row in top):
            return top
    return []


_TRAITS: list[Callable[[Row], bool]] = [
    lambda row: without_numbering(row.text) != row.text,
    lambda row: any(map(str.isdecimal, row.text)),
    lambda row: len(row.cells) > 1,
]


def _could_be_a_name(row: Row, rest: list[Row]) -> bool:
    """Whether a top row may be a pupil, who may lack the others' details but not their number."""
    is_next = rest[0].line == row.line + 1
    if is_next and row.filled == rest[0].filled > 1:
        return True
    is_plain = not any(map(str.isdecimal, row.text)) and len(row.text.split()) <= 5
    return is_plain and is_next and not rest[0].text[0].isdecimal()
