"""A second week's list gives no child the history of another."""

from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from race24_server.game import commands
from race24_server.game.decide import decide
from race24_server.game.seats.seating import new_room
from race24_server.game.settings import Settings
from race24_server.lists.matching import Known
from race24_server.lists.names import read_names
from race24_server.lists.plan import plan
from race24_server.protocol.incoming import PlanList, PupilDetails
from tests.lists.writing import as_text

GIVEN = ["Daniel", "Danielle", "Ana", "Anna", "Jon", "John", "Noor"]
FAMILY = ["Brown", "Browne", "Gil", "Roca", "Li"]


class Class:
    """A real room, whose list is saved as the page saves it."""

    def __init__(self, text, code="BCDFGH"):
        self.room = new_room(code, Settings(), "", "host", "wall", 0)
        self.save(self.plan(text))

    def plan(self, text, **answers):
        rows = read_names(text).names
        details = tuple(PupilDetails(row.family, row.ids) for row in rows)
        asked = PlanList(tuple(row.name for row in rows), details=details)
        seats = (seat for seat in self.room.seats.values() if seat.is_pupil)
        known = [Known(s.id, s.name, s.full_name, s.listed, s.ids) for s in seats]
        return plan(replace(asked, **answers), known, self.room.code, 24).pupils

    def save(self, planned):
        """Return each row's seat. Everybody then plays, and so has a history."""
        pupils = tuple(commands.Pupil(p.name, p.full_name, p.seat, ids=p.ids) for p in planned)
        for event in decide(self.room, commands.Enrol(pupils), self.room.host, 0):
            event.apply(self.room)
        seats = {seat.name: seat for seat in self.room.seats.values()}
        for pupil in planned:
            seats[pupil.name].matches += 1
        return [seats[pupil.name].id for pupil in planned]


def outcome(before, after, **answers):
    """Return each row's seat, and the seats that it asks about."""
    planned = Class(before).plan(after, **answers)
    return [(pupil.seat, [one.seat for one in pupil.maybe]) for pupil in planned]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Daniel Brown", "Danielle Brown"),
        ("Jon Marlowe", "John Marlowe"),
        ("Ana Gil", "Ana Roca"),
        ("Haddad Noor", "Noor Haddad"),
        ("Lê Hà", "Lê Hạ"),
        ("Ben II", "Ben III"),
        ("Priya", "Priya Nair"),
        ("王小明", "李小明"),
    ],
)
def test_without_an_id_another_name_is_another_pupil_until_the_teacher_says_so(old, new):
    assert outcome(old, new) == [(None, ["s2"])]
    assert outcome(old, new, same={"s2": 0}) == [("s2", ["s2"])]


def test_a_change_of_case_is_no_question_and_nor_is_a_sister():
    assert outcome("ines roca\nEva Cole", "Ines Roca\nMia Cole") == [("s2", []), (None, [])]


def test_which_of_two_namesakes_has_left_is_asked():
    assert outcome("Ana Gil\nAna Gil", "Ana Gil") == [(None, ["s2", "s3"])]
    assert outcome("Ana Gil\nAna Gil", "Bo\nAna Gil\nAna Gil") == [
        (None, []),
        ("s2", []),
        ("s3", []),
    ]


@pytest.mark.parametrize(
    ("title", "before", "after", "expected"),
    [
        ("Adm No", "Ana Gil,417\nAna Gil,418", "Ana Gil,418", [("s3", [])]),
        ("Adm No", "Ana Gil,417", "Ana Roca,0417", [("s2", ["s2"])]),
        ("Adm No", "Jon Li,417", "John Li,417", [("s2", ["s2"])]),
        ("Adm No", "Daniel Brown,417", "Danielle Brown,502", [(None, [])]),
        ("Adm No", "Ana Gil,417", "Ana Gil,502", [(None, ["s2"])]),
        ("Adm No", "Ana Gil,417", "Teo Dijk,417", [(None, ["s2"])]),
        ("Adm No", "Tom Brown,417", "Amy Brown,417", [(None, ["s2"])]),
        ("学号", "王小明,601", "王小红,601", [(None, ["s2"])]),
        ("学号", "王明,601\n王芳,602\n李娜,603", "王芳,601\n李娜,602", [("s3", []), ("s4", [])]),
        ("Arbor Student ID", "Ana Gil,101", "Ana Gil,109", [(None, ["s2"])]),
        (
            "School_id,Student_id",
            "Al Ng,1,s1\nBo Li,1,s2",
            "Al Ng,1,s9\nBo Wu,1,s2",
            [(None, ["s2"]), ("s3", ["s3"])],
        ),
        ("Student ID", "Daniel Brown,1", "Danielle Brown,1", [(None, ["s2"])]),
        (
            "Student ID",
            "Ana Gil,1\nAna Li,2\nBo Ng,3",
            "Ana Li,1\nBo Ng,2",
            [("s3", []), ("s4", [])],
        ),
        ("E-mail", "Eva Cole,c@example.org", "Mia Cole,c@example.org", [(None, ["s2"])]),
        ("E-mail", "Ana Gil,g@example.org", "Ana Roca,g@example.org", [("s2", ["s2"])]),
        ("E-mail", "Ana Gil,g@example.org", "Ana Roca,r@example.org", [(None, ["s2"])]),
    ],
)
def test_an_id_decides_unless_it_may_have_passed_to_another_child(title, before, after, expected):
    assert outcome(f"Name,{title}\n{before}", f"Name,{title}\n{after}") == expected


