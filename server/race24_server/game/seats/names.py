"""Players' names: which are fit to show, which look alike, and friendly made-up ones."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache
from itertools import count

import regex

from ..refusal import BadSetting, Refusal

LONGEST_FULL_NAME = 100
LONGEST_TITLE = 60
LONGEST_CLASS_NAME = 24
_MOST_CODE_POINTS = 10  # in what a reader sees as one character: a kiss with two skin tones

# Format characters that come along unseen with copied text. A flag's tags are part of it.
_STRAY_MARKS = regex.compile(r"[\p{Cf}--[\u200c\u200d\U000e0020-\U000e007f]]", regex.V1)
_EAST_ASIAN = regex.compile(r"[\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}ー ]+")
_GRAPHEME = regex.compile(r"\X")
_TAGS = range(0xE0020, 0xE0080)

# Emoji and Persian need the joiners. They and the rest here draw nothing by themselves.
_JOINERS = "\u200c\u200d"
_BLANKS = "\u034f\u115f\u1160\u2800\u3164\uffa0"
_UNSEEN = dict.fromkeys([*map(ord, f" {_JOINERS}{_BLANKS}"), *range(0xFE00, 0xFE10), *_TAGS])
_LATIN_TWINS = str.maketrans(
    "АВЕКМНОРСТХУІЈЅаеорсхуіјѕԁһӏΑΒΕΖΗΙΚΜΝΟΡΤΥΧονια’ʼ‘",
    "ABEKMHOPCTXYIJSaeopcxyijsdhlABEZHIKMNOPTYXovia'''",
)
_SAME_STROKES = str.maketrans("I1|0", "lllO")

_ADJECTIVES = (
    "Bold Brave Bright Calm Clever Cosmic Daring Eager Gentle Golden Happy Jolly "
    "Keen Kind Lively Lucky Merry Mighty Nimble Plucky Quick Sunny Swift Witty"
)
_ANIMALS = (
    "Badger Bison Crane Dolphin Eagle Falcon Finch Fox Gecko Heron Ibis Koala "
    "Lemur Lynx Orca Otter Owl Panda Puffin Robin Seal Tiger Wombat Zebra Lark"
)
BOT_MARK = "🤖"
_BOTS = "Bit Pixel Volt Chip Nano Dot Bolt Echo Zed Pi"
_FRIENDLY = [
    f"{adjective} {animal}" for adjective in _ADJECTIVES.split() for animal in _ANIMALS.split()
]


def tidy(typed: str, longest: int = 24) -> str:
    """The name as it will be shown, or a `Refusal` if it is not fit to show.

    >>> tidy("  O'Neil,   Jr. ")
    "O'Neil, Jr."
    """
    name = " ".join(unicodedata.normalize("NFC", without_marks(typed)).split())
    characters = graphemes(name[: (longest + 1) * _MOST_CODE_POINTS])
    if len(characters) > longest or max(map(len, characters), default=0) > _MOST_CODE_POINTS:
        raise Refusal("bad_name", f"A name can have {longest} characters at most.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refusal("bad_name", "A name cannot hold invisible control characters.")
    if all(unicodedata.category(letter)[0] == "M" for letter in name.translate(_UNSEEN)):
        raise Refusal("bad_name", "A name needs at least one visible character.")
    return name


def title(typed: str, setting: str, longest: int = LONGEST_TITLE) -> str:
    """Tidy the name of a room, a set or a team. A bad one is refused as a `BadSetting`."""
    try:
        return tidy(typed, longest)
    except Refusal:
        raise BadSetting(setting, f"give 1 to {longest} visible characters.") from None


def without_marks(text: str) -> str:
    """The text without the invisible format characters that copying brings along."""
    return _STRAY_MARKS.sub("", text)


def graphemes(text: str) -> list[str]:
    """The characters, as a reader counts them."""
    return _GRAPHEME.findall(text)


def is_east_asian(name: str) -> bool:
    return bool(_EAST_ASIAN.fullmatch(name))


@lru_cache(4096)  # A class list asks several times for each name, and blocks all rooms meanwhile.
def likenesses(name: str) -> tuple[str, str]:
    """Two keys for a name. Names that share either one would be mistaken for each other.

    One ignores case, and the other the difference between I, l and 1. A single key that ignored
    both would take Ian for Lan.

    >>> likenesses("Al")[1] == likenesses("AI")[1]
    True
    """
    plain = unicodedata.normalize("NFKC", name.translate(_UNSEEN)).translate(_LATIN_TWINS)
    return "case:" + name_key(plain), "shape:" + plain.translate(_SAME_STROKES)


def name_key(name: str) -> str:
    """A key that ignores case, and takes Cyrillic and Greek letters for their Latin lookalikes."""
    return name.casefold().translate(_LATIN_TWINS).upper().translate(_LATIN_TWINS).casefold()


@lru_cache(4096)
def without_accents(name: str) -> str:
    """A key that ignores case and the marks on Latin letters.

    >>> without_accents("José Ñ.") == without_accents("jose n.")
    True
    """
    return regex.sub(r"(?<=\p{Latin})\p{Mn}+", "", unicodedata.normalize("NFKD", name)).casefold()


def generate(seed: int, is_taken: Callable[[str], bool]) -> str:
    """A friendly name that is free. A number follows it only in a crowded room."""
    for attempt in count():
        name = _FRIENDLY[(seed + attempt * 277) % len(_FRIENDLY)]
        if attempt >= 8:
            name = f"{name} {attempt - 6}"
        if not is_taken(name):
            break
    return name


def for_bot(is_taken: Callable[[str], bool]) -> str:
    """A free name for a computer player. The robot mark is part of it, so it shows everywhere."""
    names = (
        f"{BOT_MARK} {name} {n}".removesuffix(" 1") for n in count(1) for name in _BOTS.split()
    )
    return next(name for name in names if not is_taken(name))
