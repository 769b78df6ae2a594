"""Splitting text into rows of cells, whatever the separator is."""

import csv
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ..game.refusal import Refusal
from ..game.seats.names import without_marks
from ..protocol.outgoing import LineProblem, SkippedLine, SkipReason

MOST_LINES = 10_000
_LONGEST_LINE = 10_000
_QUOTED = 120  # characters of a line, in a reply

HIDDEN_MARK = "## "
"""The start of the line of a row that its sheet hides."""

_HIDDEN = re.compile(r"^##(?:\s+|$)")
_SEPARATORS = "\t|;,；，、"  # A tie goes to the earlier.
_IN_QUOTES = re.compile(r'"[^"]*"')
_ALIGNED = re.compile(r"(?<=\S) {2,}(?=\S)")
CIRCLED_NUMBERS = "①-⒛⓫-⓴❶-➓㉑-㉟㊱-㊿"
_NUMBERING = re.compile(
    rf"\s*[{CIRCLED_NUMBERS}][.、]?\s*|"
    r"\s*(?:[(\[#]\d{1,4}[)\].:]\s*|\d{1,4}(?:[.):]\s+|[.)、．）](?=[^\d\s]))|[-*•·☐]\s+(?:\[.]\s+)?)"
)


class Row(NamedTuple):
    line: int  # from 1
    text: str
    cells: tuple[str, ...]
    is_hidden: bool = False
    follows_gap: bool = False  # A blank line is above it.
    key: str = ""
    is_pupil: bool | None = None  # by the teacher's word

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def skipped(self, why: SkipReason) -> SkippedLine:
        return SkippedLine(self.line, self.text[:_QUOTED], why, self.key)

    def problem(self, code: str, message: str) -> LineProblem:
        return LineProblem(self.line, self.text[:_QUOTED], code, message)


def rows_of(text: str) -> list[Row]:
    """Make a row of each line that is not blank, or of all the lines of a quoted cell.

    >>> [row.cells for row in rows_of('Title\\n"Kim; Bo";7\\n\\nLi;8')]
    [('Title',), ('Kim; Bo', '7'), ('Li', '8')]
    """
    lines = re.split(r"\r\n|[\r\n\v\f\x85\u2028\u2029]", without_marks(text).replace("\0", ""))
    if len(lines) > MOST_LINES or max(map(len, lines)) > _LONGEST_LINE:
        raise Refusal(
            "list_too_long",
            f"A list has {MOST_LINES:,} lines at most, each of up to {_LONGEST_LINE:,} characters.",
        )
    separator = _separator([line for line in lines if line.strip()])
    bare = [_without_frame(line, separator) for line in lines]
    records = _records(bare, separator if separator != " " else "\t")
    return _without_double_spacing(list(_rows(records, lines)))


def _rows(records: Iterable[tuple[int, int, list[str]]], lines: list[str]) -> Iterator[Row]:
    follows_gap = False
    for start, end, written_cells in records:
        cells = [" ".join(cell.split()) for cell in written_cells]
        if text := " ".join(lines[start:end]).strip():
            is_hidden = bool(cells and _HIDDEN.match(cells[0]))
            if is_hidden:
                cells[0] = _HIDDEN.sub("", cells[0])
                text = _HIDDEN.sub("", text)
            yield Row(start + 1, text, tuple(cells), is_hidden, follows_gap)
        follows_gap = not any(cells)


def _without_double_spacing(rows: list[Row]) -> list[Row]:
    """Ignore single blank lines if one follows every row, as they then separate no tables."""
    if not all(row.follows_gap for row in rows[1:] if row.filled):
        return rows
    lower = (b._replace(follows_gap=b.line > a.line + 2) for a, b in pairwise(rows))
    return [*rows[:1], *lower]


def with_keys(rows: list[Row]) -> list[Row]:
    """Give each row a key that stays the same while other rows are edited."""
    seen: Counter[int] = Counter()
    keyed = []
    for row in rows:
        checksum = zlib.crc32(row.text.encode())
        seen[checksum] += 1
        keyed.append(row._replace(key=f"{checksum:x}.{seen[checksum]}"))
    return keyed


def without_numbering(cell: str) -> str:
    """Drop a list's number or bullet from the start of a cell.

    >>> [without_numbering(cell) for cell in ("1. Ada", "(3) 4 5", "2)Bo", "①Cy", "1.5 2")]
    ['Ada', '4 5', 'Bo', 'Cy', '1.5 2']
    """
    found = _NUMBERING.match(cell)
    return cell[found.end() :] if found else cell


def _separator(lines: list[str]) -> str:
    """Return the separator that most lines have. A space means columns aligned by spaces."""
    unquoted = [_IN_QUOTES.sub("", line) for line in lines]
    counts = {mark: sum(mark in line for line in unquoted) for mark in _SEPARATORS}
    counts[" "] = sum(bool(_ALIGNED.search(line)) for line in unquoted)
    best = max(counts, key=counts.__getitem__)
    # Commas are in names and titles too, but a tab is always a cell's edge.
    is_quoted = any(f'"{best}' in line or f'{best}"' in line for line in lines)
    is_common = counts[best] * (4 if is_quoted else 2) >= len(lines)
    return best if is_common and counts["\t"] * 2 < len(lines) else "\t"


def _without_frame(line: str, separator: str) -> str:
    if separator == "|":
        return line.strip().removeprefix("|").removesuffix("|")
    return _ALIGNED.sub("\t", line.strip()) if separator == " " else line


def _records(lines: list[str], separator: str) -> Iterable[tuple[int, int, list[str]]]:
    """Yield each record with its range of lines. A stray quote swallows no later lines."""
    start = 0
    while start < len(lines):
        ahead = [line + "\n" for line in lines[start : start + 8]]
        reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
            length = reader.line_num
        except csv.Error:
            cells = lines[start].split(separator)
            length = 1
        yield start, start + length, cells
        start += length
