"""What the coach tells: explanations, help that comes in steps, and what to teach."""

from msgspec import Struct

from race24_solver import Explanation as Explained
from race24_solver import Goal as Aimed
from race24_solver import Number, Tactic

Value = int | str
"""A whole number, or a fraction such as `"8/3"`."""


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


def value_of(number: Number) -> Value:
    return int(number) if number.denominator == 1 else str(number)


def subgoal_of(goal: Aimed) -> Subgoal:
    return Subgoal([value_of(card) for card in goal.cards], value_of(goal.value))


def explanation_of(found: Explained) -> Explanation:
    return Explanation(found.tactic, subgoal_of(found.goal), found.solution.text)
