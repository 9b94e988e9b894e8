"""The worker, with a real second process."""

import asyncio
import logging
import os
import signal
import sys
import time

import pytest

from cogs.screens.art.table import table_png
from cogs.screens.picture import scene_of
from engine.game import new_game
from engine.house import LEVELS, choose
from engine.rules import PRESETS
from tables.worker import CHECK_SECONDS, CHECKS_TO_HANG, Worker
from tests.cogs.test_screens import seated
from tests.wire import until

needs_signals = pytest.mark.skipif(os.name != "posix", reason="needs Unix signals")


@pytest.fixture
async def worker(monkeypatch):
    monkeypatch.setattr("tables.worker.CHECKS_TO_HANG", 1000)  # however slow this machine is
    worker = Worker()
    worker.start()
    await until(lambda: worker.process_id)
    yield worker
    await worker.close()


@pytest.fixture
def no_threads(monkeypatch):
    monkeypatch.delattr(asyncio, "to_thread")


def fail_in_any_process_but(process_id):
    assert os.getpid() == process_id
    return "done here"


def end_any_process_but(process_id):
    if os.getpid() != process_id:
        os._exit(1)
    return "done here"


def hang_any_process_but(process_id):
    if os.getpid() != process_id:
        time.sleep(600)
    return "done here"


async def test_until_the_process_is_ready_a_thread_does_the_job():
    worker = Worker()
    worker.start()
    assert await worker.run(os.getpid) == os.getpid()
    await until(lambda: worker.process_id)
    assert await worker.run(os.getpid) != os.getpid()
    await worker.close()


async def test_jobs_sent_together_each_get_their_own_result(worker):
    sizes = [3, 300_000, 0, 70_000, 5]  # some are more than a pipe holds
    results = await asyncio.gather(*(worker.run(bytes.upper, b"a" * size) for size in sizes))
    assert results == [b"A" * size for size in sizes]


@pytest.mark.parametrize("level", LEVELS)
async def test_the_house_moves_there_as_it_does_here(worker, no_threads, level):
    game = new_game(PRESETS["action"].rules, 3, bytes(32))
    while game.step < 40 and not game.outcome:
        view = game.view(game.turn)
        move = await worker.run(choose, level, view, game.step)
        assert move == choose(level, view, game.step)
        game = game.apply(game.turn, move)


async def test_a_picture_is_drawn_there_as_it_is_here(worker, no_threads):
    scene = scene_of(seated(new_game(PRESETS["standard"].rules, 4, bytes(32))).view(None))
    assert await worker.run(table_png, scene) == table_png(scene)


async def test_a_job_that_fails_raises_its_own_error_and_the_process_goes_on(worker):
    there = await worker.run(os.getpid)
    with pytest.raises(ZeroDivisionError):
        await worker.run(divmod, 1, 0)
    assert await worker.run(os.getpid) == there


async def test_a_job_that_fails_only_there_is_done_here_and_logged_once(worker, caplog):
    for _ in range(2):
        assert await worker.run(fail_in_any_process_but, os.getpid()) == "done here"
    assert caplog.text.count("failed at fail_in_any_process_but") == 1


async def test_a_stall_of_the_bot_is_not_blamed_on_the_process(worker, no_threads, monkeypatch):
    monkeypatch.setattr("tables.worker.CHECKS_TO_HANG", CHECKS_TO_HANG)
    job = asyncio.create_task(worker.run(os.getpid))
    await asyncio.sleep(0)
    time.sleep(CHECKS_TO_HANG * CHECK_SECONDS + 0.1)  # noqa: ASYNC251
    assert await job == await worker.run(os.getpid) == worker.process_id


async def test_a_caller_that_is_cancelled_leaves_the_next_its_own_result(worker):
    cancelled = asyncio.create_task(worker.run(str, "first"))
    await asyncio.sleep(0)
    cancelled.cancel()
    assert await worker.run(str, "second") == "second"


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [(end_any_process_but, "ended"), (hang_any_process_but, "stopped answering")],
)
async def test_a_lost_process_loses_no_job_and_is_replaced(
    worker, monkeypatch, caplog, mishap, cause
):
    first, here = await worker.run(os.getpid), os.getpid()
    await worker.run(mishap, first)  # so that it has imported this module
    monkeypatch.setattr("tables.worker.RESTART_SECONDS", 0)
    with monkeypatch.context() as hurried:
        hurried.setattr("tables.worker.CHECKS_TO_HANG", 1000 if cause == "ended" else 2)
        jobs = worker.run(mishap, here), worker.run(os.getpid)
        assert await asyncio.gather(*jobs) == ["done here", here]
    await until(lambda: worker.process_id)
    assert await worker.run(os.getpid) not in (first, here)
    assert f"The worker process {cause}" in caplog.text


async def test_where_no_process_can_start_the_log_says_so_and_threads_do_the_work(
    monkeypatch, caplog, tmp_path
):
    monkeypatch.setattr("sys.executable", str(tmp_path / "missing"))
    worker = Worker()
    worker.start()
    await until(lambda: "could not run" in caplog.text)
    assert await worker.run(str, 8) == "8"
    await worker.close()


@needs_signals
async def test_signals_meant_for_the_bot_leave_the_process_working(worker):
    there = await worker.run(os.getpid)
    for stop in (signal.SIGINT, signal.SIGTERM):
        os.kill(there, stop)
        assert await worker.run(os.getpid) == there


@needs_signals
async def test_closing_ends_the_process_quietly(worker, caplog):
    there = await worker.run(os.getpid)
    await worker.close()
    with pytest.raises(ProcessLookupError):
        os.kill(there, 0)
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


async def test_a_waiting_process_ends_by_itself_once_its_pipe_closes(worker, caplog):
    worker._stdin.close()  # as the system does for a bot that was killed
    await until(lambda: "The worker process ended" in caplog.text)


async def test_jobs_posted_as_the_pipe_closes_are_done_here(worker):
    here = os.getpid()
    jobs = [asyncio.create_task(worker.run(os.getpid)) for _ in range(3)]
    await asyncio.sleep(0)
    worker._stdin.close()
    assert await asyncio.gather(*jobs) == [here] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's scheduler")
async def test_the_process_does_not_push_the_bot_off_its_core(worker):
    assert await worker.run(os.sched_getscheduler, 0) == os.SCHED_BATCH
