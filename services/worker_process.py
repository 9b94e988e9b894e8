"""The worker's own process: it reads pickled jobs from stdin and writes their results to stdout.

It is apart from `services.worker` so that it imports only what its jobs need.
"""

import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue

HEADER_BYTES = 4
# Ctrl-C and systemd signal every process at once, while the bot still has presses to finish.
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def with_header(message: bytes) -> bytes:
    """Each message on the pipes follows its length."""
    return len(message).to_bytes(HEADER_BYTES) + message


def main(modules: list[str]) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    if sys.platform == "linux":
        # Otherwise each job wakes this process on the bot's own core, and pushes the bot off it.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    jobs = SimpleQueue[bytes]()
    threading.Thread(target=_read_jobs, args=[jobs], daemon=True).start()
    with os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(2, 1)  # so that a stray print is not read as a reply
        for module in modules:
            import_module(module)
        reply = pickle.dumps(os.getpid())  # tells the bot that we are ready
        while True:
            replies.write(with_header(reply))
            replies.flush()
            reply = _do(jobs.get())


def _read_jobs(jobs: SimpleQueue[bytes]) -> None:
    """Ends the process, even in the middle of a job, once the bot closes the pipe or dies."""
    try:
        with os.fdopen(0, "rb") as pipe:
            while header := pipe.read(HEADER_BYTES):
                jobs.put(pipe.read(int.from_bytes(header)))
    finally:
        os._exit(0)


def _do(job: bytes) -> bytes:
    """The pickled result, or nothing on an error, whose text could name a hidden card."""
    try:
        work, arguments = pickle.loads(job)
        return pickle.dumps(work(*arguments))
    except Exception:
        return b""


if __name__ == "__main__":
    main(sys.argv[1:])
