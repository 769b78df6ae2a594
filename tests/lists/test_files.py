import http.client
import io
import json
import zipfile

import psutil
import pytest

from race24_server.game.refusal import Refusal
from race24_server.lists.files import pages
from race24_server.lists.names import read_names
from tests.lists.writing import as_ods, as_xls, as_xlsx
from tests.support.waiting import wait_until


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Nombre;Apellido\r\nBegoña;Ibáñez\r\nRamón;Peña\r\n", "cp1252"),
        ("座号,姓名\n1,陈静\n2,刘洋\n", "gbk"),
        ("山田花子\n佐藤太郎\n", "cp932"),
        ("Zoë\t陈静\n", "utf-16"),
        ("Zoë\n", "utf-8-sig"),
    ],
)
def test_text_is_read_in_the_encoding_that_it_was_saved_in(text, encoding):
    assert pages(text.encode(encoding))[0].text == text


@pytest.mark.parametrize("write", [as_xlsx, as_ods])
def test_a_workbook_keeps_its_cells_and_its_line_numbers(write):
    (page,) = pages(write([[""], [7, "Kim, Bo"]]))
    assert page.text == "\t\n7\tKim, Bo\n"


def test_each_sheet_with_cells_is_offered():
    found = pages(as_xlsx([], First=[["Al"]], Second=[["Bo"]]))
    assert [(page.name, page.text) for page in found] == [("First", "Al\n"), ("Second", "Bo\n")]


@pytest.mark.parametrize("write", [as_xlsx, as_xls, as_ods])
def test_the_rows_that_a_sheet_hides_are_marked_and_left_out(write):
    rows = [["No.", "Name"], [1, "Noor"], [2, "Kit"], ["", "Max"], [4, "Teo"]]
    (page,) = pages(write(rows, hidden=[2, 3]))
    read = read_names(page.text)
    assert [one.name for one in read.names] == ["Noor", "Teo"]
    assert [one.why for one in read.skipped] == ["title", "hidden", "hidden"]
    everybody = read_names(page.text, pupils={one.key: True for one in read.skipped[1:]})
    assert [one.name for one in everybody.names] == ["Noor", "Kit", "Max", "Teo"]


def test_a_chart_sheet_is_passed_over():
    (page,) = pages(as_xlsx([["Al", 7], ["Bo", 9]], chart=True))
    assert page.text == "Al\t7\nBo\t9\n"


WEB_PAGE = """<!DOCTYPE html><html><head><style>td {color: red}</style></head><body><h1>6B</h1>
<TABLE><tr><th rowspan=2>No.<th colspan="2">Pupil
<tr><th>First name<th>Surname
<tr><td>1</td><td><b>Zo&euml;</b>&nbsp;</td><td>O&#39;Hara</td></tr>
<tr style="display: none"><td>2<td>Kit<td>Lowe
<tr><td>3<td>Teo<td>van<br>Dijk</TABLE>Printed today</body></html>"""

SPREADSHEET_XML = """<?xml version="1.0"?><?mso-application progid="Excel.Sheet"?>
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
 xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="6B"><Table>
<Row><Cell><Data>No.</Data></Cell><Cell><Data>Name</Data></Cell></Row>
<Row><Cell><Data>1</Data></Cell><Cell><Data>Zoë O'Hara</Data><Comment>new</Comment></Cell></Row>
<Row ss:Hidden="1"><Cell/><Cell><Data>Kit Lowe</Data></Cell></Row>
<Row><Cell ss:Index="2"><Data>Teo van Dijk</Data></Cell></Row></Table></Worksheet></Workbook>"""


@pytest.mark.parametrize("text", [WEB_PAGE, SPREADSHEET_XML], ids=["HTML", "XML"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_xls_that_is_really_markup_is_read(text, encoding):
    read = read_names(pages(text.encode(encoding))[0].text)
    assert ([one.name for one in read.names], read.problems) == (["Zoë O'Hara", "Teo van Dijk"], [])


def zipped(size):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * size)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"%PDF-1.7\n1 0 obj", "bad_file"),
        (b"<html><frameset><frame src='sheet1.htm'></frameset></html>", "web_page"),
        (b"MIME-Version: 1.0\n\n<table><tr><td>Zo=C3=AB</td></tr></table>", "web_page"),
        (zipped(10), "bad_file"),
        (as_xlsx([["Al"]])[:-200], "bad_file"),
        (zipped(30_000_000), "file_too_big"),
    ],
    ids=["a PDF", "no table", "a web archive", "another zip", "cut short", "unpacks to 30 MB"],
)
def test_a_file_that_cannot_be_read_says_why(data, code):
    with pytest.raises(Refusal) as raised:
        pages(data)
    assert raised.value.code == code


def upload(server, data):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("POST", "/api/table", data)
    response = connection.getresponse()
    answer = response.status, json.load(response)
    connection.close()
    return answer


def test_a_workbook_whose_cells_lie_far_apart_harms_nobody(server):
    status, refusal = upload(server, as_xlsx({0: ["Al"], 1_000_000: [None] * 90 + ["Bo"]}))
    assert (status, refusal["code"]) == (400, "file_too_big")
    assert upload(server, b"x" * (1024 * 1024 + 1))[0] == 413
    assert upload(server, as_xlsx([["Al"]]))[1]["pages"][0]["text"] == "Al\n"


@pytest.mark.posix
def test_the_process_that_read_a_file_leaves_no_zombie(start_server):
    server = start_server()
    assert upload(server, b"Al\n")[0] == 200
    children = psutil.Process(server.pid).children
    wait_until(lambda: len(children()) == 1, "only multiprocessing's own tracker to be left")
