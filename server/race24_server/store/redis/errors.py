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
_TEMPORARY = (AskError, ClusterDownError, TryAgainError)


class Refused(StoreError):
    """Redis is up and takes writes, but not this command."""


class Unconfirmed(RedisConnectionError):
    """The command has run, but a failover could still undo it.

    The message completes a sentence that begins with "Redis".
    """


def explain(error: BaseException, address: str) -> StoreError:
    """Turn one of redis-py's errors into a `StoreError` that is safe to show."""
    redis = f"Redis at {address}"
    message = re.sub(r"\{\w+\}", "{CODE}", str(error)).rstrip(".") or "it does not answer"
    if isinstance(error, OutOfMemoryError):
        return StoreFull(f"{redis} is out of memory.")
    if "MISCONF" in message:
        return StoreFull(f"{redis} cannot write to its disk, which may be full.")
    if isinstance(error, Unconfirmed):
        return StoreError(f"{redis} {message}.")
    if isinstance(error, AuthenticationError):
        return StoreError(f"{redis} wants another user name or password.")
    if isinstance(error, (ReadOnlyError, MasterDownError)):
        return StoreError(f"{redis} is a replica, which takes no writes. Name the primary.")
    if isinstance(error, MasterNotFoundError):
        return StoreError(f"Cannot reach {redis}: {_about_sentinels(message)}.")
    if isinstance(error, ResponseError) and not isinstance(error, _TEMPORARY):
        return Refused(f"{redis} refuses a command: {message}.")
    return StoreError(f"Cannot reach {redis}: {message}.")


def _about_sentinels(message: str) -> str:
    """Name the cause briefly, as redis-py's message lists every option of each connection."""
    if "AuthenticationError" in message:
        return "a Sentinel wants another sentinel_username or sentinel_password"
    if "certificate verify failed" in message:
        return "for a Sentinel, certificate verify failed"
    if "NoPermissionError" in message:
        return "a Sentinel does not let its user run SENTINEL MASTERS"
    if " : " in message:
        return "a Sentinel does not answer, and no other knows a working primary of that name"
    return "no Sentinel knows a working primary of that name"
