import pytest

from race24_server.game.refusal import Refusal
from race24_server.lists.full_names import FullName
from race24_server.lists.names import read_names
from race24_server.lists.short_names import short_names

PUPILS = ["Noor Haddad", "Teo van Dijk", "Ines Roca"]


def names(text, *choices):
    read = read_names(text, *choices)
    assert read.problems == []
    return [one.name for one in read.names]


@pytest.mark.parametrize(
    "text",
    [
        "Noor Haddad\nTeo van Dijk\nInes Roca",
        "Noor Haddad, Teo van Dijk, Ines Roca",
        "Noor Haddad, Teo van Dijk and Ines Roca",
        "Haddad, Noor\nvan Dijk, Teo\nRoca, Ines",
        "Girls\nNoor Haddad\n\nBoys\nTeo van Dijk\nTable 2\nROCA Ines\nAway today: Teo",
        "No.\tName\tNo.\tName\n1\tNoor Haddad\t3\tTeo van Dijk\n2\tInes Roca",
        "Surname,Known as\nHaddad,Noor\nvan Dijk,Teo\nRoca,Ines\nHighest,",
        'Oak School\nClass 6B\nMs Brook\nName,Reg\n"Haddad, Noor",6B\n"van Dijk, Teo",6B\n'
        '"Roca, Ines",6B\nPrinted today\nPage 1 of 1',
        "HADDAD Noor\nVAN DIJK Teo\nROCA Ines",
        "Maths club\n\nNoor Haddad\nTeo van Dijk\nInes Roca",
        "Owls, spring\n1. Noor Haddad\n2) Teo van Dijk\n(3) Ines Roca",
        "Year 6:\n- Noor Haddad\n- Teo van Dijk (new)\n- Ines Roca\nTotal: 3",
        "1 Noor Haddad\n2 Teo van Dijk\n3 Ines Roca",
        "Noor Haddad 20417\nTeo van Dijk 20418\nInes Roca 20533",
        "Noor Haddad <nh@example.org>\nTeo van Dijk td@example.org\nInes Roca",
        "Noor\tHaddad\nTeo\tvan Dijk\nInes\tRoca",
        "1   Noor Haddad    6A\n2   Teo van Dijk   6A\n3   Ines Roca      6B",
        "nh@example.org,Noor Haddad,F\ntd@example.org,Teo van Dijk,M\nir@example.org,Ines Roca,F",
        "Name;Vorname\nHaddad;Noor\nvan Dijk;Teo\nRoca;Ines",
        "Nom,Prénom,Classe\nHaddad,Noor,6A\nvan Dijk,Teo,6A\nRoca,Ines,6A",
        "Apellidos y nombre\nHaddad, Noor\nvan Dijk, Teo\nRoca, Ines",
        "LastName,FirstName\nHaddad,Noor\nvan Dijk,Teo\nRoca,Ines",
        "Zenbakia;Izena\n1;Noor Haddad\n2;Teo van Dijk\n3;Ines Roca\n4;\n5;",
        "Teacher:,A. Brook\n,\nNo.,Name\n1,Noor Haddad\n2,Teo van Dijk\nNo.,Name\n3,Ines Roca",
        "Parent name,Pupil\nS Haddad,Noor Haddad\nJ van Dijk,Teo van Dijk\nP Roca,Ines Roca",
        "Pupil,,Parent,\nFirst name,Last name,First name,Last name\n"
        "Noor,Haddad,Sam,Haddad\nTeo,van Dijk,Jo,Smit\nInes,Roca,Pau,Roca",
        'Student,ID,Quiz\n  Points Possible,,10\n"Haddad, Noor",7,9\n"van Dijk, Teo",8,\n'
        '"Roca, Ines",9,7\n"Student, Test",1,',
        "Name,Role\nAlex Brook,Teacher\nNoor Haddad,Student\n"
        "Teo van Dijk,Student\nInes Roca,Student",
        "| # | Name |\n|---|---|\n| 1 | Noor Haddad |\n| 2 | Teo van Dijk |\n| 3 | Ines Roca |",
        'Name,Note\nNoor Haddad,"sits near\nthe front"\nTeo van Dijk,"6 ft\nInes Roca,',
        "\ufeffNoor\u00a0Haddad\u200e\r\nTeo  van Dijk\u200b\r\n\u202aInes Roca\u202c\r\n",
    ],
)
def test_the_names_are_found_in_a_list_of_any_shape(text):
    assert [name.casefold() for name in names(text)] == [name.casefold() for name in PUPILS]


