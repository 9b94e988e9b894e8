import asyncio
import logging
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from bot import Settings, create_bot
from cogs.common.art.emoji import emoji_png
from storage.store import Store
from tests.club import Club, only_virtual_time, watch_for_dead_buttons
from tests.engine.support import position


@pytest.fixture
def settings(tmp_path):
    return Settings(_env_file=None, database_path=tmp_path / "test.db", house_pause_seconds=0)


@pytest.fixture
def fixed_luck(monkeypatch):
    """The same deals and the same house moves in every run."""
    seeds = count()
    monkeypatch.setattr("services.seeds.secrets", SimpleNamespace(token_bytes=Random(8).randbytes))
    monkeypatch.setattr(
        "engine.house.Random", lambda seed=None: Random(next(seeds) if seed is None else seed)
    )


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrating a new one for each test would take a tenth of the suite's time."""
    store = Store(tmp_path_factory.mktemp("template") / "empty.db")

    async def create():
        await store.open()
        await store.close()

    with ThreadPoolExecutor(1) as thread:  # which has no event loop of pytest's
        thread.submit(asyncio.run, create()).result()
    return store.database.path


emoji_png_once = cache(emoji_png)


@pytest.fixture
def simcord_bot(settings, fixed_luck, empty_database, monkeypatch):
    if not settings.database_path.exists():
        shutil.copy(empty_database, settings.database_path)
    monkeypatch.setattr("cogs.common.delivery.emojis.emoji_png", emoji_png_once)
    with only_virtual_time():
        yield create_bot(settings)


@pytest.fixture
def allowed():
    """What a test that causes them on purpose lets through."""
    return SimpleNamespace(errors=0, unanswered=0)


@pytest.fixture
async def club(simcord_env, settings, caplog, allowed):
    """Fails its test on an unanswered interaction, a logged error, a leak or a dead button."""
    simcord_env.settle_timeout = 120
    club = Club(simcord_env, settings)
    unhandled = watch_for_dead_buttons(club)
    yield club
    await club.stop()
    club.leaks.close()
    interactions = simcord_env.backend.interactions.values()
    unanswered = [one for one in interactions if not one.responded or one.loading]
    logged = [*caplog.get_records("setup"), *caplog.get_records("call"), *caplog.records]
    errors = [one for one in logged if one.levelno >= logging.ERROR]
    assert len(unanswered) == allowed.unanswered, unanswered
    assert len(errors) == allowed.errors, "\n".join(map(logging.Formatter().format, errors))
    assert not club.leaks.faults
    assert not unhandled


@pytest.fixture(params=["token", "channel"])
def way(request):
    """Each way of editing a public message, for `Club.only_way_to`."""
    return request.param


@pytest.fixture
def two_at_a_table(club):
    """Seats ann and bob at a set position, with ann to move."""

    async def deal(*args, pace="normal", **options):
        table = await club.game(club.ann, club.bob, pace=pace)
        await club.rig(position(*args, **options))
        return table

    return deal


@pytest.fixture
def beats(club):
    """Plays a one-move game, in which each loser is left holding one of `left`."""

    async def play(winner, *losers, left=("KC",), preset="standard", houses=0):
        table = await club.game(winner, *losers, houses=houses, rules=preset, target=10)
        await club.rig(position("7H", ["7S", *left], preset=preset, target=10))
        await club.move(winner)
        return table

    return play
