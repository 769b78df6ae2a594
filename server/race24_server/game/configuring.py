"""Checking the settings that a host asks for."""

from collections.abc import Mapping
from typing import Any, get_args

import msgspec
from msgspec.structs import fields, replace

from race24_solver import DECKS, BadInput, Card, Deck, Hand, card_of, parse_cards, value_of

from .. import days
from .modes import MODES, mode_of
from .refusal import BadSetting, Refusal
from .seats import names
from .settings import RULES, Division, Settings, highest_card

MOST_ROUNDS = 100
RANGES = {
    "rounds": (1, MOST_ROUNDS),
    "minutes": (1, 120),
    "round_seconds": (5, 600),
    "countdown_seconds": (0, 10),
    "reveal_seconds": (0, 60),
    "sprint_seconds": (10, 1800),
    "target": (1, 999),
    "cards": (3, 5),
    "max_value": (6, 20),
    "teams": (0, 8),
}
"""The lowest and the highest value of each setting that is a number."""

_DEFAULTS = Settings()
_TYPES = {field.name: field.type for field in fields(Settings)}
_LONGEST_OPS = 12
_LONGEST_EXAMPLE = 100
_LONGEST_TEAM_NAME = 24
_MOST_DIVISIONS = 4
_MOST_CLASSES = 40
_ADVICE = {
    "ops": "choose two or more of + - * / ^ %.",
    "hands": f'give 1 to {MOST_ROUNDS} hands, each a list of cards such as 8, -3 or "3/4".',
    "time_zone": "name one, such as Europe/Madrid.",
    "occasion": "choose friends, class, party or null.",
    "example": "give a hand and its solution, or null.",
    "title": "give some text, or null.",
    "divisions": (
        f"give 2 to {_MOST_DIVISIONS}, each with a name, a deck and up to {_MOST_CLASSES} classes,"
        " or null."
    ),
    "team_names": "give a list of up to 8 names, or null.",
}


def changed(changes: Mapping[str, Any], before: Settings = _DEFAULTS) -> Settings:
    """Return the settings with `changes`, or raise a refusal that names the setting at fault."""
    asked = {name: _checked_value(name, given) for name, given in changes.items()}
    mode = MODES[asked.get("mode", before.mode)]
    implied = {} if mode is mode_of(before) else dict(mode.defaults)
    if asked.get("minutes") and mode.traits.timed:
        implied["rounds"] = MOST_ROUNDS
    if asked.get("deck", before.deck) != before.deck:
        implied |= {name: getattr(DECKS[asked["deck"]], name) for name in RULES}
        if before.difficulty == "fractions":
            implied["difficulty"] = _DEFAULTS.difficulty
    settings = replace(before, **implied | asked)
    if settings.stages:
        settings = _in_stages(settings) if mode.traits.stages else replace(settings, stages=False)
    if settings.hands:
        settings = replace(settings, hands=_own_hands(settings.hands, settings))
    if settings.buzzer:
        buzzes = mode.traits.buzzes
        settings = replace(settings, buzzer=buzzes, handicap=settings.handicap and not buzzes)
    _check_together(settings)
    return mode.checked(settings)


def _in_stages(settings: Settings) -> Settings:
    """With divisions, the room's own rules are those of the first."""
    if not settings.divisions:
        return settings
    if settings.hands:
        raise BadSetting("hands", "each division draws from its own deck.")
    settings = replace(settings.with_deck(settings.divisions[0].deck), handicap=False)
    if settings.difficulty == "fractions":
        return replace(settings, difficulty=_DEFAULTS.difficulty)
    return settings


def _tidy_divisions(divisions: tuple[Division, ...]) -> tuple[Division, ...]:
    def tidy(name: str) -> str:
        return names.title(name, "divisions", names.LONGEST_CLASS_NAME)

    tidied = tuple(
        Division(tidy(one.name), one.deck, tuple(map(tidy, one.classes))) for one in divisions
    )
    classes = [name for one in tidied for name in one.classes]
    if len(set(classes)) < len(classes):
        raise BadSetting("divisions", "a class can be in only one of them.")
    if len({one.name for one in tidied}) < len(tidied):
        raise BadSetting("divisions", "give each a name of its own.")
    return tidied