@pytest.mark.parametrize(
    "text",
    [
        "Noor\nTeo\nInes",
        "Noor",
        "Nick\nMark Grade\nHope List",
        "Pupil 1\nPupil 2\nPupil 3",
        "Ben 1\nBen 2\nInes",
        "Noor Haddad\nBen 2\nSam Cole, Jr.\nInes",
        "Ana Gil\nAna Gil\nAna Gil Roca",
        "陈静\n欧阳明\n佐藤 花子",
        "<b\n=1+1x\n🦊",
    ],
)
def test_a_plain_list_loses_nobody(text):
    assert names(text) == text.split("\n")


def test_a_header_alone_is_nobody():
    assert names("No.,First name,Last name,Group") == []


def test_east_asian_names_keep_their_order():
    assert names("三年级二班名单\n序号,姓,名\n1,陈,静\n2,欧阳,明") == ["陈静", "欧阳明"]


def test_each_line_that_is_no_pupil_is_named():
    lines = ["Class 6A", "Name,ID", "Noor,1", "nh@example.org,2", ",3x", "Teo,4", "Jos\ufffd,5"]
    read = read_names("\n".join([*lines, "x" * 101 + ",6", "Ines,7", "Total,7"]))
    assert [one.name for one in read.names] == ["Noor", "Teo", "Ines"]
    assert [(one.line, one.code) for one in read.problems] == [
        (4, "not_a_name"),
        (5, "not_a_name"),
        (7, "bad_letters"),
        (8, "bad_name"),
    ]
    assert [one.line for one in read.skipped] == [1, 2, 10]


def test_the_teacher_can_pick_other_columns_and_the_other_order():
    text = "Haddad\tNoor\tNunu\nRoca\tInes\tNessa"
    assert names(text, [0, 1], True) == ["Noor Haddad", "Ines Roca"]
    assert names(text, [2]) == ["Nunu", "Nessa"]
    assert names("Haddad Noor\nRoca Ines", None, True) == ["Noor Haddad", "Ines Roca"]


def test_a_group_column_comes_along_and_a_column_of_sexes_does_not():
    read = read_names("Name,Gender,Team\nNoor,F,Oak\nTeo,M,Elm\nInes,F,Oak\nPau,M,Elm")
    assert [one.group for one in read.names] == ["Oak", "Elm", "Oak", "Elm"]


@pytest.mark.parametrize("text", ["Al\n" * 10_001, "x" * 10_001])
def test_a_list_past_the_limits_is_refused(text):
    with pytest.raises(Refusal, match="10,000"):
        read_names(text)


@pytest.mark.parametrize(
    ("text", "name", "family"),
    [
        ("First name,Last name,User,Middle name\nNoor,Haddad,n1,Lea", "Noor Lea Haddad", "Haddad"),
        ("Middle,Last,First\nLea,Haddad,Noor", "Noor Lea Haddad", "Haddad"),
        ("Achternaam,Tussenvoegsel,Voornaam\nDijk,van,Teo", "Teo van Dijk", "Dijk"),
        ("Nombre,Apellido 1,Apellido 2\nAna Sol,Gil,Roca", "Ana Sol Gil Roca", "Gil Roca"),
        ("Apellidos y nombre\nde la Cruz Gil Ana Sol", "Ana Sol de la Cruz Gil", "de la Cruz Gil"),
        ("Apellidos y nombre\nde la Cruz Maria", "Maria de la Cruz", "de la Cruz"),
        ("Last and first name\nVan der Berg Teo Jan", "Teo Jan Van der Berg", "Van der Berg"),
        ("de la CRUZ Maria José", "Maria José de la CRUZ", "de la CRUZ"),
        ('Name\n"Gil Roca, Ana Sol"', "Ana Sol Gil Roca", "Gil Roca"),
        ("名,姓\n明,欧阳", "欧阳明", "欧阳"),
        ("Student\nde la Cruz Maria", "Maria de la Cruz", "de la Cruz"),
        ("Apellidos y nombres\nSAN MARTIN RUIZ ANA", "ANA SAN MARTIN RUIZ", "SAN MARTIN RUIZ"),
        ("Ana Sol Gil", "Ana Sol Gil", None),
    ],
)
def test_the_parts_of_a_name_come_in_order(text, name, family):
    assert [(one.name, one.family) for one in read_names(text).names] == [(name, family)]


