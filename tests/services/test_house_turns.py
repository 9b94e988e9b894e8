"""How hard the house thinks, by what else the worker has to do."""

import asyncio

import pytest

from engine.house import choose
from engine.table.config import TableConfig
from engine.table.state import TableState
from engine.table.table import DailyDeal, Seat, Table
from services.house_turns import LEAST_EFFORT, play_turn
from services.worker import Worker
from tests.engine.support import position


@pytest.fixture
def asked(monkeypatch):
    """The seed and the effort of each choice."""
    choices = []

    def noted(level, view, seed, effort):
        choices.append((seed, effort))
        return choose(level, view, seed, 0.01)

    monkeypatch.setattr("services.house_turns.choose", noted)
    return choices


@pytest.fixture
def worker():
    worker = Worker()
    worker.process_id = 1  # seems to run, though threads do the jobs
    return worker


def at_a_choice(**changes):
    game = position("9H", ["9C QH KH", "KD QD"], preset="mau_mau")
    seats = (Seat(None, level="expert"),) * 2
    return TableState(Table(1, 2, TableConfig("mau_mau", game.rules), seats, **changes), game)


async def test_the_longer_the_line_the_less_it_thinks_until_the_line_is_gone(worker, asked):
    await asyncio.gather(*(play_turn(at_a_choice(), worker) for _ in range(12)))
    efforts = sorted((effort for _, effort in asked), reverse=True)
    assert efforts[:3] == [1, 1 / 2, 1 / 3]
    assert efforts[-1] == LEAST_EFFORT
    await play_turn(at_a_choice(), worker)
    assert asked[-1] == (None, 1)


async def test_a_job_that_fails_or_is_cancelled_leaves_the_line(worker):
    with pytest.raises(ZeroDivisionError):
        await worker.run(divmod, 1, 0)
    job = asyncio.create_task(worker.run(str, 8))
    await asyncio.sleep(0)
    assert worker.jobs == 1
    job.cancel()
    await asyncio.wait([job])
    assert worker.jobs == 0


async def test_without_its_own_process_it_thinks_least(asked):
    await play_turn(at_a_choice(), Worker())
    assert asked == [(None, LEAST_EFFORT)]


async def test_in_the_daily_it_thinks_alike_whatever_the_load(asked):
    worker = Worker()
    await asyncio.gather(*(play_turn(at_a_choice(daily=DailyDeal(1, 1)), worker) for _ in range(5)))
    assert asked == [(0, 1)] * 5
