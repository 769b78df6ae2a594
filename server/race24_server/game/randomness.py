"""Chance without randomness: every server works out the same from a match's seed."""

from hashlib import blake2b


def luck(seed: int, *about: object) -> float:
    """Evenly spread between 0 and 1, and neither of them."""
    digest = blake2b(repr((seed, *about)).encode(), digest_size=6).digest()
    return (int.from_bytes(digest) + 0.5) / 2**48
