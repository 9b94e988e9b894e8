"""A database that one release wrote must open in every later one.

Each fixture holds a finished game of ann's against the house, a duel between ann and bob after
nine moves, and cat's lobby. Never write one again: for a new schema, add another.
"""

import sqlite3
from contextlib import closing

import pytest

from tests.club import alt_text, held
from tests.manual import ROOT

FIXTURES = sorted(ROOT.glob("tests/fixtures/schema-*.sqlite"))


@pytest.mark.slow
@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
async def test_the_game_and_the_lobby_in_a_stored_database_play_on(club, fixture):
    await club.env.bot.close()
    with (
        closing(sqlite3.connect(f"{fixture.as_uri()}?immutable=1", uri=True)) as stored,
        closing(sqlite3.connect(club.settings.database_path)) as database,
    ):
        stored.backup(database)
    # Move it to this run's simulated server, where its messages are unknown.
    for table in ("tables", "players", "results", "standings"):
        club.sql(f"UPDATE {table} SET guild_id = ?", club.guild.id)
    club.sql("UPDATE tables SET channel_id = ?, message_id = NULL", club.channel.id)
    if club.sql("SELECT 1 FROM sqlite_master WHERE name = 'application'"):
        club.sql("UPDATE application SET id = ?", club.env.bot.application_id)
    club.sql("UPDATE players SET user_id = -user_id")
    for name in ("ann", "bob", "cat"):
        club.sql("UPDATE players SET user_id = ? WHERE name = ?", getattr(club, name).id, name)
    await club.restart()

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
