from datetime import datetime
from itertools import pairwise
from unittest.mock import patch
from zoneinfo import ZoneInfo

import pytest

from engine.table.timing import GRACE_SECONDS
from services.game_nights import GameNights
from tests.club import text
from tests.cogs.support import search_zone

BERLIN = ZoneInfo("Europe/Berlin")
HOUR, WEEK = 3600, 7 * 86400


@pytest.mark.slow
async def test_twelve_weeks_across_a_clock_change_with_restarts_at_awkward_moments(club, weekly):
    february = datetime(club.env.now().year + 1, 2, 1, tzinfo=BERLIN)
    await club.restart(down_for=(february - club.env.now()).total_seconds())
    await search_zone(club, "Europe/Berlin")
    await weekly.let_the_bot(manage_roles=True)
    await weekly.open()
    await weekly.pick("champion", weekly.prize)
    regulars = club.guild.create_role("regulars", mentionable=True)
    await weekly.pick("ping", regulars)

    for week in range(12):
        winner = weekly.people[week * week % 3]
        await weekly.enter_all()
        [event] = weekly.events
        assert datetime.fromisoformat(event.scheduled_start_time).timestamp() == weekly.start
        match week:
            case 0 | 7:  # up all week
                pass
            case 1:  # back a second before the reminder
                await weekly.down_until(-601)
            case 2:  # down when the reminder is due
                await weekly.down_until(-400)
            case 3:  # down from before the reminder until after the start
                await weekly.down_until(600)
            case _:
                await weekly.down_until(-HOUR)
        await club.wait(max(60, weekly.seconds_until(-540)))
        assert len(weekly.reminders) == week + 1
        if week == 4:  # just after the reminder
            await club.restart()
        for who in weekly.people:
            await club.press(who, weekly.pings(who)[-1], "enter")
        if week == 5:  # down at the very start
            await weekly.down_until(120)
        if week == 6:
            await weekly.down_until(-1)
        [(deadline,)] = club.sql("SELECT deadline FROM tournaments WHERE phase = 'sign_up'")
        await club.wait(max(GRACE_SECONDS, deadline - club.env.now().timestamp()) + 1)
        assert weekly.stage == ("round", 1)
        if week == 8:  # with the cards just dealt
            await club.restart(down_for=HOUR)
        if week == 9:  # between the last move and the next sign-up
            with patch.object(GameNights, "_keep_trying"):
                await weekly.win(winner)
            await club.restart()
        elif week == 10:  # between the last move and the passing of the role
            with patch.object(club.env.bot.get_cog("ChampionRolesCog"), "_wake"):
                await weekly.win(winner)
            await club.restart()
        else:
            await weekly.win(winner)
        assert weekly.holders() == [winner]
        assert f"Reigning champion: **{winner.name}**" in text(weekly.message)

    assert weekly.endings == ["played_out"] * 12 + [None]
    starts = [start for start, _ in weekly.weeks]
    assert {f"{datetime.fromtimestamp(one, BERLIN):%a %H:%M}" for one in starts} == {"Fri 20:00"}
    assert sorted(b - a for a, b in pairwise(starts)) == [WEEK - HOUR] + [WEEK] * 11
    assert [regulars.mention in one.content for one in weekly.reminders] == [True] * 12
    standings = text(await weekly.standings())
    assert "p01 · 👑 8" in standings and "p00 · 👑 4" in standings
    assert standings.count("12 nights") == 3
