"""Room codes and secrets."""

import hashlib
import hmac
import re
import secrets
import unicodedata
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from itertools import count

from .game.refusal import Refusal

ALPHABET = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so few words; no L, which reads as I or 1
CODE_LENGTH = 6
_CARD_LENGTH = 8

_RUDE = re.compile(
    # English without its vowels, and with V read as U.
    "F[VC]+K|FVC|FKK|FK[DNRS]|PHV?C?K|[CK]V?NT|CVM|SHT|DC?KS|DCK|DKH|CCK|SV?CK|PRC?K|TWT|WNK"
    "|BTCH|BSTD|BSTR|BV[MT]|PV?SS|PRN|JZZ|JSM|SX|XXX|KKK|NG+R|NGG|NZS|FG+T|RTRD|SPZ|WTF|STF|GTF"
    "|DMN|CRP|BJ"
    # Spanish, and the initials of Chinese.
    "|PTM|PVT|HDP|CTM|MRD|VRG|PNDJ|CBRN|CHNG|JDR|SB|JB|CNM|TMD|NM[BD]|MMP"
)


def no_such_room() -> Refusal:
    return Refusal("no_such_room", "No room has that code.")


def read_code(typed: str) -> str:
    """Turn a typed room code into the form that the server keeps.

    >>> read_code("ｂcd-fg h")
    'BCDFGH'
    """
    code = letters_of(typed)
    if len(code) != CODE_LENGTH or code.strip(ALPHABET):
        raise no_such_room()
    return code


def letters_of(typed: str) -> str:
    """Keep only the letters and digits, in capitals and at normal width."""
    letters = unicodedata.normalize("NFKC", typed).upper()
    return "".join(letter for letter in letters if letter.isalnum() and letter != "ー")


def new_card_code() -> str:
    return _first_polite(
        "".join(secrets.choice(ALPHABET) for _ in range(_CARD_LENGTH)) for _ in count()
    )


def code_for(key: str, attempt: int) -> str:
    """Derive a room code from a key, so that a repeated `create` finds its room again."""
    digests = (_sign(key, f"code {attempt}" + "+" * retry) for retry in count())
    return _first_polite(
        "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:CODE_LENGTH])
        for digest in digests
    )


def _first_polite(codes: Iterable[str]) -> str:
    """Return the first code that spells nothing rude.

    >>> _first_polite(["BFCKRS", "BCDFGH"])
    'BCDFGH'
    """
    return next(code for code in codes if not _RUDE.search(code))


def network_of(address: str, code: str) -> int:
    """Hash an address to twelve bits, which a million addresses share and which vary by room."""
    return int.from_bytes(_sign(code, address)[:2]) >> 4


def new_key() -> str:
    return secrets.token_urlsafe(18)


def derive(secret: str, purpose: str) -> str:
    """Make a token that `secret` can make again, so that only its hash need be stored."""
    return urlsafe_b64encode(_sign(secret, purpose)[:18]).decode()


def for_projector(host_token: str) -> str:
    return derive(host_token, "projector")


def hashed(secret: str) -> str:
    return urlsafe_b64encode(hashlib.sha256(secret.encode()).digest()[:18]).decode()


def _sign(secret: str, text: str) -> bytes:
    return hmac.digest(secret.encode(), text.encode(), "sha256")
