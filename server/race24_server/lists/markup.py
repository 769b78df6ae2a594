"""The tables in a web page or an XML spreadsheet. School systems name both `.xls`."""

import re
from html.parser import HTMLParser

from .sections import MOST_COLUMNS

_MARKUP = re.compile(r"(?i)\s*(<(\?xml|!doctype|!--|html|head|meta|style|body|div|table)|MIME-V)")
_BREAKS = ("br", "p", "div")
_UNSHOWN = ("script", "style", "comment")

Table = list[tuple[list[str], bool]]
"""Each row's cells, and whether the row is hidden."""


def is_markup(text: str) -> bool:
    return bool(_MARKUP.match(text))


def rows_in(text: str) -> Table:
    """Return the rows of all the text's tables, with a blank row between two tables."""
    parser = _Tables()
    parser.feed(text)
    parser.close()
    return [([" ".join(cell.split()) for cell in cells], hidden) for cells, hidden in parser.rows]


class _Tables(HTMLParser):
    """A parser of HTML's `tr` and `td`, and of the `Row` and `Cell` of Excel's XML."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: Table = []
        self._column: int | None = None  # of the cell that is open
        self._spanned: dict[int, int] = {}  # the last row that a column's tall cell covers
        self._is_unshown = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name.removeprefix("ss:"): value or "" for name, value in attrs}
        tag = tag.removeprefix("ss:")
        if tag == "table" and self.rows:
            self.rows.append(([], False))
        elif tag in ("tr", "row"):
            style = given.get("style", "").replace(" ", "")
            self.rows.append(([], given.get("hidden", "0") != "0" or "display:none" in style))
            self._column = None
        elif tag in ("td", "th", "cell") and self.rows:
            self._open_cell(given)
        elif tag in _BREAKS:
            self.handle_data(" ")
        if tag in _UNSHOWN:
            self._is_unshown = True

    def _open_cell(self, given: dict[str, str]) -> None:
        def number(name: str) -> int:
            value = given.get(name, "")
            return min(int(value[:3]), MOST_COLUMNS) if value.isdecimal() else 0

        cells = self.rows[-1][0]
        first_column = number("index") - 1
        while len(cells) < first_column or self._spanned.get(len(cells), 0) >= len(self.rows):
            cells.append("")
        self._column = len(cells)
        for _ in range(max(number("colspan"), number("mergeacross") + 1)):
            self._spanned[len(cells)] = len(self.rows) + max(number("rowspan") - 1, 0)
            cells.append("")

    def handle_endtag(self, tag: str) -> None:
        tag = tag.removeprefix("ss:")
        if tag in ("td", "th", "cell", "tr", "row", "table"):
            self._column = None
        if tag in _UNSHOWN:
            self._is_unshown = False

    def handle_data(self, data: str) -> None:
        if self._column is not None and self.rows[-1][0] and not self._is_unshown:
            self.rows[-1][0][self._column] += data
