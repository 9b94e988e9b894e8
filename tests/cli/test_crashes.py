"""The real process, killed, stopped and starved while people play."""

import asyncio
import os
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cogs.common.refusals import NOT_SAVED
from tests.club import moves, text
from tests.crashes import Audit, Crowd, kill_again_and_again
from tests.gateway import hosted_club
from tests.leaks import cards_named
from tests.loopback import TOKEN
from tests.wire import Mischief, until

pytestmark = pytest.mark.slow

needs_sigterm = pytest.mark.skipif(os.name != "posix", reason="needs SIGTERM")
# Prints a line if closing does block on an answer in flight, and gives the test time to react.
REPORT_WAITING = """
import asyncio, bot
close = bot.CrazyEights.close
async def close_and_report(self):
    finish = self.in_flight.finish
    async def finish_and_report(seconds):
        finishing = asyncio.create_task(finish(20 * seconds))
        await asyncio.sleep(0)
        if not finishing.done():
            print("Waiting for an answer", flush=True)
        await finishing
    self.in_flight.finish = finish_and_report
    await close(self)
bot.CrazyEights.close = close_and_report
"""


async def my_move(club):
    await until(lambda: club.hand(club.ann) and moves(club.hand(club.ann)))
    return moves(club.hand(club.ann))[0]


async def make_a_move(club):
    before = club.steps()
    while club.steps() == before:  # a wild takes two presses
        await my_move(club)
        await club.move(club.ann)


async def test_sigkill_loses_nothing_that_a_player_saw(tmp_path):
    figures = await kill_again_and_again(tmp_path, kills=3, seed=1)
    assert figures["moves"] and figures["results"] and figures["messages checked"]
    assert figures["tournaments"]


@needs_sigterm
async def test_sigterm_finishes_the_answer_in_flight_and_exits_0(tmp_path):
    async with hosted_club(tmp_path) as club:
        club.prelude += REPORT_WAITING
        await club.start()
        slow = Mischief("POST", "/interactions/*", stall=asyncio.Event())
        club.server.mischief.append(slow)
        challenge = asyncio.create_task(club.slash(club.ann, "challenge"))
        await until(lambda: not slow.times)
        club.process.terminate()
        await until(lambda: not club.server.connected)
        await until(lambda: "Waiting for an answer" in club.log)
        club.process.terminate()  # an impatient operator
        slow.stall.set()
        assert await club.ended() == 0
        await challenge
        assert club.hand(club.ann), "the hand follows the table, in a request of its own"
    assert not (tmp_path / "crazy-eights.db-wal").exists()
    assert "tables=1 answers=1 median_ms=" in club.log and "errors=0" in club.log


@needs_sigterm
async def test_the_log_names_the_database_and_holds_no_token_or_card(tmp_path):
    async with hosted_club(tmp_path) as club:
        for _ in range(2):
            await club.start()
            await club.slash(club.ann, "hand" if club.steps() else "challenge")
            await make_a_move(club)
            assert await club.stop() == 0
        held = cards_named(club.hand(club.ann))
    path = (tmp_path / "crazy-eights.db").resolve()
    assert club.log.index(f"{path} (new)") < club.log.index(f"{path} (existing)")
    assert TOKEN not in club.log and held
    assert not {str(card) for card in held} & set(club.log.replace(",", " ").split())


async def test_a_full_disk_or_a_locked_database_refuses_the_move_until_it_clears(tmp_path):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux to limit the size of another process's files")

    async def is_refused():
        await my_move(club)
        await club.slash(club.ann, "hand")
        before = club.steps()
        for _ in range(2):  # a wild takes two presses
            await club.move(club.ann)
            if text(club.messages()[-1]).strip() == NOT_SAVED():
                return club.messages()[-1].is_ephemeral and club.steps() == before
        return False

    async with hosted_club(tmp_path) as club:
        await club.start()
        await club.slash(club.ann, "challenge")
        await my_move(club)
        usual = resource.prlimit(club.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(club.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        assert await is_refused()
        resource.prlimit(club.process.pid, resource.RLIMIT_FSIZE, usual)
        await make_a_move(club)

        await my_move(club)
        with closing(sqlite3.connect(club.settings.database_path)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            assert await is_refused()
        await make_a_move(club)
        assert club.sql("PRAGMA integrity_check") == [("ok",)]
    assert "disk I/O error" in club.log and "locked" in club.log and "Traceback" not in club.log


async def test_a_second_process_on_the_database_is_refused_in_a_sentence(tmp_path):
    async with hosted_club(tmp_path) as club:
        await club.start()
        shutil.copy(club.settings.database_path, tmp_path / "copy.db")
        for arguments in ((), ("recount",), ("restore", "copy.db")):
            status, output = await club.command(*arguments)
            assert status == 1 and output.count("\n") == 1, output
            assert "another process is running on it" in output
        await club.slash(club.ann, "challenge")
        await make_a_move(club)


async def test_a_backup_taken_during_play_is_restored_after_a_crash_and_played_on(tmp_path):
    async with hosted_club(tmp_path) as club:
        crowd, path = Crowd(club), club.settings.database_path
        await club.start()
        async with crowd.playing():
            await crowd.more_moves(8)
            seen, accepted = crowd.shown.copy(), crowd.accepted.copy()
            status, output = await club.command("backup", "monday.db")
            assert status == 0, output
            await crowd.more_moves(8)
            await club.kill()
        crowd.shown, crowd.accepted = seen, accepted
        audit = Audit(crowd)
        await audit.check(tmp_path / "monday.db")

        status, output = await club.command("restore", "monday.db")
        assert status == 0 and club.steps() == len(audit.moves), output
        [replaced] = tmp_path.glob("crazy-eights.replaced-*.db")
        with closing(sqlite3.connect(replaced)) as old:
            assert old.execute("SELECT COUNT(*) FROM moves").fetchone()[0] > len(audit.moves)

        crowd.shown = []
        await club.start()
        async with crowd.playing():
            await crowd.more_moves(8)
            await club.kill()
        await audit.check(path)


def children_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
    return [int(child) for child in children.split()]


async def worker_of(club):
    def started():
        children = children_of(club.process)
        return [one for one in children if Path(f"/proc/{one}/fd/2").samefile(os.devnull)]

    await until(started)
    return started()[0]


def has_ended(process_id):
    try:
        return "zombie" in Path(f"/proc/{process_id}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return True


needs_proc = pytest.mark.skipif(
    not Path("/proc/thread-self/children").exists(), reason="needs Linux's list of children"
)


@needs_proc
async def test_a_killed_bot_leaves_no_worker_behind(tmp_path):
    async with hosted_club(tmp_path) as club:
        await club.start()
        await worker_of(club)
        children = children_of(club.process)
        await club.kill()
        await until(lambda: all(map(has_ended, children)))


@needs_proc
async def test_play_goes_on_when_the_worker_is_killed(tmp_path):
    async with hosted_club(tmp_path) as club:
        await club.start()
        crowd = Crowd(club)
        async with crowd.playing():
            await crowd.more_moves(20)
            os.kill(await worker_of(club), signal.SIGKILL)
            against_the_house = "SELECT COUNT(*) FROM moves WHERE mover = 'house'"
            [(before,)] = club.sql(against_the_house)
            await until(lambda: club.sql(against_the_house)[0][0] > before + 20)
        assert await club.stop() == 0
    assert "errors=0" in club.log
