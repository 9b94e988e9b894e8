import logging
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from bot import Settings, create_bot
from tests.club import Club, only_virtual_time, watch_for_dead_buttons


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


@pytest.fixture
def simcord_bot(settings, fixed_luck):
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
