import sqlite3
from contextlib import closing

import pytest

from tests.game_night import Night
from tests.tournament_audit import check_tournaments

DAMAGE = {
    "made twice": "DROP INDEX tables_by_meeting; UPDATE tables SET table_number = 1",
    "belongs to no round": "UPDATE tables SET round = 9",
    "another's table": "UPDATE meetings SET table_id = 1",
    "seated twice": "UPDATE meetings SET entrants = '[0, 1, 2]'",
    "gave": "UPDATE meetings SET points = '[24, 12, 0]'",
    "two seats": "UPDATE seats SET player_key = 1",
    "entered twice": "UPDATE entrants SET player_key = 1",
    "not its entrant's": "UPDATE entrants SET player_key = player_key % 6 + 1",
    "differ by more": "UPDATE meetings SET entrants = '[]' WHERE number = 1",
    "without a table's result": "UPDATE meetings SET points = NULL",
    "for ever": "UPDATE tournaments SET deadline = NULL",
}


@pytest.mark.slow
async def test_the_audit_passes_a_real_round_and_notices_each_kind_of_damage(club):
    def check_after(damage, noted):
        with (
            closing(sqlite3.connect(club.settings.database_path)) as real,
            closing(sqlite3.connect(":memory:")) as copy,
        ):
            real.backup(copy)
            copy.executescript(damage)
            check_tournaments(lambda query: copy.execute(query).fetchall(), noted)

    night, noted = Night(club, 6), {}
    await night.begin(table_size=3)
    await night.play_round()
    check_after("", noted)
    with pytest.raises(AssertionError, match="points changed"):
        check_after(DAMAGE["gave"], noted)
    for complaint, damage in DAMAGE.items():
        with pytest.raises(AssertionError, match=complaint):
            check_after(damage, {})


async def test_the_audit_expects_no_points_for_a_no_show_whose_turn_never_ran_out(club):
    night = Night(club, 3)
    await night.begin()
    [thread] = club.threads()
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    [(deadline,)] = club.sql("SELECT deadline FROM tournaments")
    await club.wait(deadline - club.env.now().timestamp() + 1)
    assert club.sql("SELECT points FROM meetings") == [("[0, 0, 0]",)]
    assert club.sql("SELECT DISTINCT missed FROM seats") == [(1,)]
    check_tournaments(club.sql, {})


async def test_the_audit_expects_no_points_from_a_table_whose_thread_was_deleted(club):
    night = Night(club, 3)
    await night.begin()
    await night.hands(night.people)
    [thread] = club.threads()
    club.env.backend.delete_channel(thread.id)
    await club.env.settle()
    assert club.sql("SELECT points FROM meetings") == [("[0, 0, 0]",)]
    check_tournaments(club.sql, {})
