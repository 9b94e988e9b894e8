"""Runs the heavy work that most presses cause, the bot's moves and pictures, in a second process.

On a thread, that work would take turns with the event loop for the interpreter's lock.
"""

import asyncio
import logging
import os
import pickle
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TypeVar, TypeVarTuple, cast

from services import worker_process
from services.worker_process import HEADER_BYTES, STOP_SIGNALS, with_header

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

START_SECONDS = 60.0
HANG_SECONDS = 5.0  # on one job, however many wait behind it
EXIT_SECONDS = 1.0
RESTART_SECONDS = 60.0


class Worker:
    """Whenever its process is not running, or fails at a job, a thread does the job."""

    def __init__(self) -> None:
        self.process_id: int | None = None  # while it takes jobs
        self.jobs = 0  # waiting or being done
        self._task: asyncio.Task[None] | None = None
        self._pipe: asyncio.StreamWriter | None = None
        self._replies: deque[asyncio.Future[bytes | None]] = deque()  # awaited, oldest first
        self._timeout: asyncio.Timeout  # for the oldest of them, while the process runs
        self._has_warned = False

    def start(self, *modules: str) -> None:
        """Start the process, which takes no job until it has imported `modules`."""
        self._task = asyncio.create_task(self._keep_running(modules))

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Jobs share one queue, so `work` must be quick. It may run twice, so it must be pure."""
        self.jobs += 1
        try:
            reply = await self._send((work, arguments))
            if reply:
                with suppress(Exception):
                    return cast(T, pickle.loads(reply))
            result = await asyncio.to_thread(work, *arguments)
        finally:
            self.jobs -= 1
        if reply is not None and not self._has_warned:
            self._has_warned = True
            log.warning("The worker process failed at %s, which a thread did", work.__name__)
        return result

    async def _send(self, job: object) -> bytes | None:
        """The pickled result. It is empty if the job failed, and None if the process is down."""
        if not self._pipe or self._pipe.is_closing():
            return None
        try:
            self._pipe.write(with_header(pickle.dumps(job)))
        except Exception:  # pickle raises errors of many kinds
            return b""
        reply = asyncio.Future[bytes | None]()
        self._replies.append(reply)
        if len(self._replies) == 1:
            self._reset_timeout()
        return await reply

    async def _keep_running(self, modules: tuple[str, ...]) -> None:
        while True:
            try:
                await self._serve(await _spawn(modules))
            except TimeoutError:
                cause = "stopped answering"
            except EOFError:
                cause = "ended"
            except (OSError, NotImplementedError) as error:  # the latter: a loop without pipes
                cause = f"could not run ({error})"
            log.warning("The worker process %s; threads do its work until it is back", cause)
            await asyncio.sleep(RESTART_SECONDS)

    async def _serve(self, process: Process) -> None:
        """Hand out the process's replies until it ends or hangs."""
        try:
            async with asyncio.timeout(START_SECONDS) as self._timeout:
                # Not `process.pid`, which on Windows can be that of a launcher.
                self.process_id, self._pipe = pickle.loads(await _read(process)), process.stdin
                log.info("The worker process is running, with id %d", self.process_id)
                while True:
                    self._reset_timeout()
                    self._answer_oldest(await _read(process))
        finally:
            self.process_id = self._pipe = None
            while self._replies:
                self._answer_oldest(None)
            await _stop(process)

    def _answer_oldest(self, reply: bytes | None) -> None:
        if not (awaited := self._replies.popleft()).cancelled():
            awaited.set_result(reply)

    def _reset_timeout(self) -> None:
        now = asyncio.get_running_loop().time()
        self._timeout.reschedule(now + HANG_SECONDS if self._replies else None)


async def _spawn(modules: tuple[str, ...]) -> Process:
    settings = {key: value for key, value in os.environ.items() if key.upper() != "DISCORD_TOKEN"}
    with ExitStack() as undo:
        if sys.platform != "win32":
            # The process inherits the block, which protects it until it can ignore these itself.
            signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
            undo.callback(signal.pthread_sigmask, signal.SIG_UNBLOCK, STOP_SIGNALS)
        return await asyncio.create_subprocess_exec(
            # With -P and this PYTHONPATH, it finds modules just where the bot does.
            *(sys.executable, "-P", "-m", worker_process.__name__, *modules),
            env=settings | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,  # a traceback could name a hidden card
        )


async def _read(process: Process) -> bytes:
    assert process.stdout
    header = await process.stdout.readexactly(HEADER_BYTES)
    return await process.stdout.readexactly(int.from_bytes(header))


async def _stop(process: Process) -> None:
    """The process ends by itself when its input closes. It is killed if it lingers."""
    assert process.stdin
    process.stdin.close()
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(EXIT_SECONDS):
                await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()
