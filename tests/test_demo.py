import asyncio
import re
import sqlite3
import sys
from contextlib import asynccontextmanager, closing

import pytest
from playwright.async_api import expect

from tests.browser import CHROMIUM, open_demo

pytestmark = pytest.mark.skipif(
    CHROMIUM is None, reason="no Chromium or Chrome on PATH; set CHROMIUM to a browser's path"
)

MOVE = re.compile(r"[♠♥♦♣]|Draw|Pass|Spades|Hearts|Diamonds|Clubs")


@asynccontextmanager
async def running_demo(folder):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from cli.main import app; app()", "demo"),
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
