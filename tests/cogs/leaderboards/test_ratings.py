import re
import sqlite3
from contextlib import closing

import pytest

from engine.table.timing import DAY
from storage import standings
from storage.database import Database
from storage.migrate import migrations
from tests.club import text
from tests.cogs.support import ratings
from tests.engine.support import position

DERIVED = ("standings", "ratings", "rating_changes", "rivals")


@pytest.mark.slow
async def test_the_end_of_a_game_shows_each_change_and_still_does_after_a_restart(club):
    table = await club.game(club.ann, club.bob, rules="casual")
    await club.play(club.ann, club.bob)
    high, low = sorted(ratings(club).values(), reverse=True)
    assert high > 1000 > low
    details = text(await club.details(club.ann, table))
    assert f"{high} (new) (**+{high - 1000}**)" in details
    assert f"{low} (new) (**{low - 1000}**)" in details and "Ratings" not in text(table)

    before = text(club.hand(club.ann))
    await club.restart()
    assert text(await club.details(club.ann, table)) == details
    await club.press_anyway(club.ann, club.hand(club.ann), "c8:refresh:1:0")
    assert text(club.hand(club.ann)) == before


@pytest.mark.slow
async def test_ratings_follow_the_finishing_order_with_ties(club, beats):
    await beats(club.ann, club.bob, club.cat, club.dan, left=["KC", "QC", "8C"], preset="penalty")
    now = ratings(club)
    assert now["ann"] > now["bob"] == now["cat"] > now["dan"]


@pytest.mark.slow
async def test_house_seats_are_left_out_of_ratings(club, beats):
    await beats(club.ann, club.bob)
    await club.game(club.cat, club.dan, houses=1, rules="casual")
    await club.rig(position("7H", ["2S", "5S", "KH"], preset="casual", turn=2))
    await club.slash(club.mod, "challenge")
    await club.leave(club.mod)
    now = ratings(club)
    assert now == {"ann": now["ann"], "bob": now["bob"], "cat": now["ann"], "dan": now["bob"]}


@pytest.mark.slow
async def test_a_rating_is_provisional_until_ten_games(club, beats):
    for game in range(10):
        board = text((await club.slash(club.dan, "leaderboard", board="rating")).response)
        assert not game or re.search(r"ann · \*\*\d+ \(new\)\*\*", board)
        await (beats(club.ann, club.bob) if game % 4 else beats(club.bob, club.ann))
    board = text((await club.slash(club.dan, "leaderboard", board="rating")).response)
    assert f"🥇 ann · **{ratings(club)['ann']}** · 10 rated games" in board


@pytest.mark.parametrize("ending", ["moderator", "deserted"])
async def test_a_game_with_no_loser_is_not_rated(club, ending):
    table = await club.game(club.ann, club.bob)
    await (club.end_as_moderator() if ending == "moderator" else club.wait(2 * DAY))
    assert club.endings() == [ending] and not ratings(club)
    assert "Not rated: nobody won or lost" in text(await club.details(club.ann, table))


@pytest.mark.slow
async def test_everything_can_be_rebuilt_from_the_results_and_comes_out_the_same(club, beats):
    people = [club.ann, club.bob, club.cat]
    for game in range(14):
        await beats(*club.chance.sample(people, 2))
        if game == 4:
            await club.press_anyway(club.mod, club.table(), "c8:season:0:1")
        if game == 8:
            await club.press_anyway(club.cat, club.table(), "c8:forget:0:0:yes")
            await club.wait(5 * DAY)
    await club.game(club.ann, club.bob)
    await club.leave(club.bob)
    await club.env.bot.close()
    before = [club.sql(f"SELECT * FROM {table}") for table in DERIVED]
    club.sql("UPDATE ratings SET mu = 0")

    database = Database(club.settings.database_path)
    await database.open()
    await standings.ask_for_recounts(database)
    await standings.recount(database)
    await database.close()

    assert all(before) and [club.sql(f"SELECT * FROM {table}") for table in DERIVED] == before


async def test_results_stored_before_there_were_ratings_count(club, beats, tmp_path):
    await beats(club.ann, club.bob)
    await beats(club.ann, club.cat)
    expected, old = ratings(club), tmp_path / "old.db"
    with closing(sqlite3.connect(old)) as database, database:
        database.executescript(f"{migrations()[1]}; {migrations()[2]}; PRAGMA user_version = 2")
        database.execute("ATTACH ? AS new", (str(club.settings.database_path),))
        database.execute("INSERT INTO players SELECT key, guild_id, user_id, name FROM new.players")
        for table in ("results", "result_seats"):
            columns = ", ".join(row[1] for row in database.execute(f"PRAGMA table_info({table})"))
            database.execute(f"INSERT INTO {table} SELECT {columns} FROM new.{table}")

    await club.restart(database_path=old)

    board = text((await club.slash(club.dan, "leaderboard", board="rating")).response)
    assert all(f"{name} · **{rating} (new)**" in board for name, rating in expected.items())
    assert "ann · **2 wins**" in text((await club.slash(club.dan, "leaderboard")).response)
