"""What is kept of a chat, and for how long."""

from engine.periods import DAY_SECONDS, day_of, midnight_after
from tests.club import text
from tests.cogs.chats.support import long_game
from tests.cogs.support import forget


async def shown(club, who, name, channel=None):
    return text((await club.slash(who, name, channel)).response)


def rows_about(club, place_id):
    """The names of the SQL tables that have any."""
    names = club.sql(
        "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c "
        "WHERE m.type = 'table' AND c.name = 'guild_id'"
    )
    query = "SELECT 1 FROM {} WHERE guild_id = ?"
    return {name for (name,) in names if club.sql(query.format(name), place_id)}


async def test_a_chat_has_its_own_leaderboard_and_stats(club, chat, beats):
    channel, ann_at_home, _ = club.home
    before = [await shown(club, ann_at_home, name, channel) for name in ("leaderboard", "stats")]
    await beats(club.ann, club.bob)
    board = await shown(club, club.ann, "leaderboard")
    assert board.index("ann") < board.index("bob")
    assert "Won 1 of 1" in await shown(club, club.ann, "stats")
    after = [await shown(club, ann_at_home, name, channel) for name in ("leaderboard", "stats")]
    assert after == before and not rows_about(club, chat.guild.id)


async def test_two_chats_share_no_leaderboard(club, chats, group, beats):
    await beats(club.ann, club.bob)
    other = chats.open("dm", [club.ann.user, club.bob.user])
    assert "bob" not in await shown(club, other.people[0], "leaderboard", other.channel)


async def test_its_data_goes_90_days_after_the_last_use_and_not_before(club, group, beats):
    await beats(club.ann, club.bob)
    now = club.env.now().timestamp()
    await club.wait(midnight_after(day_of(now)) - now + 3600)
    await club.slash(club.ann, "stats")
    await club.wait(20 * 3600)
    await club.slash(club.ann, "stats")  # the second that day
    await club.wait(90 * DAY_SECONDS - 60)
    assert {"results", "players", "tables"} <= rows_about(club, -group.channel.id)
    await club.wait(DAY_SECONDS)
    assert rows_about(club, -group.channel.id) == set()


async def test_the_sweep_never_takes_a_chat_for_a_server_that_removed_the_bot(club, chat):
    await long_game(club)
    await club.restart()  # which sweeps
    await club.wait(DAY_SECONDS - 600)
    assert club.endings() == [None]


async def test_forget_me_covers_a_chat_from_anywhere(club, chat, beats):
    await beats(club.ann, club.bob)
    club.channel, _, bob_at_home = club.home
    await forget(club, bob_at_home)
    assert not club.sql("SELECT 1 FROM players WHERE user_id = ? OR name = 'bob'", club.bob.id)
    board = await shown(club, club.ann, "leaderboard", chat.channel)
    assert "ann" in board and "bob" not in board


async def test_forget_me_works_in_a_chat(club, group, beats):
    await beats(club.ann, club.bob)
    await forget(club, club.ann)
    assert not club.sql("SELECT 1 FROM players WHERE user_id = ?", club.ann.id)
