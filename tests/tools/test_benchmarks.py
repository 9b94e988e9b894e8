"""The benchmarks count what happens and judge it. Their times mean nothing at these sizes."""

import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest.mock import AsyncMock

import discord
import pytest

from cogs.common import cooldowns
from tools.benchmarks import boards
from tools.benchmarks.load import __main__ as load
from tools.benchmarks.load.players import Party
from tools.benchmarks.load.run import running
from tools.benchmarks.load.scenarios import Figure, bytes_held, live_tables, many_games, paced
from tools.benchmarks.load.world import World


@pytest.mark.slow
async def test_paced_presses_make_moves_that_the_public_tables_then_show(monkeypatch):
    monkeypatch.setattr("tools.benchmarks.load.scenarios.SECONDS_BETWEEN_MOVES", 0.5)
    monkeypatch.setattr("tools.benchmarks.load.scenarios.CATCH_UP_SECONDS", 30)
    figures = {figure.name: figure.value for figure in await paced(tables=4, seconds=3)}
    assert figures["presses"] >= 4
    assert figures["presses that made no move"] == figures["moves never shown in public"] == 0
    assert figures["channel requests in the busiest second"] == 0  # every table has a token
    assert figures["processor time a press, the bot's, ms"] > 0
    assert figures["processor time a press, the worker's, ms"] > 0


async def test_a_press_that_moves_nothing_is_counted(monkeypatch):
    async with running(1, pause=0) as run:
        [party] = run.parties
        who, hand, press = await party.next_move()
        stale = press._replace(step=press.step + 1)
        monkeypatch.setattr(party, "next_move", AsyncMock(return_value=(who, hand, stale)))
        monkeypatch.setattr(run.world, "on_written", lambda message: None)
        await run.moves_each(2)
        assert party.refused == 1 and not party.lags


async def test_the_busiest_second_counts_only_that_seconds_requests_to_channels(monkeypatch):
    world = World()
    channel_id, _ = world.new_channel(people=1)
    async with discord.Client(intents=discord.Intents.none()) as bot:
        await world.connect(bot)
        for now in (0.0, 0.8, 1.1, 1.2, 5.0):
            monkeypatch.setattr("time.perf_counter", lambda now=now: now)
            await bot.get_partial_messageable(channel_id).send("8")
            await bot.application_info()
    assert world.busiest_second == 3


async def test_memory_counts_what_the_bot_holds_and_not_what_the_simulator_does():
    async with running(0, pause=0) as run:
        run.bot.hoard, run.world.hoard = bytes(10**7), bytes(10**8)
        assert 10**7 < bytes_held(run) < 10**8


@pytest.mark.slow
async def test_live_tables_are_weighed_and_play_on_after_a_restart(monkeypatch):
    monkeypatch.setattr("tools.benchmarks.load.scenarios.MOVES_IN", 2)
    _, memory = await live_tables(20)
    assert 1 < memory.value < memory.under


@pytest.mark.slow
async def test_memory_that_finished_games_leave_behind_misses_the_limit(monkeypatch):
    monkeypatch.setattr("tools.benchmarks.load.scenarios.PARTIES", 2)
    monkeypatch.setattr(cooldowns, "LIMITS", dict(cooldowns.LIMITS))  # the scenario raises one
    play = Party.play_a_game

    async def play_and_leak(party):
        await play(party)
        vars(party.world.bot).setdefault("leaked", []).append(bytes(10**6))

    monkeypatch.setattr(Party, "play_a_game", play_and_leak)
    _, growth, _ = await many_games(4)
    assert growth.missed and 900 < growth.value < 1100


def test_only_a_figure_that_misses_its_limit_fails_the_run(monkeypatch):
    figures = [Figure("free", 10**6), Figure("near", 99.9, 100)]
    monkeypatch.setattr(load, "ProcessPoolExecutor", lambda *_: ThreadPoolExecutor())
    monkeypatch.setattr(load, "measure", lambda *_: figures)
    monkeypatch.setattr(sys, "argv", ["load", "paced", "--size", "500"])
    load.main()
    figures.append(Figure("slow", 100, 100))
    with pytest.raises(SystemExit, match=r"^paced, 500: slow: 100 \(MISSED: not under 100\)$"):
        load.main()


@pytest.mark.slow
async def test_the_boards_are_timed_on_the_results_asked_for_once_they_are_counted(tmp_path):
    await boards.run(tmp_path / "boards.db", 10_000)
    with closing(sqlite3.connect(tmp_path / "boards.db")) as database:
        assert database.execute("SELECT COUNT(*) FROM results").fetchone() == (10_000,)
        assert database.execute("SELECT COUNT(*) FROM standings").fetchone()[0] > 0
