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
from collections.abc import Callable
from contextlib import suppress
from subprocess import DEVNULL, PIPE
from typing import TypeVar, TypeVarTuple, cast

from tables import worker_process
from tables.worker_process import FAILED, LENGTH_BYTES

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

PATIENCE_SECONDS = 1.5  # for one job, which leaves time to do it again and answer a press
RESTART_SECONDS = 60.0


class Worker:
    """Whenever its process is not running, or fails at a job, a thread does the job."""

    def __init__(self) -> None:
        self._keeper: asyncio.Task[None] | None = None
        self._jobs: asyncio.StreamWriter | None = None
        self._awaited: asyncio.Queue[asyncio.Future[bytes]] = asyncio.Queue()

    @property
    def running(self) -> bool:
        return self._jobs is not None

    def start(self, *modules: str) -> None:
        """Start the process, which takes no job until it has imported `modules`."""
        self._keeper = asyncio.create_task(self._keep_running(modules))

    async def close(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Jobs wait in one line, so `work` must be quick. It may run twice, so it must be pure."""
        if self._jobs:
            self._jobs.write(pickle.dumps((work, arguments)))
            awaited = asyncio.get_running_loop().create_future()
            self._awaited.put_nowait(awaited)
            if (reply := await awaited) != FAILED:
                return cast(T, pickle.loads(reply))
        return await asyncio.to_thread(work, *arguments)

    async def _keep_running(self, modules: tuple[str, ...]) -> None:
        while True:
            try:
                await self._run_process(modules)
            except TimeoutError:
                cause = "stopped answering"
            except EOFError:
                cause = "ended"
            except OSError as error:
                cause = f"could not run ({error.strerror})"
            log.warning("The worker process %s; threads do its work until it is back", cause)
            await asyncio.sleep(RESTART_SECONDS)

    async def _run_process(self, modules: tuple[str, ...]) -> None:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", worker_process.__name__, *modules),
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,  # a traceback there could name a card
        )
        assert process.stdout is not None
        awaited: asyncio.Future[bytes] | None = None
        try:
            await _next_reply(process.stdout)
            self._jobs = process.stdin
            log.info("The worker process is running, with id %d", process.pid)
            while True:
                awaited = await self._awaited.get()
                async with asyncio.timeout(PATIENCE_SECONDS):
                    _settle(awaited, await _next_reply(process.stdout))
        finally:
            self._jobs = None
            _settle(awaited, FAILED)
            while not self._awaited.empty():
                _settle(self._awaited.get_nowait(), FAILED)
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()


async def _next_reply(replies: asyncio.StreamReader) -> bytes:
    return await replies.readexactly(int.from_bytes(await replies.readexactly(LENGTH_BYTES)))


def _settle(awaited: asyncio.Future[bytes] | None, reply: bytes) -> None:
    if awaited and not awaited.done():
        awaited.set_result(reply)
