"""Finding the rows that a workbook hides, by a filter or by hand. calamine does not tell."""

import io
import posixpath
import zipfile
from xml.etree.ElementTree import Element, fromstring

import xlrd

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def hidden_rows(data: bytes) -> dict[str, list[range]]:
    """Return each sheet's hidden rows, counted from 0, by the sheet's name."""
    file = io.BytesIO(data)
    if not zipfile.is_zipfile(file):
        return _of_xls(data)
    book = zipfile.ZipFile(file)
    if "content.xml" in book.namelist():
        return _of_ods(fromstring(book.read("content.xml")))
    return _of_xlsx(book)


def _of_xls(data: bytes) -> dict[str, list[range]]:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    return {
        sheet.name: [range(n, n + 1) for n, row in sheet.rowinfo_map.items() if row.hidden]
        for sheet in book.sheets()
    }


def _of_xlsx(book: zipfile.ZipFile) -> dict[str, list[range]]:
    links = fromstring(book.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    found: dict[str, list[range]] = {}
    for sheet in fromstring(book.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for name, value in sheet.items() if name.endswith("}id"))
        hidden = found[sheet.get("name", "")] = []
        number = 0
        for row in fromstring(book.read(paths[link][1:])).iterfind(".//{*}row"):
            number = int(row.get("r", number + 1))
            if row.get("hidden") in ("1", "true"):
                hidden.append(range(number - 1, number))
    return found


def _of_ods(content: Element) -> dict[str, list[range]]:
    found: dict[str, list[range]] = {}
    for sheet in content.iter(f"{_TABLE}table"):
        hidden = found[sheet.get(f"{_TABLE}name", "")] = []
        end = 0
        for row in sheet.iter(f"{_TABLE}table-row"):
            start = end
            end += int(row.get(f"{_TABLE}number-rows-repeated", 1))
            if row.get(f"{_TABLE}visibility", "visible") != "visible":
                hidden.append(range(start, end))
    return found
