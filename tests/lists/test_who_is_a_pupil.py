"""Rows that are pupils and rows that are not, and the teacher's word on each."""

import pytest

from race24_server.lists.names import read_names

PUPILS = ["Noor Haddad", "Teo van Dijk", "Ines Roca"]
TABLE = "Name,Mark\nNoor Haddad,7\nTeo van Dijk,8\nInes Roca,9\n"

MEETING = """\
1. Summary
Meeting title\tMaths 6B
Attended participants\t4
Start time\t3/2/26, 9:00:02 AM
End time\t3/2/26, 9:45:10 AM
Meeting duration\t45m 8s

2. Participants
Name\tFirst Join\tLast Leave\tIn-Meeting Duration\tEmail\tParticipant ID (UPN)\tRole
Alex Brook\t3/2/26, 9:00\t3/2/26, 9:45\t45m\tab@example.org\tab@example.org\tOrganizer
Noor Haddad\t3/2/26, 9:00\t3/2/26, 9:45\t45m\tnh@example.org\tnh@example.org\tPresenter
Teo van Dijk\t3/2/26, 9:01\t3/2/26, 9:45\t44m\ttd@example.org\ttd@example.org\tAttendee
Ines Roca\t3/2/26, 9:02\t3/2/26, 9:44\t42m\tir@example.org\tir@example.org\tAttendee

3. In-Meeting Activities
Name\tJoin Time\tLeave Time\tDuration\tEmail\tRole
Noor Haddad\t3/2/26, 9:00\t3/2/26, 9:20\t20m\tnh@example.org\tPresenter
Noor Haddad\t3/2/26, 9:22\t3/2/26, 9:45\t23m\tnh@example.org\tPresenter
"""


def names(text, **choices):
    read = read_names(text, **choices)
    assert read.problems == []
    return [one.name for one in read.names]


def reasons(text):
    return {one.line: one.why for one in read_names(text).skipped}


