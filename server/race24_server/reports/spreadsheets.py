"""Tables as files that a spreadsheet opens, with people's text kept as text."""

import csv
import io
import re
from collections.abc import Iterable

Cell = str | int | float | None
Row = list[Cell]
Sheets = dict[str, Iterable[Row]]
"""The rows of each sheet, by its title. The first row is the header."""

_NARROWEST = 64  # pixels, which any of the numbers fits
_MONTHS = (
    "january february march april may june july august september october november december "
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
)
_IN_A_DATE = "|".join(
    sorted({"de", *(name[:n] for name in _MONTHS.split() for n in (3, 4, None))}, key=len)[::-1]
)
_IN_A_NUMBER = r"[\d\s.,:/e%+\-()$€£¥￥年月日时分]|[ap]\.? ?m"
_NOT_TAKEN_AS_TEXT = re.compile(
    rf"[=+\-@＝＋－＠].*|(?=.*\d)(?>{_IN_A_DATE}|{_IN_A_NUMBER})+|[\s.,:/e%+-]+|\d+ [ap]"
    r"|true|false|verdadero|falso|#.*[!?]|#N/[AD]",
    re.IGNORECASE,
)
"""What would be run as a formula, or turned into a number, a date, a truth value or an error."""


def to_csv(sheets: Sheets, decimal_mark: str = ".", separator: str = ",") -> bytes:
    """Write the only sheet as CSV, with a BOM that tells Excel that it is UTF-8."""
    (rows,) = sheets.values()
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerows([_in_csv(cell, decimal_mark) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _in_csv(cell: Cell, decimal_mark: str) -> Cell:
    if isinstance(cell, float):
        return str(cell).replace(".", decimal_mark)
    return f"'{cell}" if isinstance(cell, str) and _NOT_TAKEN_AS_TEXT.fullmatch(cell) else cell


def to_xlsx(sheets: Sheets, scratch: str | None = None) -> bytes:
    """Write a workbook.

    Its rows wait in files in `scratch`. In memory, each cell would take some 300 bytes.
    """
    import xlsxwriter  # only now: most servers never need it
    from xlsxwriter.utility import cell_autofit_width

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch}) as book:
        bold = book.add_format({"bold": True})
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            longest: dict[int, str] = {}
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    if isinstance(cell, str):
                        sheet.write_string(y, x, cell, bold if y == 0 else None)
                        longest[x] = max(longest.get(x, ""), cell, key=len)
                    elif cell is not None:
                        sheet.write_number(y, x, cell)
            sheet.freeze_panes(1, 0)
            for x, text in longest.items():
                sheet.set_column_pixels(x, x, max(cell_autofit_width(text), _NARROWEST))
    return file.getvalue()
