import asyncio
import logging
import sqlite3
from collections import Counter
from types import SimpleNamespace

import pytest

from cli.health import HealthReporter
from cli.logs import RedactingFormatter
from engine.cards import PACK


def logged(message, error=None):
    details = error and (type(error), error, error.__traceback__)
    record = logging.LogRecord("test", logging.ERROR, "", 0, message, (), details)
    return RedactingFormatter("the.token").format(record)


def test_tokens_and_cards_are_blanked():
    line = logged(f"Bot the.token at /webhooks/42/aW50-x_y/messages with {PACK[:2]} and 10♥")
    assert line.endswith(
        "Bot [token] at /webhooks/42/[token]/messages with ([card], [card]) and [card]"
    )


@pytest.mark.parametrize("secret", ["JK", "7H+7S", "JK+JK", "10H+10S+10D"])
def test_a_joker_or_a_whole_set_is_blanked_as_one_card(secret):
    line = logged(f"c8:lay:5:{secret} and c8a_{secret} by JKR")
    assert line.endswith("c8:lay:5:[card] and c8a_[card] by JKR")


def test_a_traceback_says_where_and_what_but_quotes_no_values():
    hand = [11, 22, 33]
    try:
        try:
            raise KeyError(hand)
        except KeyError as error:
            raise sqlite3.OperationalError("disk is full") from error
    except sqlite3.Error as error:
        text = logged("Table 5 failed", error)
    assert "raise KeyError(hand)" in text and "OperationalError: disk is full" in text
    assert str(hand) not in text


async def test_the_health_line_covers_the_time_since_the_last(caplog, monkeypatch):
    monkeypatch.setattr("cli.health.INTERVAL_SECONDS", 0)
    times = [Counter({400: 1, 5: 60, 90: 39})]
    answers = SimpleNamespace(take_times=lambda: times.pop() if times else Counter())
    health = HealthReporter(SimpleNamespace(open_table_count=7, in_flight=answers))
    for level in (logging.WARNING, logging.ERROR, logging.CRITICAL):
        health.handle(logging.makeLogRecord({"levelno": level}))
    with caplog.at_level(logging.INFO):
        reporting = asyncio.create_task(health.report_periodically())
        for _ in range(5):
            await asyncio.sleep(0)
        reporting.cancel()
    assert caplog.messages[:2] == [
        "tables=7 answers=100 median_ms=5 p99_ms=90 slowest_ms=400 warnings=1 errors=2",
        "tables=7 answers=0 warnings=0 errors=0",
    ]


def test_a_card_is_blanked_under_its_emojis_name_too():
    assert "hearts" not in logged("<:seven_of_hearts:1>")
