"""Reading a file that a host brings as text, with tabs between a workbook's cells."""

import csv
import io
import sys
import zipfile

import chardet
from python_calamine import CalamineSheet, SheetTypeEnum, SheetVisibleEnum, load_workbook

from ..config import MOST_FILE_BYTES
from ..game.refusal import Refusal
from ..protocol.bodies import Page
from . import markup
from .hidden_rows import hidden_rows
from .rows import HIDDEN_MARK

_MOST_UNPACKED = 20 * MOST_FILE_BYTES
_MOST_CELLS = 500_000
_MOST_MEMORY = 256 * MOST_FILE_BYTES
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # XLSX and ODS; XLS, and any with a password

_ENCODINGS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "cp1251",
    "gb18030",
    "big5",
    "cp932",
    "cp949",
)
"""With all of its encodings, chardet mostly takes a few Spanish names for Polish or Greek."""


def pages_in_bounded_memory(data: bytes) -> list[Page]:
    """Limit this process's memory, and read the file. Call it only in a process of its own.

    Two cells that are far apart make the library lay out all the cells between them.
    """
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    return pages(data)


def pages(data: bytes) -> list[Page]:
    """Read a text file as one page, and a workbook as one for each visible sheet with cells."""
    if data.startswith(_WORKBOOKS):
        return _sheets(data)
    encoding = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise _unreadable()
    guessed = None if encoding.lower().startswith(("utf", "ascii")) else encoding
    text = data.decode(encoding, errors="replace")
    return [_from_markup(text, guessed) if markup.is_markup(text) else Page("", text, guessed)]


def _from_markup(text: str, guessed_encoding: str | None) -> Page:
    # A web archive has its page in a mail's encoding.
    rows = [] if text.lstrip().startswith("MIME") else markup.rows_in(text)
    if not any(any(cells) for cells, _ in rows):
        raise Refusal(
            "web_page",
            "This is a web page or XML, and no table can be read in it. "
            "Open it in a spreadsheet program, and save it as an Excel workbook (.xlsx).",
        )
    _refuse_if_over(sum(len(cells) for cells, _ in rows), _MOST_CELLS)
    return _page("", rows, guessed_encoding)


def _sheets(data: bytes) -> list[Page]:
    try:
        file = io.BytesIO(data)
        if zipfile.is_zipfile(file):
            _refuse_if_over(
                sum(part.file_size for part in zipfile.ZipFile(file).filelist), _MOST_UNPACKED
            )
        book = load_workbook(io.BytesIO(data))
        shown = (
            one.name
            for one in book.sheets_metadata
            if one.visible == SheetVisibleEnum.Visible and one.typ == SheetTypeEnum.WorkSheet
        )
        sheets = [sheet for sheet in map(book.get_sheet_by_name, shown) if sheet.end]
        _refuse_if_over(
            sum((s.total_height + 1) * (s.total_width + 1) for s in sheets), _MOST_CELLS
        )
        hidden = hidden_rows(data)
    except (Refusal, MemoryError):
        raise
    except Exception:  # Each library has its own ways to fail on a damaged file.
        raise _unreadable() from None
    found = [_page(sheet.name, _rows(sheet, hidden.get(sheet.name, []))) for sheet in sheets]
    _refuse_if_over(sum(len(page.text) for page in found), 2 * MOST_FILE_BYTES)
    return found


def _rows(sheet: CalamineSheet, hidden: list[range]) -> markup.Table:
    rows = sheet.to_python(skip_empty_area=False)
    numbers = {n for one in hidden for n in range(one.start, min(one.stop, len(rows)))}
    return [([str(_shown(cell)) for cell in row], n in numbers) for n, row in enumerate(rows)]


def _page(name: str, rows: markup.Table, guessed_encoding: str | None = None) -> Page:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for cells, is_hidden in rows:
        is_marked = is_hidden and any(cells)
        writer.writerow([HIDDEN_MARK + cells[0], *cells[1:]] if is_marked else cells)
    return Page(name, text.getvalue(), guessed_encoding)


def _shown(cell: object) -> object:
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def _refuse_if_over(size: int, most: int) -> None:
    if size > most:
        raise too_big()


def too_big() -> Refusal:
    return Refusal("file_too_big", "This workbook is too large once unpacked. Paste its list.")


def _unreadable() -> Refusal:
    return Refusal(
        "bad_file", "This is not a CSV, TSV, TXT, XLSX, XLS or ODS file, or it has a password."
    )
