"""redis-py's errors, in words that name the cause and hold no password or room code."""

import re

from redis.asyncio.sentinel import MasterNotFoundError
from redis.exceptions import (
    AskError,
    AuthenticationError,
    ClusterDownError,
    MasterDownError,
    OutOfMemoryError,
    ReadOnlyError,
    RedisClusterException,
    RedisError,
    ResponseError,
    TryAgainError,
)
from redis.exceptions import ConnectionError as RedisConnectionError

from ..contract import StoreError, StoreFull

FAILURES = (RedisError, RedisClusterException, OSError)
_PASSING = (AskError, ClusterDownError, TryAgainError)


class Refused(StoreError):
    """Redis is up and takes writes, but not this command."""


class Unconfirmed(RedisConnectionError):
    """The command has run, but a failover could still undo it. The text goes on from "Redis"."""


def explain(error: BaseException, address: str) -> StoreError:
    redis = f"Redis at {address}"
    said = re.sub(r"\{\w+\}", "{CODE}", str(error)).rstrip(".") or "it does not answer"
    if isinstance(error, OutOfMemoryError):
        return StoreFull(f"{redis} is out of memory.")
    if "MISCONF" in said:
        return StoreFull(f"{redis} cannot write to its disk, which may be full.")
    if isinstance(error, Unconfirmed):
        return StoreError(f"{redis} {said}.")
    if isinstance(error, AuthenticationError):
        return StoreError(f"{redis} wants another user name or password.")
    if isinstance(error, (ReadOnlyError, MasterDownError)):
        return StoreError(f"{redis} is a replica, which takes no writes. Name the primary.")
    if isinstance(error, MasterNotFoundError):
        return StoreError(f"Cannot reach {redis}: {_about_sentinels(said)}.")
    if isinstance(error, ResponseError) and not isinstance(error, _PASSING):
        return Refused(f"{redis} refuses a command: {said}.")
    return StoreError(f"Cannot reach {redis}: {said}.")


def _about_sentinels(said: str) -> str:
    """redis-py's own words list every option of each Sentinel's connection."""
    if "AuthenticationError" in said:
        return "a Sentinel wants another sentinel_username or sentinel_password"
    if "certificate verify failed" in said:
        return "for a Sentinel, certificate verify failed"
    if "NoPermissionError" in said:
        return "a Sentinel does not let its user run SENTINEL MASTERS"
    if " : " in said:
        return "a Sentinel does not answer, and no other knows a working primary of that name"
    return "no Sentinel knows a working primary of that name"
