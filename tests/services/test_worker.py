"""The worker, with a real second process."""

import asyncio
import logging
import os
import pickle
import signal
import subprocess
import sys
import time
from unittest.mock import Mock

import pytest

from cogs.common.art.table import table_png
from cogs.play.screens.picture import scene_of
from engine.coach.hint import hint
from engine.game import new_game
from engine.house import LEVELS, choose
from engine.rules import PRESETS
from services.worker import HANG_SECONDS, Worker
from services.worker_process import with_header
from tests.cogs.screens import seated
from tests.wire import until

needs_signals = pytest.mark.skipif(os.name != "posix", reason="needs Unix signals")


@pytest.fixture
async def worker(monkeypatch):
    monkeypatch.setattr("services.worker.HANG_SECONDS", 1000)  # however slow this machine is
    monkeypatch.setattr("services.worker.EXIT_SECONDS", 0.1)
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
    def first_half(reply):
        program._do = lambda job: os._exit(1)
        return whole(reply)[: -len(reply) // 2]

    if os.getpid() != process_id:
        program = sys.modules["__main__"]
        whole, program.with_header = program.with_header, first_half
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


async def test_a_job_that_cannot_be_pickled_is_done_here(worker):
    assert await worker.run(lambda: os.getpid()) == os.getpid()
    assert await worker.run(os.getpid) == worker.process_id


async def test_a_job_that_prints_spoils_no_reply(worker, no_threads):
    assert await worker.run(os.write, 1, b"noise") == 5


async def test_a_job_and_a_result_may_be_larger_than_a_pipe_holds(worker, no_threads):
    assert await worker.run(bytes.upper, b"a" * 10**6) == b"A" * 10**6


@pytest.mark.slow
async def test_a_job_that_fails_only_there_is_done_here_and_logged_once(worker, caplog):
    for _ in range(2):
        assert await worker.run(fail_in_any_process_but, os.getpid()) == "done here"
    assert caplog.text.count("failed at fail_in_any_process_but") == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (end_any_process_but, "ended"),
        (end_mid_reply_any_process_but, "ended"),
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


@pytest.mark.slow
async def test_a_busy_process_does_its_whole_queue_and_is_not_replaced(worker, monkeypatch, caplog):
    there = await worker.run(work_for, 0)  # so that it has imported this module
    monkeypatch.setattr("services.worker.HANG_SECONDS", HANG_SECONDS)
    assert HANG_SECONDS < 200 * 0.04
    done_by = await asyncio.gather(*(worker.run(work_for, 0.04) for _ in range(200)))
    assert set(done_by) == {there} == {worker.process_id}
    assert "stopped answering" not in caplog.text


@pytest.mark.slow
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
    monkeypatch.setattr("asyncio.create_subprocess_exec", Mock(side_effect=OSError("no room")))
    worker = Worker()
    worker.start()
    await until(lambda: "could not run" in caplog.text)
    assert await worker.run(str, 8) == "8"
    await worker.close()


@needs_signals
async def test_signals_meant_for_the_bot_leave_the_process_working_even_as_it_starts(
    monkeypatch,
):
    started, spawn = asyncio.Future(), asyncio.create_subprocess_exec

    async def watched(*arguments, **options):
        started.set_result(await spawn(*arguments, **options))
        return started.result()

    monkeypatch.setattr(asyncio, "create_subprocess_exec", watched)
    worker = Worker()
    worker.start()
    process = await started
    for _ in ("starting", "running"):
        os.kill(process.pid, signal.SIGINT)
        os.kill(process.pid, signal.SIGTERM)
        await until(lambda: worker.process_id)
        assert await worker.run(os.getpid) == process.pid
    await worker.close()
    assert not signal.pthread_sigmask(signal.SIG_BLOCK, [])  # the bot still hears them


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


async def test_the_process_ends_by_itself_in_mid_job_once_the_bot_is_gone():
    job = with_header(pickle.dumps((time.sleep, [600])))
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "services.worker_process", stdin=subprocess.PIPE
    )
    process.stdin.write(job)
    process.stdin.close()
    assert await asyncio.wait_for(process.wait(), 60) == 0


async def test_the_process_does_its_work_without_discord_py(worker, no_threads):
    game = new_game(PRESETS["action"].rules, 3, bytes(32))
    await worker.run(hint, game.view(game.turn))
    await worker.run(table_png, scene_of(seated(game).view(None)))
    loaded = await worker.run(eval, "set(__import__('sys').modules)")
    assert "PIL" in loaded and not loaded & {"discord", "babel", "asyncio"}


@pytest.mark.slow
def test_the_bot_loads_no_numpy_until_it_is_needed():
    code = """
import importlib, pkgutil, sys, bot, cli.run, cogs
for module in pkgutil.walk_packages(cogs.__path__, "cogs."):
    importlib.import_module(module.name)
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's scheduler")
async def test_the_process_does_not_push_the_bot_off_its_core(worker):
    assert await worker.run(os.sched_getscheduler, 0) == os.SCHED_BATCH