def test_the_teacher_says_how_many_family_names_come_first():
    assert names("de la Cruz Maria\nLe Anh", None, True) == ["Maria de la Cruz", "Anh Le"]
    assert names("Gil Roca Ana\nSanz Leo", None, True, True) == ["Ana Gil Roca", "Leo Sanz"]


@pytest.mark.parametrize(
    ("name", "short"),
    [
        (FullName("María José de la Cruz"), "María C."),
        (FullName("María del Carmen López"), "María L."),
        (FullName("Ana Sol Gil Roca", "Gil Roca"), "Ana G."),
        (FullName("Teo van Dijk", "van Dijk"), "Teo D."),
        (FullName("Sam Lee Cole, Jr."), "Sam C."),
        (FullName("欧阳明", "欧阳"), "明"),
        (FullName("MARIA DE LA CRUZ LOPEZ", "DE LA CRUZ LOPEZ"), "MARIA C."),
        (FullName("Ben 2"), "Ben 2"),
    ],
)
def test_a_short_name_has_the_initial_of_the_family_name(name, short):
    assert short_names([name], [], 24) == [short]


def groups(title, values):
    rows = [
        f"{name},{value}"
        for name, value in zip(["Noor", "Teo", "Ines", "Pau"], values, strict=True)
    ]
    read = read_names("\n".join([f"Name,{title}"] * bool(title) + rows))
    assert [one.name for one in read.names] == ["Noor", "Teo", "Ines", "Pau"]
    return [one.group for one in read.names]


@pytest.mark.parametrize(
    "title", ["Race", "FSM", "Ethnic group", "Lunch", "Blood group", "SEN", ""]
)
def test_no_other_column_is_offered_for_teams(title):
    assert groups(title, ["White", "Black", "White", "Black"]) == [None] * 4


@pytest.mark.parametrize(
    ("title", "values"),
    [
        ("Tutor group", ["6A", "6B", "6A", "6B"]),
        ("House", ["Oak", "Elm", "Ash", "Elm"]),
        ("", ["Blue", "Green", "Red", "Blue"]),
        ("", ["Team A", "Team B", "Team C", "Team D"]),
    ],
)
def test_a_plain_column_of_groups_is_offered_and_is_no_family_name(title, values):
    assert groups(title, values) == values


def test_a_group_is_one_however_its_letters_are_cased_and_a_colour_may_be_a_name():
    assert groups("Team", ["Oak", "oak", "Elm", "OAK"]) == ["Oak", "Oak", "Elm", "Oak"]
    assert names("Noor,Green\nTeo,Brown\nInes,Gold") == ["Noor Green", "Teo Brown", "Ines Gold"]


@pytest.mark.parametrize(
    ("title", "cells", "ids"),
    [
        ("Admission No.", ["00417", '="0418"'], [{"admission": "417"}, {"admission": "418"}]),
        ("Student ID", ["1", "2"], [{"number": "1"}, {"number": "2"}]),
        ("ID", ["A17", "n/a"], [{"number": "a17"}, {}]),
        ("E-mail", ["N@example.org", ""], [{"email": "n@example.org"}, {}]),
        ("E-mail", ["home@example.org"] * 2, [{}, {}]),
        ("UPN", ["1.2E+11", "1.3E+11"], [{}, {}]),
        ("ID", ["1", "2"], [{}, {}]),
        ("No.", ["7", "9"], [{}, {}]),
        ("Parent e-mail", ["a@example.org", "b@example.org"], [{}, {}]),
    ],
)
def test_an_id_is_the_pupils_own_and_no_place_in_the_list(title, cells, ids):
    read = read_names(f"Name\t{title}\nNoor\t{cells[0]}\nTeo\t{cells[1]}")
    assert [one.ids for one in read.names] == ids
