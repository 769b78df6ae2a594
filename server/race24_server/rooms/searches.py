"""The questions for the solver that may take a while. Each can run in another process."""

from functools import lru_cache

import race24_solver as solver
from race24_solver import BadInput, Hand, Rules

from ..game import seen
from ..game.room import Draw, Merges
from ..game.settings import Settings
from .peer import Message

ENDLESS_DECK = 10
"""How many hands are drawn at a time for a match without end."""

_OTHERS_SHOWN = 12


def draw_deck(settings: Settings, hands_seen: str) -> tuple[Draw, ...]:
    rules = settings.rules
    count = settings.rounds or ENDLESS_DECK
    hands = settings.hands or solver.deal(
        rules, settings.difficulty, count, seen=seen.count(hands_seen)
    )
    return tuple(draw(hand, rules) for hand in hands)


def check_playable(settings: Settings) -> None:
    for hand in settings.hands or ():
        if not solver.reachable(hand, settings.rules):
            raise _unsolvable(hand, settings.rules)
    if not settings.hands:
        solver.deal(settings.rules, settings.difficulty)


def draw(hand: Hand, rules: Rules) -> Draw:
    """All orders of a hand share one search. Its merges move to where the cards were dealt."""
    grade, merges = _grade_and_solution(tuple(sorted(hand)), rules)
    dealt_at = sorted(range(len(hand)), key=hand.__getitem__)
    return Draw(hand, grade, tuple([(dealt_at[a], op, dealt_at[b]) for a, op, b in merges]))


@lru_cache(4096)
def _grade_and_solution(hand: Hand, rules: Rules) -> tuple[str, Merges]:
    grade, solution = solver.grade(hand, rules), solver.solve(hand, rules)
    if not (grade and solution):
        raise _unsolvable(hand, rules)
    return grade, solution.merges


def _unsolvable(hand: Hand, rules: Rules) -> BadInput:
    return BadInput("unsolvable", f"{' '.join(map(str, hand))} cannot make {rules.target}.")


def ways(hand: Hand, rules: Rules, besides: Merges | None) -> Message:
    """Without a solution that is known already, only the number."""
    others = solver.solutions(hand, rules, besides=besides) if besides else []
    return {
        "count": len(solver.solutions(hand, rules)),
        "others": [solution.text for solution in others[:_OTHERS_SHOWN]],
    }


def all_about(hand: Hand, rules: Rules) -> Message:
    return {
        "cards": hand,
        "target": rules.target,
        "count": solver.count(hand, rules),
        "solutions": [solution.text for solution in solver.solutions(hand, rules)],
        "grade": solver.grade(hand, rules),
    }
