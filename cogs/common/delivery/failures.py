"""Sorts Discord's errors by what to do about them."""

from enum import Enum, auto

import aiohttp
import discord

# All that a request to Discord may raise. `RateLimited` is no `HTTPException`.
REQUEST_ERRORS = (
    discord.HTTPException,
    discord.RateLimited,
    aiohttp.ClientError,
    ConnectionError,
    TimeoutError,
)


class Failure(Enum):
    PASSING = auto()  # an outage or a rate limit: try again later
    MESSAGE_GONE = auto()
    CANNOT_EDIT = auto()  # the message is there, but only a new one will do
    CHANNEL_GONE = auto()
    THREAD_LOCKED = auto()
    FORBIDDEN = auto()
    TOKEN_DEAD = auto()
    FILE_REFUSED = auto()
    OUR_FAULT = auto()  # Discord refused what we sent


AUTOMOD = 200000

# From "Opcodes and Status Codes" in Discord's developer docs.
_BY_CODE = {
    10003: Failure.CHANNEL_GONE,
    10008: Failure.MESSAGE_GONE,
    10015: Failure.TOKEN_DEAD,
    10062: Failure.TOKEN_DEAD,  # answered too late
    30046: Failure.CANNOT_EDIT,  # too many edits to a message over an hour old
    40060: Failure.TOKEN_DEAD,  # answered already
    40094: Failure.TOKEN_DEAD,  # it has sent all the follow-ups that it may
    50027: Failure.TOKEN_DEAD,
    50083: Failure.CANNOT_EDIT,  # the thread is archived; a new message reopens it
    160005: Failure.THREAD_LOCKED,
    AUTOMOD: Failure.FORBIDDEN,
    # As explicit, too large or invalid, or because the server's uploads are limited.
    **dict.fromkeys((20009, 40005, 50045, 50046, 400001), Failure.FILE_REFUSED),
}


def classify(error: Exception) -> Failure:
    if not isinstance(error, discord.HTTPException):
        return Failure.PASSING
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status == 429 or error.status >= 500:
        return Failure.PASSING
    return Failure.FORBIDDEN if error.status in (401, 403) else Failure.OUR_FAULT


def describe(error: Exception) -> str:
    """For the log. The error's own text may quote a request, with its token or its cards."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
