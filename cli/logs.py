"""Logging to standard error, with tokens and cards redacted."""

import logging
import re
import sqlite3
import traceback

import discord

from cogs.common.delivery.failures import describe
from cogs.common.ui.faces import EMOJI_NAMES
from engine.cards import FACES

_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")
_EMOJIS = "|".join(EMOJI_NAMES[card] for card in FACES)
_FACE = rf"(?:(?:10|[2-9AJQK])[SHDC♠♥♦♣]|JK|{_EMOJIS})"
# A set such as 7H+7S is redacted as one card, since its length would reveal part of a hand.
_CARD = re.compile(rf"(?<![^\W_]){_FACE}(?:\+{_FACE})*(?!\w)")
# The text of any other exception may quote a value, and that may be a hand or a seed.
_SAFE_TO_QUOTE = (AttributeError, ImportError, NameError, OSError, TypeError, sqlite3.Error)


class RedactingFormatter(logging.Formatter):
    def __init__(self, token: str = "") -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info and record.exc_info[1]
        bare = logging.makeLogRecord(vars(record) | {"exc_info": None, "exc_text": None})
        text = "\n".join([super().format(bare), *_tracebacks(error or None)])
        if self._token:
            text = text.replace(self._token, "[token]")
        text = _INTERACTION_TOKEN.sub(r"\1[token]", text)
        # INFO lines never name a card, and a path in one could be mistaken for a card.
        return _CARD.sub("[card]", text) if record.levelno >= logging.WARNING else text


def _tracebacks(error: BaseException | None) -> list[str]:
    """One for the error and for each that led to it, the earliest first."""
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.insert(0, error)
        error = error.__cause__ or error.__context__
    return [
        f"Traceback (most recent call last):\n{''.join(traceback.format_tb(one.__traceback__))}"
        f"{type(one).__name__}: {_safe_text(one)}"
        for one in chain
    ]


def _safe_text(error: BaseException) -> str:
    if isinstance(error, discord.HTTPException):
        return describe(error)
    return str(error) if isinstance(error, _SAFE_TO_QUOTE) else "[text withheld]"


def _downgrade_to_warning(record: logging.LogRecord) -> bool:
    """discord.py logs each failure to connect as an error with a traceback, and then retries."""
    if record.exc_info and isinstance(error := record.exc_info[1], Exception):
        record.msg, record.exc_info = f"{record.msg} ({describe(error)})", None
        record.levelno, record.levelname = logging.WARNING, "WARNING"
    return True


def start_logging(token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    # The bot does not use voice, so silence the warnings about missing voice libraries.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("discord").setLevel(logging.WARNING)
    logging.getLogger("discord.shard").addFilter(_downgrade_to_warning)
