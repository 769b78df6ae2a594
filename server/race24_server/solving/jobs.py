"""The questions for the solver that may take a while. Each can run in another process."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice
from random import Random
from typing import get_args

import race24_solver as solver
from race24_solver import (
    BadInput,
    Explanation,
    Grade,
    Hand,
    Kind,
    Merge,
    Position,
    Rules,
    Solution,
    Tactic,
    ascending,
)

from ..game.levelling import levels, pace
from ..game.matches import dealt_hands
from ..game.modes import mode_of
from ..game.settings import Settings
from ..game.state import Draw, Merges
from ..protocol.bodies import Solved
from ..protocol.coaching import explanation_of

ENDLESS_DECK = 10
"""How many hands are drawn at a time for a match without end."""

# A sprint's deck is sized so that the quickest players reach the top of it.
_SECONDS_PER_HAND = 6
_SHORTEST_RAMP = 20
_LONGEST_RAMP = 60

_OF_EACH_LEVEL = 24  # and twice as many with five stars, which span the widest range
_OTHERS_SHOWN = 12
_SPARES = 4
_ALL_CLASSIC_HANDS = 1362


def draw_deck(settings: Settings, hands_seen: str, rng: Random | None = None) -> tuple[Draw, ...]:
    rules = settings.rules
    seen = dealt_hands.count(hands_seen)
    count = mode_of(settings).hands(settings) or ENDLESS_DECK
    if mode_of(settings).traits.own_pace:
        if settings.levelled:
            return _hands_of_every_level(rules, seen, rng)
        count = round(settings.sprint_seconds / _SECONDS_PER_HAND)
        count = min(max(count, _SHORTEST_RAMP), _LONGEST_RAMP)
    hands = settings.hands or solver.deal(rules, settings.difficulty, count, rng=rng, seen=seen)
    return tuple(draw(hand, rules) for hand in hands)


def draw_spares(settings: Settings, hands_seen: str) -> tuple[Draw, ...]:
    """Draw hands for play-offs and replays. Under rules that deal none, the host's come again."""
    try:
        hands = solver.deal(settings.rules, "any", _SPARES, seen=dealt_hands.count(hands_seen))
    except BadInput:
        hands = list(settings.hands or ())
    return tuple(draw(hand, settings.rules) for hand in hands)


def draw_set(
    settings: Settings,
    count: int,
    kind: Kind | Tactic | None,
    hands_seen: str,
    rng: Random | None = None,
) -> tuple[Draw, ...]:
    rules = settings.rules
    seen = dealt_hands.count(hands_seen)
    if settings.levelled:
        return _hands_of_every_level(rules, seen, rng)
    if kind:
        hands = _easier_hands_of(kind, rules, count, seen, rng)
    else:
        hands = list(
            settings.hands or solver.deal(rules, settings.difficulty, count, rng=rng, seen=seen)
        )
    if not hands:
        raise BadInput("bad_settings", f"No hand of this deck is plainest by the tactic {kind}.")
    return tuple(draw(hand, rules) for hand in hands[:count])


def _easier_hands_of(
    kind: Kind | Tactic, rules: Rules, count: int, seen: dict[Hand, int], rng: Random | None
) -> list[Hand]:
    """Draw hands for somebody who finds this kind hard, easiest first. There may be too few."""
    dealt = solver.deal(rules, "any", _ALL_CLASSIC_HANDS, rng=rng, seen=seen)
    distinct = {ascending(hand): hand for hand in dealt}
    fitting = (hand for cards, hand in distinct.items() if _is_of(kind, cards, rules))
    candidates = islice(fitting, 3 * count)
    return sorted(candidates, key=lambda hand: _difficulty(ascending(hand), rules))


def _is_of(kind: Kind | Tactic, hand: Hand, rules: Rules) -> bool:
    if kind in get_args(Tactic):
        return kind == solver.tactic(hand, rules)
    return kind in solver.kinds(hand, rules)


def _hands_of_every_level(
    rules: Rules, seen: dict[Hand, int], rng: Random | None
) -> tuple[Draw, ...]:
    """Draw some hands for each number of stars.

    The hardest are rare, so where rating is quick, many hands are rated to keep a few.
    """
    is_quick = rules.cards < 5 and "^" not in rules.ops and "%" not in rules.ops
    hands = solver.deal(rules, "any", 600 if is_quick else 60, rng=rng, seen=seen)
    if rules.cards > 3 and rules.deck != "starter":
        with suppress(BadInput):  # Some targets are out of reach of three small cards.
            small = replace(rules, cards=3, max_value=min(rules.max_value, 9))
            hands += solver.deal(small, "any", _OF_EACH_LEVEL, rng=rng, seen=seen)
    by_stars: dict[int, list[Hand]] = {}
    distinct = {ascending(hand): hand for hand in hands}
    for cards, hand in distinct.items():
        by_stars.setdefault(levels.stars(_difficulty(cards, rules)), []).append(hand)
    kept = (
        of_level[: _OF_EACH_LEVEL * (2 if stars == 5 else 1)]
        for stars, of_level in sorted(by_stars.items())
    )
    return tuple(draw(hand, rules) for of_level in kept for hand in of_level)


