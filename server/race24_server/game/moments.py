"""Arithmetic on moments, where None means never."""

from .state import Ms


def in_ms(seconds: float) -> Ms:
    return round(seconds * 1000)


def is_due(moment: Ms | None, now: Ms) -> bool:
    return moment is not None and moment <= now


def earliest(one: Ms | None, other: Ms | None) -> Ms | None:
    if one is None:
        return other
    if other is None:
        return one
    return min(one, other)