@pytest.mark.parametrize(
    "text",
    [
        MEETING,
        MEETING.replace("\n\n", "\n"),
        MEETING.replace("Activities", "Activities\tnote"),
        "Name,Role\nNoor Haddad,STUDENT\nTeo van Dijk,Student\nInes Roca,Student",
        "Topic,Start Time,User Email,Participants\nMaths,2/3/26 9:00,ab@example.org,3\n\n"
        "Name (Original Name),User Email,Duration\nNoor Haddad,nh@example.org,45\n"
        "Teo van Dijk,td@example.org,44\nInes Roca,ir@example.org,42",
        TABLE + "\nStaff\nName,Room\nAlex Brook,12\nSam Reed,14",
        TABLE + ",\nWaiting for a place,\nName,Mark\nKit Lowe,3",
        TABLE + "\nWithdrawn pupils\nKit Lowe,3",
        TABLE + "\nSubject,Room\nMaths,12\nArt,4",
        TABLE + "End of report",
        TABLE + "\nSignature,\n________",
        TABLE + "\nChecked by the office",
        "Teachers\nAlex Brook\nSam Reed\n\nStudents\n" + "\n".join(PUPILS),
        "Teacher,E-mail\nAlex Brook,ab@example.org\nSam Reed,sr@example.org\n\n" + TABLE,
        "\n".join([*PUPILS, "", "Parents:", "Sam Haddad"]),
        "\n".join(["Display Name", *PUPILS, "Signature", "*** End of report ***"]),
        "\n".join(["Participant Name", *PUPILS, "Kit Lowe (withdrawn)", "Al Brook (Teacher)"]),
        "\n\n".join(f"{name},Student" for name in PUPILS),
        "Oak School\nName,Mark\nNoor Haddad,7\nPage 1 of 2\n\nOak School\nName,Mark\n"
        "Teo van Dijk,8\nInes Roca,9",
        "Name,Type\nNoor Haddad,student\nSam Haddad,guardian\nLea Haddad,parent\n"
        "Teo van Dijk,student\nJo Smit,relative\nInes Roca,student\nPau Roca,guardian\nA Ng,aide",
        "Name,Status\nNoor Haddad,On roll\nKit Lowe,Left\nTeo van Dijk,Active\nInes Roca,\n"
        "Max Orr,Transferred out",
        "Name,enabledUser\nNoor Haddad,true\nKit Lowe,FALSE\nTeo van Dijk,true\nInes Roca,true",
        "Name,Leaving date\nNoor Haddad,\nKit Lowe,2/3/26\nTeo van Dijk,\nInes Roca,-",
        "Name,Status\nNoor Haddad,Present\nTeo van Dijk,Left early\nInes Roca,Absent",
        "Name,Enroll_Status\nNoor Haddad,0\nKit Lowe,2\nTeo van Dijk,0\nInes Roca,0",
        "Name,Fecha retiro\nKit Lowe,12-05-2026\n" + "\n".join(f"{n},01-01-1900" for n in PUPILS),
        "Surname,Forename\nHaddad,Noor\nvan Dijk,Teo\nRoca,Ines\nPrepared by,J Hill",
        "Id,Name,Role\nu1,Noor Haddad,student\n,,\nu2,Teo van Dijk,student\nu3,Ines Roca,student",
        "Name,Exit date\n" + "\n".join(f"{name},30/6/27" for name in PUPILS),
        "Name,Hand,Contact,Parent's job\nNoor Haddad,Left,Guardian,Teacher\n"
        "Teo van Dijk,Right,Mother,Baker\nInes Roca,Right,Father,Nurse",
        "Name,Set,Lives with\nNoor Haddad,Top,Mother\nTeo van Dijk,Middle,Guardian\n"
        "Ines Roca,Top,Family",
        "Adm No,Name,Contact\n204,Noor Haddad,Sam\n204,Noor Haddad,Lea\n311,Teo van Dijk,Jo\n"
        "317,Ines Roca,Pau",
        "Name,Class\nNoor Haddad,6B\n## Kit Lowe,6A\nTeo van Dijk,6B\nInes Roca,6B",
    ],
)
def test_only_the_pupils_are_listed_and_every_other_line_is_named(text):
    assert names(text) == PUPILS
    read = read_names(text)
    written = [number for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    assert sorted(one.line for one in [*read.names, *read.skipped]) == written


@pytest.mark.parametrize(
    "name",
    [
        *("Luis Grado Pérez", "Marie Le Grand", "Aarav Date", "鲁班", "Date Masamune", "Jina"),
        *("Page Turner", "Ana Lista Roca", "Tom Class", "Parent", "Kim Guardian", "班超"),
    ],
)
@pytest.mark.parametrize("place", [0, 1, 3])
@pytest.mark.parametrize("layout", ["{}", "{},7", "{}\t6B\tnew"])
def test_a_name_that_holds_a_word_of_titles_is_a_name(name, place, layout):
    listed = [*PUPILS[:place], name, *PUPILS[place:]]
    assert names("\n".join(map(layout.format, listed))) == listed


@pytest.mark.parametrize(
    "mark", ["absent", "-", "n/a", "N/A", "ABS", "away ill", "", "缺考", "Krank"]
)
@pytest.mark.parametrize("pupils", [PUPILS, ["Noor", "Teo", "Ines"], ["陈静", "刘洋", "鲁班"]])
def test_a_first_pupil_without_a_mark_is_no_header(mark, pupils):
    assert names(f"{pupils[0]},{mark}\n{pupils[1]},7\n{pupils[2]},9") == pupils


@pytest.mark.parametrize("titles", ["Girls,Boys", "Team 1,Team 2"])
def test_each_column_of_a_list_in_two_is_read(titles):
    assert names(f"{titles}\nNoor Haddad,Teo van Dijk\nInes Roca,") == PUPILS


def test_each_skipped_row_has_its_reason():
    text = (
        "Name,ID,Role,Status\nNoor,71,student,active\nNoor,71,student,active\n"
        "Sam,72,guardian,active\nKit,73,student,withdrawn\n## Max,74,student,active\nTotal,4\n"
        "\nName,Room\nAlex,12"
    )
    assert list(reasons(text).values()) == [
        *("title", "repeated", "adult", "left", "hidden", "title", "title", "other_table")
    ]
    assert reasons("Zenbakia;Izena\n1;Noor\n2;Teo\n3;Ines") == {1: "unsure"}


@pytest.mark.parametrize(
    "text",
    [MEETING, TABLE + "\nStaff\nRoom,Name\n12,Alex Brook", "Noor, Teo, Ines", "Ana\nAna\nTotal"],
)
def test_the_teacher_can_change_any_one_row_and_no_other_changes(text):
    before = read_names(text)
    for pupil in before.names:
        after = read_names(text, pupils={pupil.key: False})
        assert [one.key for one in after.names] == [p.key for p in before.names if p is not pupil]
        assert [one.why for one in after.skipped if one.key == pupil.key] == ["excluded"]
    for row in (row for row in before.skipped if row.why != "title"):
        after = read_names(text, pupils={row.key: True})
        (added,) = [one for one in after.names if one.key == row.key]
        assert added.name in ("Alex Brook", "Noor Haddad")
        assert [one.name for one in after.names if one is not added] == names(text)


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("Nimi,Tuloks\nNoor,7\nTeo,9", ["Nimi", "Noor", "Teo"]),
        ("Name\nNoor\nTeo", ["Name", "Noor", "Teo"]),
        ("Ida School,7\nNoor Haddad,9", ["Ida School", "Noor Haddad"]),
        ("Kit Lowe\nNo.,Name\n1,Noor\n2,Teo", ["Kit Lowe", "Noor", "Teo"]),
    ],
)
def test_a_row_that_was_taken_for_a_header_can_be_made_a_pupil(text, listed):
    assert names(text, pupils={read_names(text).skipped[0].key: True}) == listed


def test_a_choice_stays_with_its_row_while_other_rows_are_edited():
    noor = read_names("Noor\nTeo").names[0]
    assert names("Ines\nNoor\nTheo", pupils={noor.key: False}) == ["Ines", "Theo"]
