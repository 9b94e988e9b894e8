import asyncio
from functools import partial
from types import SimpleNamespace

import pytest

from cogs.common.delivery.idle_queue import MOST_AT_ONCE, PATIENCE_SECONDS, IdleQueue
from services.background import Background

BUSY_TURNS = 20  # of the loop, which together use up the queue's patience


@pytest.fixture
async def line(monkeypatch):
    """A queue whose clock moves only when a test says that a turn of the loop took time."""
    background = Background()
    line = SimpleNamespace(queue=IdleQueue(background).queue, now=0, started=[])
    clock = SimpleNamespace(perf_counter=lambda: line.now)
    monkeypatch.setattr("cogs.common.delivery.idle_queue.time", clock)
    yield line
    await background.close(0)


def add_jobs(line, count, ending=None):
    async def job(number):
        line.started.append(number)
        if ending:
            await ending()

    for number in range(count):
        line.queue(partial(job, number), "A job")


async def turns(line, count, *, busy=False):
    for _ in range(count):
        line.now += busy * PATIENCE_SECONDS / BUSY_TURNS
        await asyncio.sleep(0)


async def test_nothing_starts_while_the_loop_is_busy_and_all_in_order_once_it_is_free(line):
    add_jobs(line, 3)
    await turns(line, BUSY_TURNS - 2, busy=True)
    assert line.started == []
    await turns(line, 6)
    assert line.started == [0, 1, 2]


async def test_a_loop_that_is_never_free_starts_one_job_each_time_that_patience_runs_out(line):
    add_jobs(line, 5)
    await turns(line, BUSY_TURNS // 2, busy=True)
    for count in (1, 2, 3):
        await turns(line, BUSY_TURNS, busy=True)
        assert len(line.started) == count


async def test_only_so_many_run_at_once_and_each_that_ends_lets_another_start(line):
    endings = asyncio.Semaphore(0)
    add_jobs(line, MOST_AT_ONCE + 5, endings.acquire)
    await turns(line, 2 * MOST_AT_ONCE)
    assert len(line.started) == MOST_AT_ONCE
    endings.release()
    await turns(line, 10)
    assert len(line.started) == MOST_AT_ONCE + 1


async def test_jobs_that_fail_are_logged_and_give_their_places_back(line, caplog):
    async def fail():
        raise ValueError

    add_jobs(line, MOST_AT_ONCE + 5, fail)
    await turns(line, 2 * MOST_AT_ONCE)
    assert len(line.started) == caplog.messages.count("A job failed") == MOST_AT_ONCE + 5


async def test_jobs_that_hang_give_their_places_back_in_the_end(line, monkeypatch):
    monkeypatch.setattr("cogs.common.delivery.idle_queue.STALL_SECONDS", 0)
    add_jobs(line, MOST_AT_ONCE + 5, asyncio.Event().wait)
    await turns(line, 4 * MOST_AT_ONCE)
    assert len(line.started) == MOST_AT_ONCE + 5
