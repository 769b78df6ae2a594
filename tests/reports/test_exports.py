"""Files in the host's language, whose cells stay what they are."""

import csv

import pytest

from race24_server.reports.exports import match_table, match_workbook
from race24_server.reports.spreadsheets import to_csv
from race24_server.reports.wording import wording_for
from tests.browser.modules import phrases
from tests.support.game import Game


def cell(text):
    (row,) = csv.reader(to_csv({"": [[text]]}).decode("utf-8-sig").splitlines())
    return row[0]


@pytest.mark.parametrize(
    "text",
    [
        *("Mar-1", "(5)", "$5", "5 €", "1-mar", "March 3", "3 de marzo", "ene-24", "3月1日"),
        *("5 PM", "1e5", "007", "50%", "1/2", "=1+1", "-Al", "TRUE", "verdadero", "#N/A", "#REF!"),
    ],
)
def test_text_that_a_spreadsheet_would_convert_is_guarded(text):
    assert cell(text) == f"'{text}"


@pytest.mark.parametrize(
    "text", ["Mar", "May", "P2", "5A", "Player 1", "Marta 2", "Team (red)", "李明"]
)
def test_other_text_is_left_alone(text):
    assert cell(text) == text


@pytest.mark.parametrize(
    ("tag", "separator", "name", "seconds"),
    [
        ("en-GB", ",", "Name", "1.5"),
        ("es", ";", "Nombre", "1,5"),
        ("es-MX", ",", "Nombre", "1.5"),
        ("zh-CN", ",", "姓名", "1.5"),
        ("zh-Hans-FR", ";", "姓名", "1,5"),
        ("es-419", ",", "Nombre", "1.5"),
        ("de", ";", "Name", "1,5"),
        ("pt-br", ";", "Name", "1,5"),
        ("en-DE", ";", "Name", "1,5"),
        ("fr-CA", ";", "Name", "1,5"),
        ("en-CA", ",", "Name", "1.5"),
        ("de-CH", ";", "Name", "1.5"),
        ("ja", ",", "Name", "1.5"),
    ],
)
def test_a_match_is_exported_as_that_languages_excel_reads_it(tag, separator, name, seconds):
    game = Game("Ann; Jr.", "Bo", rounds=1, teams=2, team_names=["5A"]).start()
    game.wait(1500)
    game.play("Ann; Jr.")
    say = wording_for(tag)
    file = to_csv(match_table(game.report(), say), say.decimal_mark, say.separator)
    text = file.decode("utf-8-sig")
    ann, bo = csv.DictReader(text.splitlines(), delimiter=separator)
    assert (ann[name], ann[say("median")], ann[say("team")]) == ("Ann; Jr.", seconds, "5A")
    assert bo[say("team")] == phrases("en" if name == "Name" else tag[:2])["team.1"]
    assert len(match_workbook(game.report(), say)) == 4
