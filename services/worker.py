"""A second process for the work that most presses cause: the house's choices, and pictures.

On a thread, that work takes turns with the event loop for the interpreter's lock.
"""

import asyncio
import logging
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack, suppress
from importlib import import_module
from multiprocessing.process import BaseProcess
from typing import TypeVar, TypeVarTuple

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

START_SECONDS = 60.0
CHECK_SECONDS = 1.0
HANG_SECONDS = 5.0  # on one job, however many wait behind it
RESTART_SECONDS = 60.0
# Ctrl-C and systemd signal every process at once, and the bot still has presses to finish.
STOPS = (signal.SIGINT, signal.SIGTERM)


class Worker:
    """Whenever its process is not running, or fails at a job, a thread does the job."""

    def __init__(self) -> None:
        self.process_id: int | None = None  # while it takes jobs
        self.jobs = 0  # waiting or being done
        self._pool: ProcessPoolExecutor | None = None
        self._keeper: asyncio.Task[None] | None = None
        self._has_warned = False
        self._finished_at = -math.inf  # when the process last finished a job

    def start(self, *modules: str) -> None:
        """Start the process, which takes no job until it has imported `modules`."""
        self._keeper = asyncio.create_task(self._keep_running(modules))

    async def close(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Jobs wait in one line, so `work` must be quick. It may run twice, so it must be pure."""
        self.jobs += 1
        try:
            return await self._run(work, *arguments)
        finally:
            self.jobs -= 1

    async def _run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        failed = False
        if self._pool:
            try:
                return await self._result(self._pool.submit(work, *arguments), HANG_SECONDS)
            except Exception as error:  # never passed on: its traceback is text that may name cards
                failed = not isinstance(error, BrokenExecutor | TimeoutError)
        result = await asyncio.to_thread(work, *arguments)
        if failed and not self._has_warned:
            self._has_warned = True
            log.warning("The worker process failed at %s, which a thread did", work.__name__)
        return result

    async def _keep_running(self, modules: tuple[str, ...]) -> None:
        while True:
            try:
                await self._serve(modules)
            except TimeoutError:
                cause = "stopped answering"
            except BrokenExecutor:
                cause = "ended"
            except (OSError, NotImplementedError) as error:  # the latter: no semaphores here
                cause = f"could not run ({error})"
            log.warning("The worker process %s; threads do its work until it is back", cause)
            await asyncio.sleep(RESTART_SECONDS)

    async def _serve(self, modules: tuple[str, ...]) -> None:
        others = multiprocessing.active_children()
        pool, ready = _spawn(modules)
        processes = [one for one in multiprocessing.active_children() if one not in others]
        try:
            self._pool, self.process_id = pool, await self._result(ready, START_SECONDS)
            log.info("The worker process is running, with id %d", self.process_id)
            while True:
                await asyncio.sleep(CHECK_SECONDS)
                await self._result(pool.submit(os.getpid), HANG_SECONDS)
        finally:
            self._pool = self.process_id = None
            # Killed only if it lingers.
            kill = threading.Timer(CHECK_SECONDS, _kill, [processes])
            kill.start()
            await asyncio.to_thread(pool.shutdown)
            kill.cancel()

    async def _result(self, job: Future[T], seconds: float) -> T:
        """Waits until the process has gone `seconds` without finishing this job or one before it.

        It never cancels the job, which in Python 3.11 can crash a pool that then breaks.
        """
        submitted_at = time.monotonic()
        job.add_done_callback(self._note_finished)
        awaited = asyncio.wrap_future(job)
        awaited.add_done_callback(asyncio.Future.exception)  # or an abandoned job's error is logged
        while not job.done():
            left = max(submitted_at, self._finished_at) + seconds - time.monotonic()
            if left <= 0:
                break
            await asyncio.wait([awaited], timeout=left)
        return job.result(timeout=0)

    def _note_finished(self, _job: object) -> None:
        self._finished_at = time.monotonic()


def _kill(processes: list[BaseProcess]) -> None:
    for process in processes:
        process.kill()


def _spawn(modules: tuple[str, ...]) -> tuple[ProcessPoolExecutor, Future[int]]:
    """A new process inherits the environment and the blocked signals."""
    with ExitStack() as undo:
        if token := os.environ.pop("DISCORD_TOKEN", None):
            undo.callback(os.environ.update, DISCORD_TOKEN=token)
        pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare, (modules,))
        if sys.platform != "win32":
            blocked = signal.pthread_sigmask(signal.SIG_BLOCK, STOPS)
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, blocked)
        ready = pool.submit(os.getpid)
        # While this end is open too, the pool waits for ever on a process that died mid-reply.
        pool._result_queue._writer.close()  # type: ignore[attr-defined]
        return pool, ready


def _prepare(modules: tuple[str, ...]) -> None:
    for stop in STOPS:
        signal.signal(stop, signal.SIG_IGN)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # a traceback there could name a card
    threading.Thread(target=_end_with_the_bot, daemon=True).start()
    if sys.platform == "linux":
        # Or each job wakes this process on the bot's own core, and pushes the bot off it.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    for module in modules:
        import_module(module)


def _end_with_the_bot() -> None:
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(0)
