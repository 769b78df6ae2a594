"""The names for the wall and the door, which are all that a room's code reveals."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count

from ..game.seats.names import graphemes, is_east_asian, likenesses
from .full_names import PARTICLE, SUFFIX, FullName

_MOST_OF_A_FAMILY_NAME = 4


def short_names(full_names: Sequence[FullName], taken: Iterable[str], longest: int) -> list[str]:
    """Shorten names as far as still tells them apart. If a few more letters fail, add a number.

    >>> def shorts(*names):
    ...     return short_names([FullName(name) for name in names], [], 24)
    >>> shorts("María José de la Cruz", "Ana Gil", "Ana Gómez", "王小明")
    ['María C.', 'Ana Gi.', 'Ana Gó.', '小明']
    >>> shorts("Bo Kim", "Bo Kim", "Li Na", "Lina")
    ['Bo K.', 'Bo K. 2', 'Li N.', 'Lina']
    >>> shorts("Eva Cole", "Eva Colbert", "Wen Li", "Wen Lin")
    ['Eva C…e', 'Eva Colb.', 'Wen L.', 'Wen L…n']
    """
    used = {likeness for name in taken for likeness in likenesses(name)}
    # "Wen Li." must not stand for Wen Lin, beside a Wen Li.
    whole = {name.whole + "." for name in full_names}
    every = (_forms(name, longest) for name in full_names)
    choices = [[forms[0], *(form for form in forms[1:] if form not in whole)] for forms in every]
    wanted = Counter(likenesses(form)[0] for forms in choices for form in forms)
    numbers: dict[str, count[int]] = {}
    shorts = []
    for forms in choices:
        own = (form for form in forms if wanted[likenesses(form)[0]] == 1)
        short = next((form for form in own if used.isdisjoint(likenesses(form))), forms[0])
        while not used.isdisjoint(likenesses(short)):
            number = f" {next(numbers.setdefault(forms[0], count(2)))}"
            short = _cut(forms[0], longest - len(number)) + number
        used.update(likenesses(short))
        shorts.append(short)
    return shorts


def _forms(name: FullName, longest: int) -> list[str]:
    """List a name's short forms, shortest first. None is the whole of a name of several parts."""
    whole = name.whole
    first, *rest = whole.split()
    if is_east_asian(whole) and len(whole) > 1:  # The given name is last.
        family_length = len(name.family or "") or (1 if len(whole) < 4 else 2)
        return [_cut(rest[-1] if rest else whole[family_length:] or whole, longest)]
    words = _capitalised(rest)
    if not words:
        return [_cut(whole, longest)]
    # Where the list does not say, only the last word is sure to be no second given name.
    family, *second_family = _capitalised((name.family or "").split()) or words[-1:]
    first = _cut(first, max(longest - 6, 1))
    letters = graphemes(family)
    initial = letters[0]
    ends = [initial]
    ends += [f"{initial}. {graphemes(word)[0]}" for word in second_family[:1]]
    ends += [f"{graphemes(word)[0]}. {initial}" for word in words[:1] if word != family]
    ends += ["".join(letters[:n]) for n in range(2, min(len(letters), _MOST_OF_A_FAMILY_NAME + 1))]
    forms = [f"{first} {end}." for end in ends]
    if len(letters) > 2:
        forms.append(f"{first} {initial}…{letters[-1]}")
    return list(dict.fromkeys(_cut(form, longest) for form in forms))


def _capitalised(words: list[str]) -> list[str]:
    """Return the words that may give an initial: not `de`, `van`, `Jr.` or a number."""
    bare = [word.rstrip(".,") for word in words if word[0].isalpha()]
    bare = [word for word in bare if not SUFFIX.fullmatch(word)]
    while len(bare) > 1 and PARTICLE.fullmatch(bare[0]) and bare[0].isupper():
        del bare[0]
    return [word for word in bare if not word.islower()] or bare


def _cut(name: str, longest: int) -> str:
    return "".join(graphemes(name)[:longest]).strip()
