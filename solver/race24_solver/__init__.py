"""An exact solver for the card game 24 and its house rules. It has no I/O and no dependencies.

>>> solve(parse_cards("3 3 8 8")).text
'8/(3-8/3)'
>>> reachable((1, 1, 1, 1)), reachable((1, 1, 1, 1), Rules(target=4))
(False, True)
"""

from ._cards import Card, Hand, Merge, Position, ascending, card_of, parse_cards, value_of
from ._clock import time_limit
from ._count import count
from ._deal import deal
from ._decks import DECKS
from ._distinct import solutions
from ._errors import BadInput, OutOfTime, WrongAnswer
from ._explain import Explanation, Goal, Tactic, explain, explain_answer, tactic
from ._grades import Grade, grade, ways
from ._kinds import Kind, kinds
from ._numbers import Number
from ._pool import every_hand
from ._rating import rating
from ._replay import check, infix, replay
from ._rules import CLASSIC, Deck, Operation, Rules
from ._solve import hint, reachable, solve
from ._trees import Solution

__all__ = [
    "CLASSIC",
    "DECKS",
    "BadInput",
    "Card",
    "Deck",
    "Explanation",
    "Goal",
    "Grade",
    "Hand",
    "Kind",
    "Merge",
    "Number",
    "Operation",
    "OutOfTime",
    "Position",
    "Rules",
    "Solution",
    "Tactic",
    "WrongAnswer",
    "ascending",
    "card_of",
    "check",
    "count",
    "deal",
    "every_hand",
    "explain",
    "explain_answer",
    "grade",
    "hint",
    "infix",
    "kinds",
    "parse_cards",
    "rating",
    "reachable",
    "replay",
    "solutions",
    "solve",
    "tactic",
    "time_limit",
    "value_of",
    "ways",
]
