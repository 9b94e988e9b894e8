"""Results added one at a time, and all over again."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.periods import DAY_SECONDS, day_of
from engine.places import NO_SERVER
from engine.standings.limits import Entry, Season
from storage import standings
from storage.migrate import migrations
from storage.results import RATING_CHANGES
from storage.store import Store
from tests.manual import ROOT
from tests.storage.support import open_and_close, sql

DERIVED = ("standings", "ratings", "rating_changes", "rivals")
START = 20_000 * DAY_SECONDS


class History:
    """Writes results as `save_result` does, without the tables that they came from."""

    def __init__(self, store):
        self.store, self.now, self.sequence = store, START, 0

    async def add(self, seats, ending="played_out", kind="people", guild_id=1, shift=0):
        """Each seat is a user, a place, a verdict, points, and whether they left."""
        self.sequence += 1
        sequence = self.sequence

        def write(transaction):
            transaction.run(
                """INSERT INTO results (sequence, table_id, guild_id, finished_at, preset, rules,
                                        scoring, ending, kind, level, hands, local_day)
                   VALUES (?, ?, ?, ?, 'standard', '{}', 'collect', ?, ?, 'easy', 1, ?)""",
                (sequence, sequence, guild_id, self.now, ending, kind, day_of(self.now) + shift),
            )
            for seat, (user_id, *outcome) in enumerate(seats):
                [(key,)] = transaction.run(
                    """INSERT INTO players (guild_id, user_id, name) VALUES (?, ?, 'p')
                       ON CONFLICT DO UPDATE SET name = name RETURNING key""",
                    (guild_id, user_id),
                )
                transaction.run(
                    """INSERT INTO result_seats
                           (sequence, seat, player_key, place, verdict, points, has_left, best_hand)
                       VALUES (?, ?, ?, ?, ?, ?, ?, 0)""",
                    (sequence, seat, key, *outcome),
                )
            standings.count_result(transaction, guild_id, sequence)

        await self.store.database.write(write)

    async def beats(self, winner, loser, **options):
        await self.add([(winner, 1, "win", 10, 0), (loser, 2, "loss", 0, 0)], **options)

    async def read(self, query):
        return [tuple(row) for row in await self.store.database.read(query)]

    async def derived(self):
        return [await self.read(f"SELECT * FROM {table}") for table in DERIVED]

    async def recount(self):
        await standings.ask_for_recounts(self.store.database)
        await standings.recount(self.store.database)


@pytest.fixture
async def history(tmp_path):
    store = Store(tmp_path / "test.db")
    await store.open()
    yield History(store)
    await store.close()


def any_game(chance):
    """The lowest user mostly wins, so that the limits are reached."""
    users = sorted(chance.sample(range(1, 6), chance.choice((2, 2, 3, 4))))
    if chance.random() < 0.3:
        chance.shuffle(users)
    ending, first, rest = chance.choice(
        [
            *[("played_out", "win", ["loss"] * 9 + ["void"])] * 8,
            ("played_out", "loss", ["loss"]),
            ("forfeit", "win", ["loss"]),
            ("forfeit", "void", ["loss"]),
            ("deserted", "played", ["played", "loss"]),
        ]
    )
    seats = [(users[0], 1, first, 30, False)]
    for user in users[1:]:
        verdict = chance.choice(rest)
        left = verdict == "loss" and ending != "played_out"
        seats.append(
            (user, chance.randint(2, 3), verdict, chance.choice((0, 9)) * (not left), left)
        )
    return seats, ending


@pytest.mark.slow
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.integers())
def test_a_recount_gives_what_counting_one_result_at_a_time_gave(seed):
    async def play(path, chance):
        store = Store(path)
        await store.open()
        try:
            history, pace = History(store), chance.choice((0.01, 0.2))
            for _ in range(150):
                if chance.random() < pace:
                    history.now += chance.choice((1, 1, 8, -2)) * DAY_SECONDS
                if chance.random() < 0.03:
                    await store.retention.forget(chance.randint(2, 5), history.now)
                if chance.random() < 0.005:
                    await store.boards.end_season(1, await store.boards.season(1), history.now)
                kind = chance.choice(["people"] * 6 + ["tournament", "friendly"])
                await history.add(*any_game(chance), kind, shift=chance.choice((0,) * 9 + (-1,)))
            before = await history.derived()
            await history.recount()
            assert all(before) and await history.derived() == before
        finally:
            await store.close()

    with TemporaryDirectory() as folder:
        asyncio.run(play(Path(folder) / "test.db", Random(seed)))


@pytest.fixture
def counted_under_schema_6(tmp_path):
    path = tmp_path / "old.db"
    fixture = ROOT / "tests/fixtures/counted-under-schema-6.sql"
    with closing(sqlite3.connect(path)) as database:
        schema = ";".join(script for number, script in sorted(migrations().items()) if number <= 6)
        database.executescript(f"{schema}; {fixture.read_text()}; PRAGMA user_version = 6")
    return path


async def test_an_upgrade_leaves_standings_and_ratings_as_they_were(counted_under_schema_6):
    queries = [
        "SELECT * FROM standings",
        "SELECT guild_id, season, player_key, mu, sigma, games FROM ratings",
        "SELECT player_key, day, sequence, mu_before, mu_after, games FROM rating_changes",
    ]
    before = [sql(counted_under_schema_6, query) for query in queries]
    await open_and_close(counted_under_schema_6)
    assert all(before) and [sql(counted_under_schema_6, query) for query in queries] == before


async def test_an_old_result_still_shows_what_it_did_to_the_ratings(counted_under_schema_6):
    await open_and_close(counted_under_schema_6)
    changes = sql(counted_under_schema_6, RATING_CHANGES.replace("?", "1"))
    assert sorted(round(after) for _, _, after, *_ in changes) == [983, 1017]


async def test_a_recount_applies_the_present_limits_to_old_results(counted_under_schema_6):
    store = Store(counted_under_schema_6)
    await store.open()
    try:
        await History(store).recount()
    finally:
        await store.close()
    reasons = sql(counted_under_schema_6, "SELECT boards_reason FROM rating_changes")
    assert ("opponent",) in reasons


async def test_a_tournament_game_is_rated_and_a_friendly_one_counts_for_nothing(history):
    await history.beats(1, 2, kind="friendly")
    assert not any(await history.derived())
    await history.beats(1, 2, kind="tournament")
    assert await history.read("SELECT ROUND(mu) FROM ratings") == [(1017,), (983,)]


async def test_the_rest_are_rated_as_usual_when_one_person_is_void(history):
    await history.add([(1, 1, "win", 10, 0), (2, 2, "loss", 0, 0), (3, 3, "void", 0, 1)])
    assert await history.read("SELECT ROUND(mu), games FROM ratings") == [(1017, 1), (983, 1)]


async def test_having_the_only_opponent_removed_wins_nothing(history):
    await history.add([(1, 1, "win", 10, 0), (2, 2, "void", 0, 1)], "forfeit")
    assert await history.read("SELECT period FROM standings") == [("ever",)]
    assert not await history.read("SELECT * FROM ratings")


async def test_points_from_lost_games_have_the_days_limit_too(history):
    for _ in range(12):
        await history.add([(1, 1, "win", 100, 0), (2, 2, "loss", 90, 0)])
    loser = "SELECT games, points FROM standings WHERE period = '1:all' AND player_key = 2"
    assert await history.read(loser) == [(12, 900)]


async def test_trading_wins_with_ever_new_accounts_has_the_days_limit(history):
    for user in range(2, 15):
        await history.beats(user, 1)
        await history.beats(1, user)
    wins = "SELECT wins FROM standings WHERE period = '1:all' AND player_key = 2"
    assert await history.read(wins) == [(10,)]


async def test_accounts_that_become_regulars_and_are_then_forgotten_stop_paying(history):
    for _ in range(4):
        for game in range(6):
            await history.beats(*(2, 3)[:: (-1) ** game])
        history.now += 7 * DAY_SECONDS
        for user in (2, 3):
            for _ in range(8):
                await history.beats(1, user)
            await history.store.retention.forget(user, history.now)
    [(best,)] = await history.read("SELECT MAX(mu) FROM ratings")
    assert 1150 < best < 1180


async def test_games_in_direct_messages_go_in_a_record_and_on_no_board(history):
    await history.add([(1, 1, "win", 10, 0)], kind="house", guild_id=NO_SERVER)
    assert (await history.store.stats.of(NO_SERVER, 1, 1, 0)).totals["easy"].wins == 1
    assert not (await history.store.boards.page(NO_SERVER, 1, START, "house", "all")).standings


@pytest.mark.slow
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.integers())
def test_whoever_leaves_loses_rating_whatever_went_before(seed):
    chance, season = Random(seed), Season()
    for game in range(200):
        seats, ending = any_game(chance)
        entries = [Entry(*seat[:4], 0, seat[4]) for seat in seats]
        before = {one.player_key: season.rating(one.player_key).mu for one in entries if one.left}
        season.settle(entries, game // 20, set(), played_out=ending == "played_out")
        assert all(season.rating(key).mu < mu for key, mu in before.items())
