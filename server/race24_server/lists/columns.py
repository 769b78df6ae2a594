"""Which columns of a table hold the pupils' names, groups and ids."""

import re
from collections import Counter

from ..game.state import IdKind
from . import headings
from .cell_types import is_namelike, is_titled, is_whole_name, share
from .headings import Role
from .rows import Row, without_numbering
from .sections import MOST_COLUMNS, Section

E_MAIL = re.compile(r"[^\s<(,;:\"]+@[^\s>),;\"]+")

_MOST_GROUPS = 8
_CLASS_CODE = re.compile(r"\d{1,2}[º°.]? ?[A-Za-z]|.{1,5}[班组組]")
_TEAM_COLOURS = headings.vocabulary(
    "red blue green yellow orange purple pink gold silver rojo azul verde amarillo naranja rouge "
    "bleu vert jaune rot blau grün gelb 红 蓝 绿 黄 红队 蓝队 绿队 黄队"
)
_ALSO_FAMILY_NAMES = headings.vocabulary("green gold silver rojo verde rot grün 黄 蓝")


class Columns:
    """One section's columns, with their titles and what each seems to hold."""

    def __init__(self, section: Section) -> None:
        self.above, self.body = section
        rows = [*self.above, *self.body]
        self.width = min(max((len(row.cells) for row in rows), default=0), MOST_COLUMNS)
        headers = [row for row in self.above if _has_letters(row)][-2:]
        if len(headers) > 1 and headers[0].filled < 2 and not is_titled(headers[0]):
            del headers[0]
        self._headers = headers
        self.titles = [" ".join(row.cell(i) for row in headers).strip() for i in range(self.width)]
        self.roles: list[Role | None] = [
            next(filter(None, (headings.role_of(row.cell(i)) for row in headers[::-1])), None)
            for i in range(self.width)
        ]
        if len(headers) > 1:
            self._ignore_other_peoples_columns(headers[0])

    def cells(self, column: int) -> list[str]:
        return [cell for row in self.body if (cell := row.cell(column))]

    def own_title(self, column: int) -> str:
        """Return the title in the lowest row of the header that has one."""
        return next(filter(None, (row.cell(column) for row in self._headers[::-1])), "")

    def _ignore_other_peoples_columns(self, upper: Row) -> None:
        """Mark repeated roles as somebody else's, from a heading such as `Parent` onwards.

        `Parent` may span `First name` and `Last name`, as `Pupil` does.
        """
        spanning = ""
        for column in range(self.width):
            spanning = upper.cell(column) or spanning
            if upper.cell(column) and headings.role_of(spanning) == "other":
                taken = set(self.roles[:column])
                self.roles[column:] = ["other" if r in taken else r for r in self.roles[column:]]

    # Names.

    def of_names(self) -> tuple[list[int], bool]:
        """Return the columns of the names, and whether the family name comes first in them."""
        named = [i for i in range(self.width) if share(self.cells(i), is_namelike) > 0.5]
        named = [i for i in named if len(self.cells(i)) * 3 > len(self.body) or self.roles[i]]
        return self._by_titles(named) or self._by_contents(named)

    def _by_titles(self, named: list[int]) -> tuple[list[int], bool] | None:
        def having(role: Role) -> list[int]:
            return [i for i in named if self.roles[i] == role]

        given = having("given")[:1]
        family = having("family")[:2]
        whole = having("name")
        if family and not given and not whole:
            given = having("nickname")[:1]
        if len(family) > 1 and self.titles[family[0]] == self.titles[family[1]]:
            del family[1]
        # Beside "Vorname", "Name" is the family name; beside "Apellidos", "Nombre" is the given.
        if bool(given) != bool(family) and whole and not self._holds(whole[0], (given + family)[0]):
            self.roles[whole[0]] = "family" if given else "given"
            given = given or whole[:1]
            family = family or whole[:1]
        if given and family:
            return sorted(given + having("middle")[:1] + family), family[0] < given[0]
        found = having("family first") or whole + given + family + having("nickname")
        if not found:
            return None
        first = found[0]
        if first + 1 in named and not self.titles[first + 1] and self._has_comma(first):
            return [first, first + 1], True
        return [first], self.roles[first] == "family first" or self._starts_in_capitals(first)

    def _has_comma(self, column: int) -> bool:
        """Whether a comma and a space follow, as in `Kim, Bo`. A program writes no space."""
        return sum(f"{row.cell(column)}, " in row.text for row in self.body) * 2 > len(self.body)

    def _holds(self, whole: int, part: int) -> bool:
        return sum(row.cell(part) in row.cell(whole) for row in self.body) * 2 > len(self.body)

    def _by_contents(self, named: list[int]) -> tuple[list[int], bool]:
        free = [i for i in named if self.roles[i] is None and not self._has_groups(i)] or named
        varied = [i for i in free if self._variety(i) > 0.5 and not self._is_remarks(i)] or free
        if not varied:
            return ([max(range(self.width), key=self._letters)] if self.width else []), False
        first = varied[0]
        second = varied[0] + 1
        if second not in varied or self._is_initials(second) or self._mostly_repeats(second):
            return [first], self._starts_in_capitals(first)
        only_first_is_upper = self._is_upper(first) and not self._is_upper(second)
        if self._has_comma(first) or only_first_is_upper:
            return [first, second], True
        is_whole = share(self.cells(first), is_whole_name) > 2 / 3
        return ([first], self._starts_in_capitals(first)) if is_whole else ([first, second], False)

    def _letters(self, column: int) -> int:
        return sum(map(str.isalpha, "".join(c for c in self.cells(column) if "@" not in c)))

    def _variety(self, column: int) -> float:
        cells = self.cells(column)
        return len(set(cells)) / len(cells) if len(cells) > 2 else 1

    def _mostly_repeats(self, column: int) -> bool:
        sizes = Counter(self.cells(column))
        return sizes.total() > 3 and share(sizes.elements(), lambda cell: sizes[cell] > 1) > 2 / 3

    def _is_remarks(self, column: int) -> bool:
        return share(self.cells(column), str.islower) > 0.5

    def _is_initials(self, column: int) -> bool:
        return share(self.cells(column), lambda cell: len(cell) == 1 and cell.isupper()) > 0.5

    def _is_upper(self, column: int) -> bool:
        return share(self.cells(column), str.isupper) > 0.8

    def _starts_in_capitals(self, column: int) -> bool:
        """Whether most cells begin with a family name in capitals, as in `DUPONT Marie`."""

        def starts_so(cell: str) -> bool:
            first = without_numbering(cell).partition(" ")[0]
            return len(first) > 1 and first.isupper() and not cell.isupper()

        return share(self.cells(column), starts_so) > 0.7

    # Groups.

    def of_groups(self, pupils: list[Row], names: list[int]) -> int | None:
        """Return the first column that clearly divides the pupils into a few classes or teams."""
        for column in range(self.width):
            groups = {row.cell(column).casefold() for row in pupils} - {""}
            if (
                column not in names
                and 2 <= len(groups) <= _MOST_GROUPS
                and self._has_groups(column)
            ):
                return column
        return None

    def _has_groups(self, column: int) -> bool:
        if title := self.own_title(column):
            return headings.heads_groups(title)
        cells = set(self.cells(column))
        words = [set(headings.words_of(cell)) for cell in cells]
        are_colours = share(words, _TEAM_COLOURS.intersection) > 0.6
        return (
            (are_colours and any(own & _TEAM_COLOURS - _ALSO_FAMILY_NAMES for own in words))
            or share(words, headings.GROUP.intersection) == 1
            or share(cells, _CLASS_CODE.fullmatch) == 1
        )

    # Ids.

    def of_ids(self) -> list[int]:
        """Return the columns that clearly identify each pupil, one of each kind."""
        found: dict[IdKind, int] = {}
        columns = filter(self._has_ids, range(self.width))
        for column in sorted(columns, key=lambda column: -len(set(self.cells(column)))):
            found.setdefault(self.id_kind(column), column)
        return sorted(found.values(), key=lambda column: self.id_kind(column) == "email")

    def id_kind(self, column: int) -> IdKind:
        if share(self.cells(column), E_MAIL.search) > 0.5:
            return "email"
        return headings.id_kind(self.own_title(column)) or "number"

    def _has_ids(self, column: int) -> bool:
        title = self.own_title(column)
        cells = self.cells(column)
        if len(cells) > 1 and len(set(cells)) == 1:  # The id is the school's or the class's.
            return False
        if not cells or not headings.id_kind(title):
            is_untitled = not title or self.roles[column] == "name"
            return is_untitled and self.id_kind(column) == "email"
        # A bare "ID" that counts 1, 2, 3 is a place in the list, and changes when somebody leaves.
        is_bare = len(headings.words_of(title)) == 1 and self.id_kind(column) == "number"
        numbers = sorted(int(cell) for cell in cells if cell.isdecimal() and len(cell) < 5)
        return not (is_bare and numbers and numbers == list(range(1, len(numbers) + 1)))


def _has_letters(row: Row) -> bool:
    return any(map(str.isalpha, row.text))
