"""Reading a host's own list of hands, as people paste and save them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from race24_solver import (
    BadInput,
    Grade,
    Hand,
    Rules,
    ascending,
    grade,
    parse_cards,
    reachable,
    value_of,
)

from ..game.configuring import MOST_ROUNDS, in_deck
from ..game.seats.names import without_marks
from ..game.settings import highest_card
from ..protocol.outgoing import Hands, ListedHand
from .rows import CIRCLED_NUMBERS, Row, rows_of, without_numbering
from .typed import typed_hand, with_points

Place = tuple[int, int]
"""A cell's column, and a word's index among the cards in that cell."""

Run = dict[Place, str]
"""Words that stand together and may be cards."""

_COMMENT = re.compile(r"\W*#(?![A-Z/0]+[!?]|N/A|\d+[.:)])")  # but not a spreadsheet's #DIV/0!
_SUITS = re.compile("[♠-♧\ufe0f]|[红紅黑]桃|[红紅]心|方[块塊片]|梅花")
_LETTER_SUIT = re.compile(r"(?<![^\s,\-])(10|[2-9AJQKT])[SHDC]\b", re.IGNORECASE)
_AND = re.compile(r"(?<=[\dAJQK]),? (?:and|y|und|et|&) (?=\d|[AJQK]\b)")
_SLASHED = re.compile(r"\w{1,2}(?:/\w{1,2}){3,4}")
_DASH = re.compile(r"(?<=\w)[-‐‑–—−](?=\w)")
_WORDS = re.compile(r"""[^\s,;|、،"'“”\[\]{}():=]+|[():=]""")
_FRACTION = re.compile(r"(?<![^\s,;])-?\d{1,2}[/⁄]\d{1,2}(?![^\s,;])")
_CARD = re.compile(rf"-?\d+(?:\.\d+)?|[AJQK]|{_FRACTION.pattern}", re.IGNORECASE)
"""A word that is meant as a card, even if it is not allowed, so that it can get an error."""

_MINUS = re.compile(r"(?<![\w)])[−－](?=[\d¼-¾⅐-⅞])")
_ONE_SIGN_FRACTION = re.compile(r"\d{0,2}[¼-¾⅐-⅞]")
_DATE = re.compile(
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})(?:[ T][\d:]+)?"
    r"|\d\d?(?:-|\. ?)[^\W\d]{3,4}\.?|[^\W\d]{3,4}-\d\d?|\d\d?月\d\d?日"
)
"""What a spreadsheet makes of a cell such as 1/2."""

_ARROW = re.compile(r"[-=–—]+>|[→⇒⟶➔➜➡]")
_ARROWED_LINE = re.compile(r"(?m)^.*[>→⇒⟶➔➜➡].*")
_BEFORE_AN_ANSWER = re.compile(r"(\d{1,2}|[AJQK])(?:\s*[=:：]| [-–—] )\s*(?=.*[+*/×÷^])")
_LINE_NUMBER = re.compile(
    rf"(?m)^[ \t]*(?:[{CIRCLED_NUMBERS}][.、]?|(?:\d{{1,3}}|[一二三四五六七八九十]+)[、．]) *(.*)"
)
_WHOLE_DECIMAL = re.compile(r"(?<=\d)\.0*$")  # as a spreadsheet may write 4
_ARITHMETIC = re.compile(r"[\d)]\s*[+*/×÷^]\s*[\d(]")
_OPERATIONS = frozenset("+*/×÷^")
_RUN_TOGETHER = re.compile(r"(?:10|[1-9AJQK]){3,5}", re.IGNORECASE)


def read_hands(text: str, rules: Rules) -> Hands:
    """Read each line as a hand or a problem, or skip it as a title, a header or a comment.

    >>> [hand.cards for hand in read_hands("Week 3\\nA;5;5;5\\n\\n3-3-8-8", Rules()).hands]
    [(1, 5, 5, 5), (3, 3, 8, 8)]
    """
    plain = "\n".join(without_marks(text).splitlines())
    plain = with_points(_MINUS.sub("-", plain), expects_decimals=rules.deck == "decimals")
    plain = _ONE_SIGN_FRACTION.sub(lambda found: str(parse_cards(found[0])[0]), plain)
    plain = _ARROWED_LINE.sub(_without_arrows, _AND.sub(", ", plain))
    plain = _LINE_NUMBER.sub(lambda line: _without_its_number(line, rules.cards), plain)
    rows = [_without_dates(row) for row in rows_of(plain.replace("、", "，"))]
    read = Hands([], [], [])
    runs = [_likeliest(row, rules.cards) for row in rows]
    headers = [row for row, run in zip(rows, runs, strict=True) if _is_heading(row, run)]
    too_long = [run for run in runs if len(run) > rules.cards]
    possible = [run for run in runs if len(run) > 2]
    most_are_too_long = len(too_long) * 2 > len(possible)
    others = _other_columns(possible if most_are_too_long else too_long, headers, rules)
    for row, run in zip(rows, runs, strict=True):
        is_above = not (read.hands or read.problems)
        is_repeat = bool(headers and read.skipped and row.cells == headers[0].cells)
        is_empty = not any(map(str.isalnum, "".join(row.cells)))
        is_comment = _COMMENT.match(row.text)
        is_title = is_empty or is_comment or is_repeat or (is_above and _is_heading(row, run))
        if is_title or row.is_hidden:
            read.skipped.append(row.skipped("hidden" if row.is_hidden else "title"))
            continue
        beside = [one for one in _runs(row, rules.cards) if len(one) == len(run) == rules.cards]
        for one in beside or [run]:
            _add(read, row, [word for place, word in one.items() if place not in others], rules)
    return read


