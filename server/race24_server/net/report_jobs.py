"""Reports, from stored records to a response's body. Each can run in another process."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

import msgspec

from ..game.attempts import attempts_by_pupil
from ..game.settings import Settings
from ..game.state import Draw, HandSet, Match, Ms, SeatId, Turn
from ..log import codec
from ..log.records import Hands
from ..reports import exports, progress, sets, spreadsheets
from ..reports.match import report
from ..reports.wording import Wording, wording_for

History = Sequence[tuple[Settings, Hands]]


class Form(NamedTuple):
    """The format and language that a report is asked for in."""

    kind: str | None  # csv or xlsx, or None for JSON
    language: str
    scratch: str | None = None  # a temporary folder for a workbook's rows


class People(NamedTuple):
    """Who a match's seats are now: their names and classes, and which were removed or merged."""

    names: Mapping[SeatId, str]
    removed: Collection[SeatId]
    merged: Mapping[SeatId, SeatId]
    classes: Mapping[SeatId, str]


def match(
    form: Form, code: str, title: str | None, played: Match, hands: Hands, people: People
) -> bytes:
    result = report(code, played, hands, *people)
    for one in (result, *result.other_divisions):
        one.title = title
    sheets = exports.match_workbook if form.kind == "xlsx" else exports.match_table
    return _encode(form, result, lambda words: exports.in_blocks(sheets, result, words))


def of_set(stored_room: bytes, hand_set: HandSet, hands: Hands, now: Ms) -> bytes:
    turns = (hand for hand in hands if isinstance(hand, Turn))
    return msgspec.json.encode(sets.report(codec.decode_room(stored_room), hand_set, turns, now))


def of_class(
    form: Form, term: progress.Term, history: History, heirs: Mapping[SeatId, SeatId]
) -> bytes:
    result = progress.of_class(_with_diaries(term, history, heirs))
    sheets = exports.term_workbook if form.kind == "xlsx" else exports.term_table
    return _encode(form, result, lambda words: sheets(result, words))


def of_pupil(term: progress.Term, for_host: bool) -> bytes:
    (seat,) = term.names
    return msgspec.json.encode(progress.of_pupil(term, seat, for_host=for_host))


def _with_diaries(
    term: progress.Term, history: History, heirs: Mapping[SeatId, SeatId]
) -> progress.Term:
    diaries = defaultdict(list)
    draws: dict[Draw, Draw] = {}
    for settings, hands in history:
        for hand in hands:
            for pupil, attempt in attempts_by_pupil(hand, settings, heirs).items():
                # Merges, and a copy of its hand for each turn, would be most of the memory.
                attempt.merges = None
                attempt.draw = draws.setdefault(attempt.draw, attempt.draw)
                diaries[pupil].append(attempt)
    return term._replace(diaries=diaries)


def _encode(
    form: Form, result: msgspec.Struct, sheets: Callable[[Wording], spreadsheets.Sheets]
) -> bytes:
    if form.kind is None:
        return msgspec.json.encode(result)
    words = wording_for(form.language)
    if form.kind == "xlsx":
        return spreadsheets.to_xlsx(sheets(words), form.scratch)
    return spreadsheets.to_csv(sheets(words), words.decimal_mark, words.separator)
