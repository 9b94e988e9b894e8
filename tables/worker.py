"""A second process for the work that most presses cause: the house's choices, and pictures.

On a thread, that work takes turns with the event loop for the interpreter's lock, and the handing
over costs more than the work. The standard process pools feed their workers from threads, so they
pay the same. These pipes are read and written by the loop itself.
"""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, TypeVarTuple, cast

from tables import worker_process
from tables.worker_process import FAILED, LENGTH_BYTES

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# A job that is first in line at this many checks has hung. They are counted and not timed, so that
# a stall of the bot itself is not blamed on the process.
CHECKS_TO_HANG = 3
CHECK_SECONDS = 0.5
RESTART_SECONDS = 60.0


class Worker:
    """Whenever its process is not running, or fails at a job, a thread does the job."""

    def __init__(self) -> None:
        self.process_id: int | None = None  # while it takes jobs
        self._keeper: asyncio.Task[None] | None = None
        self._stdin: asyncio.StreamWriter | None = None
        self._outbox: list[bytes] = []
        self._pending: deque[asyncio.Future[bytes | None]] = deque()  # None: the process is lost
        self._has_failed_alone = False

    def start(self, *modules: str) -> None:
        """Start the process, which takes no job until it has imported `modules`."""
        self._keeper = asyncio.create_task(self._keep_running(modules))

    async def close(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Jobs wait in one line, so `work` must be quick. It may run twice, so it must be pure."""
        reply = None
        if self._stdin and not self._stdin.is_closing():
            reply = await self._post(pickle.dumps((work, arguments)))
            if reply is not None and reply != FAILED:
                return cast(T, pickle.loads(reply))
        result = await asyncio.to_thread(work, *arguments)
        if reply == FAILED and not self._has_failed_alone:
            self._has_failed_alone = True
            log.warning("The worker process failed at %s, which a thread did", work.__name__)
        return result

    def _post(self, job: bytes) -> asyncio.Future[bytes | None]:
        """The jobs of one turn of the loop go together, as waking the process is the dear part."""
        loop = asyncio.get_running_loop()
        if not self._outbox:
            loop.call_soon(self._send)
        self._outbox.append(job)
        self._pending.append(loop.create_future())
        return self._pending[-1]

    def _send(self) -> None:
        jobs, self._outbox = self._outbox, []
        if self._stdin and not self._stdin.is_closing():
            self._stdin.writelines(jobs)

    async def _keep_running(self, modules: tuple[str, ...]) -> None:
        while True:
            try:
                cause = await self._run_process(modules)
            except OSError as error:
                cause = f"could not run ({error.strerror})"
            log.warning("The worker process %s; threads do its work until it is back", cause)
            await asyncio.sleep(RESTART_SECONDS)

    async def _run_process(self, modules: tuple[str, ...]) -> str:
        """Returns what became of it."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", worker_process.__name__, *modules),
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,  # a traceback there could name a card
        )
        assert process.stdin is not None
        reading = asyncio.create_task(self._read_replies(process))
        try:
            await self._watch(reading)
            return "ended" if reading.done() else "stopped answering"
        finally:
            if reading.cancel():
                with suppress(ProcessLookupError):
                    process.kill()
            await asyncio.wait([reading])
            process.stdin.close()
            await process.communicate()

    async def _watch(self, reading: asyncio.Task[None]) -> None:
        """Return when the process has ended or hung."""
        watched, checks = None, 0
        while checks < CHECKS_TO_HANG and not reading.done():
            await asyncio.wait([reading], timeout=CHECK_SECONDS)
            first = self._pending[0] if self._pending else None
            checks = checks + 1 if first and first is watched else 1
            watched = first

    async def _read_replies(self, process: Process) -> None:
        assert process.stdout is not None
        try:
            with suppress(EOFError):
                await _next_reply(process.stdout)
                self._stdin, self.process_id = process.stdin, process.pid
                log.info("The worker process is running, with id %d", process.pid)
                while True:
                    self._settle_first(await _next_reply(process.stdout))
        finally:
            self._stdin = self.process_id = None
            while self._pending:
                self._settle_first(None)

    def _settle_first(self, reply: bytes | None) -> None:
        if not (first := self._pending.popleft()).cancelled():
            first.set_result(reply)


async def _next_reply(stdout: asyncio.StreamReader) -> bytes:
    return await stdout.readexactly(int.from_bytes(await stdout.readexactly(LENGTH_BYTES)))
