"""Chance without randomness: every server works out the same from a match's seed."""

from hashlib import blake2b


def seeded_random(seed: int, *about: object) -> float:
    """A number strictly between 0 and 1, evenly spread, and the same for the same arguments."""
    digest = blake2b(repr((seed, *about)).encode(), digest_size=6).digest()
    return (int.from_bytes(digest) + 0.5) / 2**48
