"""What the coach tells: explanations, help that comes in steps, and what to teach."""

from msgspec import Struct

from race24_solver import Explanation as Explained
from race24_solver import Goal as Aimed
from race24_solver import Tactic, card_of

Value = int | str
"""A whole number, or a fraction such as `"8/3"` or `"0.75"`."""


class Subgoal(Struct):
    """Some cards, and the value to make of them."""

    cards: list[Value]
    value: Value


class Explanation(Struct):
    """A solution, with the [tactic](solver.md#tactics) that leads to it."""

    tactic: Tactic
    goal: Subgoal
    """What to work on first."""
    solution: str


class Nudge(Struct):
    """Help that names no merge."""

    tactic: Tactic
    card: Value | None
    """The card to keep for the last step, if the tactic has one."""
    goal: Subgoal | None
    """The second nudge adds this."""


def subgoal_of(goal: Aimed, *, decimal: bool = False) -> Subgoal:
    cards = [card_of(card, decimal=decimal) for card in goal.cards]
    return Subgoal(cards, card_of(goal.value, decimal=decimal))


def explanation_of(found: Explained) -> Explanation:
    text = found.solution.text
    return Explanation(found.tactic, subgoal_of(found.goal, decimal="." in text), text)
