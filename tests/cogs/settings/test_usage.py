"""Games, players and newcomers, this week and last."""

import re
from datetime import timedelta

from engine.periods import DAY_SECONDS
from tests.club import buttons, moves, text
from tests.cogs.support import HOUR, forget, type_zone

NOTHING = (0, 0, 0)


async def weeks(club):
    """This week's games, players and newcomers, and then last week's."""
    panel = text((await club.slash(club.mod, "settings")).response)
    found = re.findall(r"week\*\*\n(\d+) games?, (\d+) players?, (\d+) newcomers?", panel)
    return [tuple(map(int, week)) for week in found]


async def go_to_monday(club, hours):
    """So many hours from the next week's start in UTC."""
    now = club.env.now()
    monday = now.replace(hour=0, minute=0, second=0) + timedelta(days=7 - now.weekday())
    await club.restart(down_for=(monday - now).total_seconds() + hours * HOUR)


async def test_each_week_counts_its_games_its_players_once_and_those_new_to_the_server(club, beats):
    assert await weeks(club) == [NOTHING, NOTHING]
    await beats(club.ann, club.bob)
    await beats(club.ann, club.bob, club.cat, left=["KC", "QC", "JC"], houses=1)
    assert await weeks(club) == [(2, 3, 3), NOTHING]
    await go_to_monday(club, 1)
    await beats(club.ann, club.dan)
    assert await weeks(club) == [(1, 2, 1), (2, 3, 3)]
    await club.restart(down_for=14 * DAY_SECONDS)
    await beats(club.bob, club.cat)
    assert await weeks(club) == [(1, 2, 0), NOTHING]


async def test_a_lobby_that_was_never_dealt_is_no_game_and_leaves_its_people_new(club, beats):
    await club.lobby(club.ann, club.bob)
    assert await weeks(club) == [NOTHING, NOTHING]
    await go_to_monday(club, 25)
    await club.wait(3600)  # the lobby expires
    await beats(club.ann, club.bob)
    assert await weeks(club) == [(1, 2, 2), NOTHING]


async def test_the_week_turns_at_the_servers_own_midnight(club, beats):
    await go_to_monday(club, 7 * 24 - 2)
    await beats(club.ann, club.bob)
    await club.restart(down_for=3 * HOUR)
    assert await weeks(club) == [NOTHING, (1, 2, 2)]
    await type_zone(club, "Japan")
    assert await weeks(club) == [(1, 2, 2), NOTHING]


async def test_a_whole_daily_is_one_game(club):
    run = (await club.slash(club.ann, "daily")).response
    while not buttons(run, "share"):
        offered = buttons(run, "play", "suit") or moves(run) or buttons(run, "daily")
        await club.click(club.ann, run, offered[0])
    assert await weeks(club) == [(1, 1, 1), NOTHING]


async def test_another_servers_games_do_not_count_and_forgetting_changes_no_figure(club, beats):
    other = club.env.create_guild("other")
    visitor = other.add_member(club.env.create_user("eve"))
    await visitor.slash(other.create_text_channel("cards"), "eights challenge")
    await beats(club.ann, club.bob)
    await forget(club, club.bob)
    assert await weeks(club) == [(1, 2, 2), NOTHING]
