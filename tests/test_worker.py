"""The worker, with a real second process."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import time
from multiprocessing.connection import Connection
from unittest.mock import Mock

import pytest

from cogs.screens.art.table import table_png
from cogs.screens.picture import scene_of
from engine.game import new_game
from engine.house import LEVELS, choose
from engine.rules import PRESETS
from services.worker import HANG_SECONDS, Worker
from tests.cogs.test_screens import seated
from tests.wire import until

needs_signals = pytest.mark.skipif(os.name != "posix", reason="needs Unix signals")


@pytest.fixture
async def worker(monkeypatch):
    monkeypatch.setattr("services.worker.HANG_SECONDS", 1000)  # however slow this machine is
    monkeypatch.setattr("services.worker.CHECK_SECONDS", 0.1)
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    worker = Worker()
    worker.start()
    await until(lambda: worker.process_id)
    yield worker
    await worker.close()


@pytest.fixture
def no_threads(monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(asyncio, "to_thread")
        yield


def fail_in_any_process_but(process_id):
    assert os.getpid() == process_id
    return "done here"


def end_any_process_but(process_id):
    if os.getpid() != process_id:
        os._exit(1)
    return "done here"


def end_mid_reply_any_process_but(process_id):
    def send_half(connection, data):
        os.write(connection.fileno(), len(data).to_bytes(4) + data[: len(data) // 2])
        os._exit(1)

    if os.getpid() != process_id:
        Connection.send_bytes = send_half
    return "done here"


def hang_any_process_but(process_id):
    if os.getpid() != process_id:
        time.sleep(600)
    return "done here"


def work_for(seconds):
    time.sleep(seconds)
    return os.getpid()


async def test_until_the_process_is_ready_a_thread_does_the_job():
    worker = Worker()
    worker.start()
    assert await worker.run(os.getpid) == os.getpid()
    await until(lambda: worker.process_id)
    assert await worker.run(os.getpid) != os.getpid()
    await worker.close()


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
    with pytest.raises(ZeroDivisionError) as caught:
        await worker.run(divmod, 1, 0)
    assert caught.value.__cause__ is caught.value.__context__ is None  # no text of a traceback
    assert await worker.run(os.getpid) == there


async def test_a_job_that_fails_only_there_is_done_here_and_logged_once(worker, caplog):
    for _ in range(2):
        assert await worker.run(fail_in_any_process_but, os.getpid()) == "done here"
    assert caplog.text.count("failed at fail_in_any_process_but") == 1


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (end_any_process_but, "ended"),
        pytest.param(end_mid_reply_any_process_but, "ended", marks=needs_signals),
        (hang_any_process_but, "stopped answering"),
    ],
)
async def test_a_lost_process_loses_no_job_and_is_replaced(
    worker, monkeypatch, caplog, mishap, cause
):
    first, here = await worker.run(os.getpid), os.getpid()
    await worker.run(mishap, first)  # so that it has imported this module
    monkeypatch.setattr("services.worker.RESTART_SECONDS", 0)
    with monkeypatch.context() as hurried:
        hurried.setattr("services.worker.HANG_SECONDS", 1000 if cause == "ended" else 0.1)
        jobs = [asyncio.create_task(worker.run(mishap, here)) for _ in range(8)]
        await asyncio.sleep(0)
        jobs.pop(5).cancel()
        assert await asyncio.wait_for(asyncio.gather(*jobs), 60) == ["done here"] * 7
        await until(lambda: f"The worker process {cause}" in caplog.text)
    await until(lambda: worker.process_id)
    assert await worker.run(os.getpid) not in (first, here)
    assert "ERROR" not in caplog.text


async def test_a_busy_process_does_its_whole_queue_and_is_not_replaced(worker, monkeypatch, caplog):
    there = await worker.run(work_for, 0)  # so that it has imported this module
    monkeypatch.setattr("services.worker.HANG_SECONDS", HANG_SECONDS)
    assert HANG_SECONDS < 200 * 0.04
    done_by = await asyncio.gather(*(worker.run(work_for, 0.04) for _ in range(200)))
    assert set(done_by) == {there} == {worker.process_id}
    assert "stopped answering" not in caplog.text


async def test_a_process_that_hangs_is_replaced_though_jobs_keep_coming(worker, monkeypatch):
    first, here = await worker.run(work_for, 0), os.getpid()
    monkeypatch.setattr("services.worker.HANG_SECONDS", 0.5)
    jobs = [asyncio.create_task(worker.run(hang_any_process_but, here))]
    async with asyncio.timeout(60):
        while worker.process_id == first:
            jobs.append(asyncio.create_task(worker.run(work_for, 0)))
            await asyncio.sleep(0.05)
        assert set(await asyncio.gather(*jobs)) == {"done here", here}


async def test_where_no_process_can_start_the_log_says_so_and_threads_do_the_work(
    monkeypatch, caplog
):
    monkeypatch.setattr("services.worker.ProcessPoolExecutor", Mock(side_effect=OSError("no room")))
    worker = Worker()
    worker.start()
    await until(lambda: "could not run" in caplog.text)
    assert await worker.run(str, 8) == "8"
    await worker.close()


@needs_signals
async def test_signals_meant_for_the_bot_leave_the_process_working_even_as_it_starts():
    worker = Worker()
    worker.start()
    await until(multiprocessing.active_children)
    [process] = multiprocessing.active_children()
    for _ in ("starting", "running"):
        os.kill(process.pid, signal.SIGINT)
        os.kill(process.pid, signal.SIGTERM)
        await until(lambda: worker.process_id)
        assert await worker.run(os.getpid) == process.pid
    await worker.close()


async def test_the_process_is_not_given_the_token(worker):
    assert await worker.run(os.getenv, "DISCORD_TOKEN") is None
    assert os.environ["DISCORD_TOKEN"] == "secret"


async def test_what_the_process_complains_of_is_not_shown(capfd):
    worker = Worker()
    worker.start()
    await until(lambda: worker.process_id)
    await worker.run(os.write, 2, b"8H")
    await worker.close()
    assert "8H" not in capfd.readouterr().err


@needs_signals
async def test_closing_ends_the_process_quietly(worker, caplog):
    there = await worker.run(os.getpid)
    await worker.close()
    with pytest.raises(ProcessLookupError):
        os.kill(there, 0)
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's scheduler")
async def test_the_process_does_not_push_the_bot_off_its_core(worker):
    assert await worker.run(os.sched_getscheduler, 0) == os.SCHED_BATCH