def test_the_teacher_can_overrule_an_id_and_is_not_asked_again():
    group, after = Class("Name,UPN\nAna Gil,417"), "Name,UPN\nAna Roca,417"
    assert group.save(group.plan(after, apart=("s2",))) == ["s3"]
    assert [(pupil.seat, pupil.maybe) for pupil in group.plan(after)] == [("s3", [])]


def test_ids_outlast_a_list_that_has_none_and_find_a_pupil_who_comes_back():
    group = Class("Name,UPN\nAna Gil,417\nBo Ng,418")
    group.save(group.plan("Bo Ng"))
    assert [pupil.seat for pupil in group.plan("Ana Gil\nBo Ng")] == [None, "s3"]
    assert [pupil.seat for pupil in group.plan("Name,UPN\nAna Li,417\nBo Wu,418")] == ["s2", "s3"]


def test_the_hash_of_an_id_differs_from_room_to_room():
    one, other = (Class("Name,UPN\nAna Gil,417", code).room.seats["s2"] for code in ("B", "C"))
    assert one.ids.keys() == other.ids.keys() == {"upn"} and one.ids != other.ids


def export(children, column):
    """`children` has each one's name by their number."""
    cells = {
        "Admission number": lambda child, place: 4000 + child,
        "E-mail": lambda child, place: f"p{child}@example.org",
        "ID": lambda child, place: place,
        "Mark": lambda child, place: 7,
    }[column]
    rows = [[*name, cells(child, place)] for place, (child, name) in enumerate(children.items(), 1)]
    return as_text([["First name", "Surname", column], *rows])


def next_week(children, rng, numbers, barred):
    """Some leave, some get a new family name, some come, and the order changes."""
    changed = {child: name for child, name in children.items() if rng.random() < 0.75}
    for child, (given, _) in list(changed.items()):
        name = given, rng.choice(FAMILY)
        if rng.random() < 0.2 and name not in barred:
            changed[child] = name
    for _ in range(rng.randint(0, 3)):
        name = rng.choice(GIVEN), rng.choice(FAMILY)
        if name not in barred:
            changed[next(numbers)] = name
    return dict(rng.sample(list(changed.items()), len(changed)))


@pytest.mark.parametrize("column", ["Admission number", "E-mail", "ID", "Mark"])
def test_no_history_ever_moves_to_another_child_unasked(column):
    has_ids = column in ("Admission number", "E-mail")
    for seed in range(150):
        rng, numbers = Random(seed), count()
        names = [(rng.choice(GIVEN), rng.choice(FAMILY)) for _ in range(rng.randint(2, 10))]
        children = {next(numbers): name for name in [*names, names[0]]}
        group = Class("")
        seats = group.save(group.plan(export(children, column)))
        owners = dict(zip(seats, children, strict=True))
        for _ in range(3):
            # With no ids, no list can show that one child has taken over another's very name.
            barred = set() if has_ids else set(children.values())
            before, children = children, next_week(children, rng, numbers, barred)
            text = export(children, column)
            planned = group.plan(text)
            for (child, name), pupil in zip(children.items(), planned, strict=True):
                owner = owners.get(pupil.seat)
                if has_ids:
                    assert owner == (child if child in before else None), (seed, text)
                elif pupil.seat:
                    # Namesakes' rows are the same, so all that counts is that each has stayed.
                    assert before.get(owner) == name == children.get(owner), (seed, text)

            # The teacher, who knows her class, then says who is who.
            seat_of = {child: seat for seat, child in owners.items()}
            same = {seat_of[child]: row for row, child in enumerate(children) if child in before}
            seats = group.save(group.plan(text, same=same))
            assert all(
                owners.setdefault(seat, child) == child
                for seat, child in zip(seats, children, strict=True)
            )