def _without_dates(row: Row) -> Row:
    """Empty the cells that are dates. If a card is then missing, the row's text still has them."""
    if len(row.cells) < 3:
        return row
    return row._replace(cells=tuple("" if _DATE.fullmatch(cell) else cell for cell in row.cells))


def _without_arrows(line: re.Match[str]) -> str:
    """Replace a line's arrows. A single one leads to the answer, and several separate cards."""
    return _ARROW.sub(" " if len(_ARROW.findall(line[0])) > 1 else " = ", line[0])


def _without_its_number(line: re.Match[str], size: int) -> str:
    """Drop a line's number. The 1 is that in `1、3，3，8，8`, but a card in `1、3，8，8`."""
    whole = line[0]
    rest = line[1]
    if re.match(f"[{CIRCLED_NUMBERS}]", whole.lstrip()):
        return whole if re.search(f"[{CIRCLED_NUMBERS}]", rest) else rest
    cards = re.findall(r"\d+|[AJQK]", re.split("[=:：(（]", rest)[0])
    is_a_card = whole.lstrip()[0].isdecimal() and len(cards) == size - 1
    return whole if is_a_card and "．" not in whole else rest


def _add(read: Hands, row: Row, words: list[str], rules: Rules) -> None:
    try:
        if len(read.hands) == MOST_ROUNDS:
            raise BadInput("too_many_hands", f"A match has {MOST_ROUNDS} hands at most.")
        hand = _hand(row, words, rules)
        read.hands.append(ListedHand(row.line, hand, _grade(hand, rules)))
    except BadInput as error:
        read.problems.append(row.problem(error.code, str(error)))
        read.problems[-1].needs_fraction = isinstance(error, _NeedsFraction)


def _words(cell: str) -> list[str]:
    plain = without_numbering(unicodedata.normalize("NFKC", cell))
    plain = _LETTER_SUIT.sub(lambda m: m[1].upper().replace("T", "10"), _SUITS.sub(" ", plain))
    plain = plain.replace("/", " ") if _SLASHED.fullmatch(plain) else plain
    words = _WORDS.findall(plain)
    if words.count("-") >= 2 and not _ARITHMETIC.search(plain):
        words = [word for word in words if word != "-"]
    parts = (w.split() if _ARITHMETIC.search(w) else _DASH.sub(" ", w).split() for w in words)
    return [_WHOLE_DECIMAL.sub("", word) for part in parts for word in part]


def _runs_in(cell: str, column: int, size: int) -> Iterator[Run]:
    run: list[str] = []
    for word in [*_words(cell), ""]:
        if _CARD.fullmatch(word):
            run.append(word)
            continue
        # The last may be the start of an answer, or of "a hard one".
        if run and (word in _OPERATIONS or (len(run) > size and word and run[-1] in "aA")):
            run.pop()
        if run:
            yield {(column, index): card for index, card in enumerate(run)}
        run = []


def _runs(row: Row, size: int) -> list[Run]:
    """Find a row's runs. Neighbouring cells of one card join up, and a cell of several is alone."""
    runs: list[Run] = []
    goes_on = False
    for column, cell in enumerate(row.cells):
        if last_card := _BEFORE_AN_ANSWER.match(cell):
            cell = last_card[1] if goes_on and len(runs[-1]) < size else ""
        found = [] if _is_answer(cell) else list(_runs_in(cell, column, size))
        is_single = bool(found) and len(found[0]) == 1
        if goes_on and is_single and _CARD.fullmatch(_words(cell)[0]):
            runs[-1] |= found.pop(0)
        runs += found
        goes_on = bool(runs) and _ends_on_one_card(cell)
    return runs


def _is_answer(cell: str) -> bool:
    without_fractions = _FRACTION.sub(lambda fraction: "1" * len(fraction[0]), cell)
    found = None if _SLASHED.fullmatch(cell) else _ARITHMETIC.search(without_fractions)
    return bool(found and len(_words(cell[: found.start()])) < 3)


def _ends_on_one_card(cell: str) -> bool:
    are_cards = [bool(_CARD.fullmatch(word)) for word in _words(cell)[-2:]]
    return are_cards in ([True], [False, True])


