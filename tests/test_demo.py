import asyncio
import re
import sqlite3
import sys
from contextlib import asynccontextmanager, closing

import pytest
from playwright.async_api import expect

from tests.browser import CHROMIUM, open_demo
from tests.wire import until

pytestmark = pytest.mark.skipif(
    CHROMIUM is None, reason="no Chromium or Chrome on PATH; set CHROMIUM to a browser's path"
)

MOVE = re.compile(r"[♠♥♦♣]|Draw|Pass|Spades|Hearts|Diamonds|Clubs")
FOX = 1456074443980800007
FOX_IS_AWAITED = """SELECT 1 FROM tables JOIN seats ON table_id = id
    JOIN players ON key = player_key WHERE name = 'Fox' AND phase = 'playing'"""


@asynccontextmanager
async def running_demo(folder, prelude="pass"):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", f"{prelude}; from cli.main import app; app()", "demo"),
        cwd=folder,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        first_line = await asyncio.wait_for(process.stdout.readline(), 60)
        yield re.search(r"http://127\.0\.0\.1:\S+", first_line.decode())[0]
    finally:
        process.terminate()
        output, _ = await process.communicate()
    assert b"ERROR" not in output and b"Traceback" not in output, output.decode()


async def test_a_hand_is_played_in_the_browser_across_a_restart(tmp_path, monkeypatch):
    monkeypatch.setenv("HOUSE_PAUSE_SECONDS", "0")

    def hands_played():
        with closing(sqlite3.connect(tmp_path / "crazy-eights-demo.db")) as database:
            return database.execute("SELECT COUNT(DISTINCT hand) FROM scores").fetchone()[0]

    async with running_demo(tmp_path) as url, open_demo(url, width=390) as demo:
        await demo.command("challenge")
        await expect(demo.messages).to_contain_text("Only you can see this")
        fingerprint = re.search(r"[0-9a-f]{16}", await demo.messages.inner_text())[0]

    async with running_demo(tmp_path) as url, open_demo(url, width=390) as demo:
        await demo.command("hand")
        await expect(demo.messages).to_contain_text(fingerprint)
        for _ in range(300):
            if hands_played():
                break
            await demo.press(MOVE)
        await expect(demo.messages).to_contain_text(re.compile(r"Hand \d+:"))


async def test_one_person_plays_a_tournament_with_the_guests_across_a_restart(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("HOUSE_PAUSE_SECONDS", "0")
    quick = (
        "from cli import guests; guests.THINKING_SECONDS = 0.1;"
        "from cogs.actions import tournament; open = tournament.Organising.open;"
        "tournament.Organising.open = lambda *a, **k: open(*a, **k | {'round_count': 1});"
        "from tables import rounds; rounds.BREAK_SECONDS = 1"
    )

    def sql(query):
        with closing(sqlite3.connect(tmp_path / "crazy-eights-demo.db")) as database:
            return database.execute(query).fetchall()

    async with running_demo(tmp_path, quick) as url, open_demo(url) as demo:
        await demo.command("tournament")
        await expect(demo.messages).to_contain_text("Vole", timeout=30_000)
        await demo.press("Begin")
        await until(lambda: len(sql("SELECT * FROM tables")) == 3)

    async with running_demo(tmp_path, quick) as url, open_demo(url) as demo:
        async with asyncio.timeout(240):
            while sql("SELECT phase FROM tournaments") != [("over",)]:
                if await demo.button(MOVE).count():
                    await demo.press(MOVE)
                elif sql(FOX_IS_AWAITED) and not await demo.button("Refresh").count():
                    await demo.command("hand")
                await asyncio.sleep(0.1)
        await expect(demo.button("Again")).to_be_visible(timeout=30_000)
    assert sql("SELECT COUNT(*), COUNT(DISTINCT channel_id) FROM tables") == [(4, 1)]
    assert sql("SELECT COUNT(*) FROM moves WHERE mover = 'house'") == [(0,)]
    # Stored games name their players by these.
    assert sql("SELECT user_id FROM players WHERE name = 'Fox'") == [(FOX,)]
