"""The far end of `Worker`'s pipes: it does each job in turn, until the bot is gone."""

import os
import pickle
import signal
import sys
from contextlib import suppress
from importlib import import_module

LENGTH_BYTES = 4  # before each reply
FAILED = b""


def main(modules: list[str]) -> None:
    # Ctrl-C and systemd signal every process at once, and the bot still has presses to finish.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    if sys.platform == "linux":
        # Or each job wakes this process on the bot's own core, and pushes the bot off it.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    for module in modules:
        import_module(module)
    _reply(b"ready")
    with suppress(EOFError):
        while True:
            work, arguments = pickle.load(sys.stdin.buffer)
            try:
                reply = pickle.dumps(work(*arguments))
            except Exception:
                reply = FAILED  # the bot does it again, and so gets the error with its traceback
            _reply(reply)


def _reply(content: bytes) -> None:
    sys.stdout.buffer.write(len(content).to_bytes(LENGTH_BYTES) + content)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1:])
