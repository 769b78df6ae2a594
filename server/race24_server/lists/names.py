"""Reading a class list, as school systems export it and teachers type it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from ..game.refusal import Refusal
from ..game.seats import names
from ..game.state import IdKind
from ..protocol.outgoing import ListColumn, Names, ReadName, SkipReason
from . import headings
from .cell_types import is_placeholder, is_titled
from .columns import E_MAIL, Columns
from .full_names import Order, cleaned, full_name, without_ids
from .layouts import one_to_a_row
from .non_pupils import non_pupils
from .rows import Row, rows_of, with_keys
from .sections import main_section, sections

_LONGEST_CELL = 40
_LONGEST_ID = 100
_ROUNDED = re.compile(r"[\d.,]+e\+\d+")  # as a spreadsheet writes a long number
_PADDED = re.compile(r"""[='"]*0*(\d+)(?:\.0+)?"?""")


def read_names(
    text: str,
    chosen: Sequence[int] | None = None,
    family_first: bool | None = None,
    two_family_names: bool | None = None,
    id_columns: Sequence[int] | None = None,
    pupils: Mapping[str, bool] | None = None,
) -> Names:
    """Read each row as a name or a problem, or skip it. Each later argument overrules a guess.

    >>> [one.name for one in read_names('Student,ID\\n"Kim, Bo",7\\n"Li, Cy",8').names]
    ['Bo Kim', 'Cy Li']
    """
    rows = with_keys(one_to_a_row(rows_of(text)))
    found = sections([row._replace(is_pupil=(pupils or {}).get(row.key)) for row in rows])
    main = main_section(found)
    table = Columns(main)
    read = _choices(table, chosen, family_first, two_family_names, id_columns)
    _read(table, read, non_pupils(table, read.chosen))
    for section in found:
        if section is not main:
            _add_other_table(read, Columns(section), table)

    places = {row.key: place for place, row in enumerate(rows)}
    read.names.sort(key=lambda one: places[one.key])
    read.skipped.sort(key=lambda one: places[one.key])
    _drop_shared_ids(read.names)
    return read


def _choices(
    table: Columns,
    chosen: Sequence[int] | None = None,
    family_first: bool | None = None,
    two_family_names: bool | None = None,
    id_columns: Sequence[int] | None = None,
) -> Names:
    """Start an answer that has no rows yet, and says how the table is read."""
    columns = range(table.width)
    guessed, seems_family_first = table.of_names()
    chosen = guessed if chosen is None else [i for i in columns if i in chosen]
    if family_first is None:
        is_titled_so = len(chosen) > 1 and table.roles[chosen[0]] == "family"
        family_first = seems_family_first if chosen == guessed else is_titled_so
    if two_family_names is None:
        two_family_names = any("apellidos" in headings.words_of(table.titles[i]) for i in chosen)
    ids = table.of_ids() if id_columns is None else [i for i in columns if i in id_columns]
    shown = [
        ListColumn(title[:_LONGEST_CELL], "".join(table.cells(i)[:1])[:_LONGEST_CELL])
        for i, title in enumerate(table.titles)
    ]
    return Names([], [], [], shown, list(chosen), family_first, two_family_names, ids)


def _add_other_table(read: Names, table: Columns, main: Columns) -> None:
    """Add a table other than the main one. Its rows are pupils only if the teacher says so."""
    if table.width == main.width and not any(map(is_titled, table.above)):
        other = _choices(
            table, read.chosen, read.family_first, read.two_family_names, read.id_columns
        )
    else:
        other = _choices(table)
    reasons: dict[Row, SkipReason] = dict.fromkeys(table.body, "other_table")
    _read(table, other, reasons | non_pupils(table, other.chosen))
    read.names += other.names
    read.problems += other.problems
    read.skipped += other.skipped


def _read(table: Columns, read: Names, reasons: dict[Row, SkipReason]) -> None:
    """Add each row of the table to the answer."""
    is_sure = any(map(is_titled, table.above))
    read.skipped += [row.skipped("title" if is_sure else "unsure") for row in table.above]
    pupils = []
    for row in table.body:
        if row.is_pupil or (row.is_pupil is None and row not in reasons):
            pupils.append(row)
        else:
            read.skipped.append(row.skipped(reasons.get(row, "excluded")))

    columns, order = _given_first(table, read)
    group_of = _groups(table, pupils, columns)
    kinds = {table.id_kind(column): column for column in read.id_columns}
    written = without_ids([[cleaned(row.cell(i)) for i in columns] for row in pupils])
    seen = set()
    for row, cells in zip(pupils, written, strict=True):
        if row.is_pupil and not any(cells):  # Its name is outside the usual columns.
            cells = [cleaned(next(filter(None, row.cells), ""))]
        whole, family = full_name(cells, order)
        try:
            name = _checked(row, whole, columns)
        except Refusal as refusal:
            read.problems.append(row.problem(refusal.code, refusal.message))
            continue
        ids = {}
        for kind, column in kinds.items():
            if found := _id_in(row.cell(column), kind):
                ids[kind] = found
        if ids and (name, *ids.values()) in seen and not row.is_pupil:
            read.skipped.append(row.skipped("repeated"))
        else:
            read.names.append(ReadName(row.line, name, row.key, group_of.get(row), family, ids))
        seen.add((name, *ids.values()))


def _given_first(table: Columns, read: Names) -> tuple[list[int], Order]:
    """Put the chosen columns in the order of a name: given, middle, family."""
    chosen = read.chosen
    family = [i for i in chosen if table.roles[i] == "family"]
    rest = sorted(set(chosen) - set(family), key=lambda i: (table.roles[i] == "middle", i))
    if not (family and rest and read.family_first == (family[0] < rest[0])):
        family = chosen[:1] if read.family_first else []
        rest = chosen[len(family) :]
    return rest + family, Order(read.family_first, read.two_family_names, len(family))


def _groups(table: Columns, pupils: list[Row], name_columns: list[int]) -> dict[Row, str]:
    """Return each pupil's group, spelled as it first was."""
    column = table.of_groups(pupils, name_columns)
    if column is None:
        return {}
    spellings: dict[str, str] = {}
    cells = {row: row.cell(column)[:_LONGEST_CELL] for row in pupils if row.cell(column)}
    return {row: spellings.setdefault(cell.casefold(), cell) for row, cell in cells.items()}


def _id_in(cell: str, kind: IdKind) -> str | None:
    """Read an id in one form however it was saved, as spreadsheets drop leading zeros."""
    plain = unicodedata.normalize("NFKC", cell[:_LONGEST_ID]).casefold()
    if kind == "email":
        address = E_MAIL.search(plain)
        return address[0] if address else None
    if is_placeholder(plain) or _ROUNDED.fullmatch(plain):
        return None
    number = _PADDED.fullmatch(plain)
    return number[1] if number else plain


def _drop_shared_ids(pupils: list[ReadName]) -> None:
    """Drop ids that several pupils have. An address that sisters share identifies neither."""
    uses = Counter(pair for pupil in pupils for pair in pupil.ids.items())
    for pupil in pupils:
        pupil.ids = {kind: one for kind, one in pupil.ids.items() if uses[kind, one] == 1}


def _checked(row: Row, name: str, columns: list[int]) -> str:
    if not name and any("@" in row.cell(i) for i in columns):
        raise Refusal("not_a_name", "This is an e-mail address, not a name.")
    if "\ufffd" in name:
        raise Refusal("bad_letters", "Some letters were lost when this file was saved.")
    if not name or name.startswith("#") or not re.search(r"[^\d\s!-/:-@]", name):
        raise Refusal("not_a_name", "This line has no name in the chosen columns.")
    return names.tidy(name, names.LONGEST_FULL_NAME)
