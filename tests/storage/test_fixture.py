"""A database that one release wrote must open in every later one.

Each fixture holds a finished game of ann's against the house, a duel between ann and bob after
nine moves, and cat's lobby. From schema 17, the duel is a rematch of one that ann won, and bob has
asked for game alerts. From schema 18, two strangers are in a game, and the first avoids a third.
From schema 19, a weekly series has ann as its champion, and cat in its next sign-up.
Never write one again: for a new schema, add another.
"""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.club import alt_text, held, text
from tests.cogs.game_nights.support import Weekly
from tests.game_night import Night
from tests.manual import ROOT
from tests.storage.support import open_and_close, sql

FIXTURES = sorted(ROOT.glob("tests/fixtures/schema-*.sqlite"))
GAME_DATA = ("players", "tables", "seats", "moves", "scores", "results", "result_seats")
each_fixture = pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)


async def start_on(club, fixture, people=()):
    await club.env.bot.close()
    with (
        closing(sqlite3.connect(f"{fixture.as_uri()}?immutable=1", uri=True)) as stored,
        closing(sqlite3.connect(club.settings.database_path)) as database,
    ):
        stored.backup(database)
    # Move it to this run's simulated server, where its messages are unknown.
    for table in ("tables", "players", "results", "standings"):
        club.sql(f"UPDATE {table} SET guild_id = ? WHERE guild_id > 0", club.guild.id)
    club.sql(
        "UPDATE tables SET channel_id = ?, message_id = NULL WHERE guild_id > 0", club.channel.id
    )
    if club.sql("SELECT 1 FROM sqlite_master WHERE name = 'application'"):
        club.sql("UPDATE application SET id = ?", club.env.bot.application_id)
    if club.sql("SELECT 1 FROM sqlite_master WHERE name = 'series'"):
        for table in ("series", "tournaments"):
            place = club.guild.id, club.channel.id
            club.sql(f"UPDATE {table} SET guild_id = ?, channel_id = ?", *place)
    club.sql("UPDATE players SET user_id = -user_id")
    for name in ("ann", "bob", "cat"):
        club.sql("UPDATE players SET user_id = ? WHERE name = ?", getattr(club, name).id, name)
    for who in people:  # of a tournament
        club.sql("UPDATE players SET user_id = ? WHERE name = ?", who.id, who.name)
        club.sql(
            "UPDATE tournaments SET guild_id = ?, channel_id = ?, message_id = NULL",
            club.guild.id,
            club.channel.id,
        )
    await club.restart()


def test_the_newest_schema_has_a_fixture():
    newest = len(list(ROOT.glob("storage/migrations/*.sql")))
    assert f"schema-{newest}" in [path.stem for path in FIXTURES]


@each_fixture
async def test_an_upgrade_keeps_every_row_of_every_game(fixture, tmp_path):
    old, new = (shutil.copy(fixture, tmp_path / name) for name in ("old.db", "new.db"))
    await open_and_close(new, adopt=True)
    assert sql(new, "PRAGMA integrity_check") == [("ok",)]
    assert not sql(new, "PRAGMA foreign_key_check")
    for table in GAME_DATA:
        columns = f"SELECT name FROM pragma_table_info('{table}')"
        shared = ", ".join(name for (name,) in sql(old, columns) if (name,) in sql(new, columns))
        rows = f"SELECT {shared} FROM {table} ORDER BY {shared}"
        assert sql(new, rows) == sql(old, rows) != []


@pytest.mark.slow
async def test_a_stored_running_score_counts_on_and_a_stored_game_alert_pings(club):
    await start_on(club, ROOT / "tests/fixtures/schema-17.sqlite")
    elsewhere = club.guild.create_text_channel("elsewhere")
    await club.slash(club.dan, "play", elsewhere)
    assert club.pings(club.bob, elsewhere) and not club.pings(club.ann, elsewhere)

    for who in (club.ann, club.bob):
        await club.slash(who, "hand")
    await club.leave(club.bob)
    assert "Wins so far: ann **2**" in text(club.hand(club.ann))


@pytest.mark.slow
async def test_a_stored_game_with_strangers_plays_on(club):
    await start_on(club, ROOT / "tests/fixtures/schema-18.sqlite")
    pair = club.member("eve"), club.member("fay")
    stored = club.sql("SELECT key, -user_id FROM players WHERE guild_id = -1 ORDER BY key")
    for who, (key, _) in zip(pair, stored, strict=False):
        club.sql("UPDATE players SET user_id = ? WHERE key = ?", who.id, key)
    assert club.sql("SELECT * FROM avoided") == [(stored[0][1], stored[2][1])]
    await club.restart()
    for who in pair:
        await club.slash(who, "hand")
    await club.play(*pair)
    endings = club.sql("SELECT ending FROM tables WHERE kind = 'strangers' ORDER BY id")
    assert endings == [("forfeit",), ("played_out",)]


@pytest.mark.slow
async def test_a_stored_series_keeps_its_champion_and_goes_on_to_the_next_week(club):
    await start_on(club, ROOT / "tests/fixtures/schema-19.sqlite")
    weekly = Weekly(club)
    assert "Reigning champion: **ann**" in text(weekly.message) and "cat" in text(weekly.message)
    assert "🥇 ann · 👑 1 · 12 " in text(await weekly.standings())
    await weekly.confirm("skip")
    assert weekly.endings == ["played_out", "skipped", None]
    assert weekly.start - weekly.weeks[0][0] == 14 * 86400


@pytest.mark.slow
@each_fixture
async def test_the_game_and_the_lobby_in_a_stored_database_play_on(club, fixture):
    await start_on(club, fixture)
    await club.slash(club.bob, "hand")
    hand = (await club.slash(club.ann, "hand")).response
    assert held(hand) == ["7S", "KS", "4H", "9H", "KH", "5D", "KD"]
    assert "The top card is the jack of diamonds" in alt_text(hand)
    await club.play(club.ann, club.bob)
    assert sorted(club.verdicts().values()) == ["loss", "win"]

    await club.slash(club.cat, "hand")
    lobby = club.table()
    await club.press(club.dan, lobby, "join")
    await club.press(club.cat, lobby, "start")
    before = club.steps()
    await club.play(club.cat, club.dan, until=lambda: club.steps() > before)
    assert club.steps() > before


async def test_a_tournament_that_a_release_left_in_its_second_round_is_played_out(club):
    night = Night(club, 6)
    await start_on(club, ROOT / "tests/fixtures/tournament-under-schema-13.sqlite", night.people)
    points = club.sql("SELECT points FROM meetings WHERE round = 1")
    assert points == [("[0, 6, 12]",), ("[12, 6, 0]",)] and night.stage == ("round", 2)
    await night.play({who: (await club.slash(who, "hand")).response for who in night.people})
    assert club.sql("SELECT ending, champion_key NOT NULL FROM tournaments") == [("played_out", 1)]
    assert club.endings() == ["played_out"] * 4
