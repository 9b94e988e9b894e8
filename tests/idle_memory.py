"""The memory of the real `crazy-eights run` and its children: `python -m tests.idle_memory`.

It adds up their resident sets (RSS), so pages that they share count twice. It needs Linux.
"""

import asyncio
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.crashes import Crowd
from tests.gateway import hosted_club
from tests.wire import until

IDLE_SECONDS = 10
IDLE_LIMIT_MB = 160
MOVES = 200


def megabytes(process_id):
    """Of the process, and then of each of its descendants."""
    folder = Path(f"/proc/{process_id}")
    yield int(re.search(r"VmRSS:\s*(\d+)", (folder / "status").read_text())[1]) * 1024 / 10**6
    for children in folder.glob("task/*/children"):
        for child in children.read_text().split():
            yield from megabytes(child)


def report(when, club):
    sizes = list(megabytes(club.process.pid))
    print(f"{when}: {sum(sizes):.0f} MB ({' + '.join(f'{size:.0f}' for size in sizes)})")
    return sum(sizes)


async def main():
    with TemporaryDirectory() as folder:
        async with hosted_club(Path(folder)) as club:
            await club.start()
            await until(lambda: "The worker process is running" in club.log)
            await asyncio.sleep(IDLE_SECONDS)
            idle = report("Idle", club)
            crowd = Crowd(club)
            async with crowd.playing():
                await crowd.more_moves(MOVES)
            report(f"After {MOVES} moves", club)
    if idle >= IDLE_LIMIT_MB:
        raise SystemExit(f"An idle bot should hold under {IDLE_LIMIT_MB} MB.")


if __name__ == "__main__":
    asyncio.run(main())