@lru_cache(4096)
def _difficulty(hand: Hand, rules: Rules) -> float:
    return pace.difficulty(solver.rating(hand, rules), len(hand))


def check_playable(settings: Settings) -> None:
    for hand in settings.hands or ():
        if not solver.reachable(hand, settings.rules):
            raise _unsolvable(hand, settings.rules)
    if not settings.hands:
        solver.deal(settings.rules, settings.difficulty)


def draw(hand: Hand, rules: Rules) -> Draw:
    """Grade and solve a hand.

    All orders of its cards share one search, whose merges are moved to where the cards were dealt.
    """
    cards = ascending(hand)
    grade, merges = _grade_and_solution(cards, rules)
    dealt_at = sorted(range(len(hand)), key=lambda place: solver.value_of(hand[place]))
    moved = tuple([(dealt_at[a], op, dealt_at[b]) for a, op, b in merges])
    return Draw(hand, grade, moved, _difficulty(cards, rules))


@lru_cache(4096)
def _grade_and_solution(hand: Hand, rules: Rules) -> tuple[Grade, Merges]:
    grade = solver.grade(hand, rules)
    solution = _plainest(hand, rules)
    if not (grade and solution):
        raise _unsolvable(hand, rules)
    return grade, solution.merges


def _plainest(hand: Hand, rules: Rules) -> Solution | None:
    """Five cards are dealt by the dozen, and are too slow to explain each."""
    found = solver.explain(hand, rules) if len(hand) < 5 else []
    return found[0].solution if found else solver.solve(hand, rules)


def help_at(position: Position, rules: Rules) -> tuple[Merge | None, Explanation | None]:
    """Return a merge that works, and the thought behind it where there is one."""
    if found := solver.explain(position, rules):
        return found[0].solution.merges[0], found[0]
    return solver.hint(position, rules), None


def _unsolvable(hand: Hand, rules: Rules) -> BadInput:
    return BadInput("unsolvable", f"{' '.join(map(str, hand))} cannot make {rules.target}.")


def ways(hand: Hand, rules: Rules, besides: Merges | None) -> tuple[int, list[str]]:
    """Return the number of ways to solve a hand and, given one that is known, some others."""
    if not besides:
        return len(solver.solutions(hand, rules)), []
    others = solver.solutions(hand, rules, besides=besides)
    return len(others) + 1, [way.text for way in others[:_OTHERS_SHOWN]]


def describe_answer(hand: Hand, rules: Rules, merges: Merges) -> tuple[str, int, list[str]]:
    """Return an answer in infix, and the `ways` besides it, for a hand that needs no search.

    Rooms find the same answers again and again, so they are remembered for any order of the cards.
    """
    in_order = sorted(range(len(hand)), key=lambda place: solver.value_of(hand[place]))
    moved = tuple((in_order.index(first), op, in_order.index(to)) for first, op, to in merges)
    return _describe_sorted(ascending(hand), rules, moved)


@lru_cache(maxsize=4096)
def _describe_sorted(hand: Hand, rules: Rules, merges: Merges) -> tuple[str, int, list[str]]:
    count, others = ways(hand, rules, merges)
    return solver.infix(hand, merges, rules), count, others


def name_other_way(
    hand: Hand, rules: Rules, first: Merges, other: Merges
) -> tuple[str | None, int]:
    """Return the solver's text for `other`, and the number of ways.

    The text is None if `other` is the same idea as `first`.
    """
    without_first, without_other = (
        {way.text for way in solver.solutions(hand, rules, besides=merges)}
        for merges in (first, other)
    )
    return min(without_first - without_other, default=None), len(without_first) + 1


def name_ways(hand: Hand, rules: Rules, answers: dict[str, Merges]) -> dict[str, str]:
    """Return the solver's text for each answer. Answers that are one idea get the same text."""
    every = {way.text for way in solver.solutions(hand, rules)}

    @cache
    def idea(merges: Merges) -> str:
        others = solver.solutions(hand, rules, besides=merges)
        return min(every - {way.text for way in others}, default="")

    texts = {merges: solver.infix(hand, merges, rules) for merges in set(answers.values())}
    text_of_seat = {seat: texts[merges] for seat, merges in answers.items()}
    examples = {text: answers[seat] for seat, text in text_of_seat.items()}
    return {seat: idea(examples[text]) for seat, text in text_of_seat.items()}


def solve_for_page(hand: Hand, rules: Rules) -> Solved:
    texts = [solution.text for solution in solver.solutions(hand, rules)]
    told = [explanation_of(one) for one in solver.explain(hand, rules)]
    count = solver.count(hand, rules)
    return Solved(hand, rules.target, count, texts, solver.grade(hand, rules), told)
