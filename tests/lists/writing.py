"""Tables, saved as people's programs save them."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

import xlsxwriter
import xlwt

_OPEN = "urn:oasis:names:tc:opendocument:xmlns"
_ODS = "application/vnd.oasis.opendocument.spreadsheet"


def as_text(rows, separator=",", quoting=csv.QUOTE_MINIMAL, newline="\n"):
    if separator == "|":
        return newline.join("| " + " | ".join(map(str, row)) + " |" for row in rows)
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=newline).writerows(rows)
    return text.getvalue()


def as_xlsx(rows, hidden=(), chart=False, **more_sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"upgraded_room": True, "strings_to_urls": False}) as book:
        for name, table in ({"Pupils": rows} | more_sheets).items():
            sheet = book.add_worksheet(name)
            for number, row in table.items() if isinstance(table, dict) else enumerate(table):
                sheet.write_row(number, 0, row)
            for number in hidden:
                sheet.set_row(number, options={"hidden": True})
        if chart:
            columns = book.add_chart({"type": "column"})
            columns.add_series({"values": "=Pupils!$B$1:$B$3"})
            book.add_chartsheet("Marks").set_chart(columns)
    return file.getvalue()


def as_xls(rows, hidden=()):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Pupils")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
        sheet.row(number).hidden = number in hidden
    book.save(file)
    return file.getvalue()


def as_ods(rows, hidden=()):
    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        text = f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    def line(number, row):
        shown = f'table:visibility="{"filter" if number in hidden else "visible"}"'
        return f"<table:table-row {shown}>{''.join(map(cell, row))}</table:table-row>"

    body = "".join(line(number, row) for number, row in enumerate(rows))
    spaces = " ".join(f'xmlns:{n}="{_OPEN}:{n}:1.0"' for n in ("office", "table", "text"))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as book:
        book.writestr("mimetype", _ODS)
        book.writestr("META-INF/manifest.xml", f'<manifest xmlns="{_OPEN}:manifest:1.0"/>')
        book.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Pupils">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()