def _checked_value(name: str, given: Any) -> Any:
    """Return the given value in the setting's own type, checked and tidied."""
    if name not in _TYPES:
        raise Refusal("bad_settings", f"There is no setting {name[:40]}.")
    try:
        value = msgspec.convert(given, _TYPES[name])
    except msgspec.ValidationError:
        raise _refusal_for(name) from None
    if name == "time_zone":
        value = days.first_known(value)
    if value is not None and not is_allowed(name, value):
        raise _refusal_for(name)
    if name == "title" and value is not None:
        return names.title(value, name) if value.strip() else None
    if name == "divisions" and value:
        return _tidy_divisions(value)
    if name == "team_names" and value:
        return tuple(one.strip() and names.title(one, name, _LONGEST_TEAM_NAME) for one in value)
    return value


def is_allowed(name: str, value: Any) -> bool:
    """Whether a value of the right type is within the setting's limits."""
    match name:
        case "mode":
            return value in MODES
        case "ops":
            return len(value) <= _LONGEST_OPS
        case "time_zone":
            return days.zone(value) is not None
        case "team_names":
            return len(value) <= RANGES["teams"][1]
        case "divisions":
            are_small = all(len(one.classes) <= _MOST_CLASSES for one in value)
            return 2 <= len(value) <= _MOST_DIVISIONS and are_small
        case "example":
            cards, solution = value
            is_a_hand = 3 <= len(cards) <= 5 and all(map(is_as_on_the_wire, cards))
            return is_a_hand and len(solution) <= _LONGEST_EXAMPLE
        case "hands":
            return 1 <= len(value) <= MOST_ROUNDS
    if name not in RANGES:
        return True
    lowest, highest = RANGES[name]
    return bool(lowest <= value <= highest)


def _refusal_for(name: str) -> BadSetting:
    """Return a refusal that says which values the setting takes."""
    if name in RANGES:
        lowest, highest = RANGES[name]
        takes_fractions = float in (_TYPES[name], *get_args(_TYPES[name]))
        number = "a number" if takes_fractions else "a whole number"
        return BadSetting(name, f"choose {number} from {lowest} to {highest}.")
    choices = MODES if name == "mode" else get_args(_TYPES[name]) or ("true", "false")
    return BadSetting(name, _ADVICE.get(name) or f"choose one of {', '.join(choices)}.")


def _check_together(settings: Settings) -> None:
    """Refuse settings that are each allowed, but do not go with one another."""
    traits = mode_of(settings).traits
    try:
        _ = settings.rules
    except BadInput as error:  # The solver's other limits are among the ranges above.
        raise BadSetting("ops", str(error).removeprefix("ops ")) from None
    if len(set(settings.ops)) < 2:
        raise _refusal_for("ops")
    if settings.rounds is None and traits.timed:
        raise _refusal_for("rounds")
    if settings.teams == 1:
        raise BadSetting("teams", "choose 2 to 8, or 0 for none.")
    if settings.teams and not traits.teams:
        raise BadSetting("teams", f"the mode {settings.mode} has no teams.")
    if settings.difficulty == "fractions" and settings.whole and not settings.hands:
        raise BadSetting("difficulty", "hands that need a fraction do not go with whole steps.")
    if settings.whole and settings.deck in ("fractions", "decimals"):
        raise BadSetting("whole", f"the deck {settings.deck} does not go with whole steps.")
    if settings.no_negatives and settings.deck == "integers":
        raise BadSetting("no_negatives", "the deck integers has negative numbers.")


def _own_hands(hands: tuple[Hand, ...], settings: Settings) -> tuple[Hand, ...]:
    """Check the host's hands, and write their cards as the deck does."""
    highest = highest_card(settings.deck)
    checked = []
    for number, hand in enumerate(hands, 1):
        cards = tuple(filter(None, (in_deck(card, settings.deck) for card in hand)))
        if len(hand) != settings.cards:
            fault = f"has {len(hand)} cards, and the rules take {settings.cards}"
        elif len(cards) < len(hand):
            fault = f"has a card that is 0, no number, or outside -{highest} to {highest}"
        else:
            checked.append(cards)
            continue
        raise BadSetting("hands", f"hand {number} {fault}.")
    return tuple(checked)


def is_as_on_the_wire(card: Card) -> bool:
    """Whether some deck could have this card, and it is written as the server would write it."""
    return in_deck(card, "double_digits") == card


def in_deck(card: Card, deck: Deck) -> Card | None:
    """The card as the deck writes it, or None if a host cannot deal it."""
    try:
        [card] = parse_cards(str(card))
    except (BadInput, ValueError):
        return None
    if not -highest_card(deck) <= value_of(card) <= highest_card(deck):
        return None
    is_decimal = deck == "decimals" or (deck != "fractions" and "." in str(card))
    return card_of(value_of(card), decimal=is_decimal)