def _likeliest(row: Row, size: int) -> Run:
    """Return the row's first run that is a hand's length, or else its longest."""
    runs = _runs(row, size)
    exact = [run for run in runs if len(run) == size]
    if exact or max(map(len, runs), default=0) > 2:
        return exact[0] if exact else max(runs, key=len)
    for word in (word for run in runs for word in run.values()):
        if cards := _run_together(word, size):
            return cards
    whole = (_run_together(without_numbering(cell), size) for cell in row.cells)
    return next(filter(None, whole), None) or max(runs, key=len, default={})


def _run_together(word: str, size: int) -> Run:
    hand = typed_hand(word) if _RUN_TOGETHER.fullmatch(word) else ()
    return {(-1, index): str(card) for index, card in enumerate(hand)} if len(hand) == size else {}


def _is_heading(row: Row, run: Run) -> bool:
    """Whether the row has words, and too few cards together to be even a faulty hand."""
    if len(run) == len(row.cells) > 2 and set(map(str.lower, run.values())) == set("abcd"):
        return True
    return len(run) < 3 and any(len(word) > 1 or word.isalpha() for word in _others(row))


def _others(row: Row) -> list[str]:
    words = (word for cell in row.cells for word in _words(cell))
    return [word for word in words if not _CARD.fullmatch(word)]


def _other_columns(runs: list[Run], headers: list[Row], rules: Rules) -> set[Place]:
    """Find the places whose numbers are not cards: a row's number, an id, the target, a count."""
    columns: dict[Place, list[str]] = defaultdict(list)
    for run in runs:
        for place, word in run.items():
            columns[place].append(word)
    if titled := _under_like_titles(headers, rules.cards):
        return {place for place in columns if place[0] not in titled}
    doubtful = [place for place in reversed(columns) if _are_no_cards(columns[place], rules)]
    rest = [place for place in columns if place not in doubtful]
    doubtful += [place for place in rest[:1] if _counts_up(columns[place])]
    return set(doubtful[: max(len(columns) - rules.cards, 0)])


def _under_like_titles(headers: list[Row], size: int) -> set[int]:
    """Find the columns headed `Card 1`, `Card 2`, or `a`, `b`, in any language."""
    for header in headers[:5]:
        stems = [re.sub(r"\d+|\b[a-eA-E]\b", "*", cell) for cell in header.cells]
        for stem, count in Counter(stems).items():
            if count == size and stem:
                return {column for column, other in enumerate(stems) if other == stem}
    return set()


def _counts_up(words: list[str]) -> bool:
    numbers = [int(word) for word in words if word.isdecimal()]
    steps = [after - before for before, after in pairwise(numbers)]
    return len(numbers) == len(words) > 1 and min(steps) > 0 and steps.count(1) * 2 >= len(steps)


def _are_no_cards(words: list[str], rules: Rules) -> bool:
    def is_card(word: str) -> bool:
        return (
            1 <= int(word) <= _highest(rules)
            if word.isdecimal()
            else word.isalpha() or rules.deck != "classic"
        )

    return set(words) == {str(rules.target)} or sum(map(is_card, words)) * 2 < len(words)


def _hand(row: Row, words: list[str], rules: Rules) -> Hand:
    hand = _cards(words, rules)
    if len(hand) < rules.cards:
        if any(_DATE.fullmatch(cell.strip(' "')) for cell in re.split("[\t,;|]", row.text)):
            advice = "Format the cells as text, and type the fraction again."
            raise BadInput("card_is_date", f"A spreadsheet has made a card a date. {advice}")
        _cards([word for word in _others(row) if word not in "():="], rules)
    if len(hand) != rules.cards:
        raise BadInput("card_count", f"A hand has {rules.cards} cards, and this has {len(hand)}.")
    highest = _highest(rules)
    for card in reversed(ascending(hand)):
        if not -highest <= value_of(card) <= highest:
            raise BadInput("card_too_big", f"{card} is above the highest card, {highest}.")
    return tuple(in_deck(card, rules.deck) or card for card in hand)


def _highest(rules: Rules) -> int:
    return rules.max_value if rules.deck == "classic" else highest_card(rules.deck)


def _cards(words: list[str], rules: Rules) -> Hand:
    """Parse cards. An error names the rules' highest card, and not the solver's own limit."""
    hand: Hand = ()
    for word in words:
        try:
            hand += parse_cards(word)
        except BadInput:
            allowed = (
                f"a number up to {_highest(rules)}, such as 8, -3, 1/2 or 0.5, or A, J, Q or K"
            )
            raise BadInput("bad_cards", f"{word[:20]!r} is not a card: use {allowed}.") from None
    return hand


class _NeedsFraction(BadInput):
    pass


def _grade(hand: Hand, rules: Rules) -> Grade:
    if found := grade(hand, rules):
        return found
    if rules.whole and reachable(hand, replace(rules, whole=False)):
        why = f"These cards make {rules.target} only through a fraction, and whole numbers are on."
        raise _NeedsFraction("unsolvable", why)
    raise BadInput("unsolvable", f"These cards cannot make {rules.target}.")
