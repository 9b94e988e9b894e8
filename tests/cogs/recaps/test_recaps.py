import discord
import pytest

from cogs.recaps.cog import GAP_SECONDS, RETRY_SECONDS
from engine.table.timing import DAY
from tests.club import privately, text
from tests.cogs.support import (
    HOUR,
    RECAP_MENU,
    choose_recap_channel,
    posts,
    server_panel,
    type_zone,
)
from tests.dailies import ran


@pytest.fixture
async def news(club):
    """The recap channel, chosen on Thursday 1 January at midnight UTC."""
    channel = club.guild.create_text_channel("news")
    assert "⚠️" not in text(await choose_recap_channel(club, channel))
    return channel


def tries(club, channel):
    return len(club.requests_since(0, "POST", f"/channels/{channel.id}/messages"))


async def test_nothing_is_posted_until_a_channel_is_chosen_or_once_it_is_cleared(club):
    ran(club, club.ann, 10)
    await club.wait(DAY + HOUR)
    await choose_recap_channel(club, club.channel)
    await club.restart()
    ran(club, club.ann, 10)
    await choose_recap_channel(club)
    await club.wait(5 * DAY)
    assert not club.public()


async def test_yesterdays_winners_are_posted_at_midnight_once_and_ping_nobody(club, news):
    for who, margin in ((club.ann, 30), (club.bob, 40), (club.cat, -5), (club.dan, -6)):
        ran(club, who, margin)
    await club.wait(DAY - 1)
    assert not posts(club, news)
    await club.wait(1)
    await club.restart(down_for=60)
    await choose_recap_channel(club)
    await choose_recap_channel(club, news)
    await club.wait(HOUR)

    [post] = club.public(news)
    assert text(post).splitlines()[1:] == [
        "### 🏆 Daily winners · 1 January 2026",
        "🥇 bob · **+40**",
        "🥈 ann · **+30**",
        "🥉 cat · **-5**",
    ]
    assert not club.messages(news)[0].ping_user_ids
    assert "deal 1 of 5" in privately(await club.press(club.ann, post, "daily"))
    assert "This week's dailies" in privately(await club.press(club.bob, post, "board"))


async def test_days_and_weeks_that_nobody_finished_are_silent_and_the_next_is_not(club, news):
    ran(club, club.ann, 30, deals=4)
    await club.wait(5 * DAY)
    assert not tries(club, news)
    ran(club, club.ann, 30)
    await club.wait(DAY)
    assert len(posts(club, news)) == 1


async def test_the_hidden_and_those_who_have_left_are_not_named(club, news):
    for who, margin in ((club.ann, 30), (club.bob, 20), (club.cat, 10)):
        ran(club, who, margin)
    club.sql("UPDATE players SET hidden = 1 WHERE name = 'ann'")
    club.guild.remove_member(club.bob)
    await club.wait(DAY)
    assert posts(club, news)[0].splitlines()[2:] == ["🥇 cat · **+10**"]


@pytest.mark.slow
@pytest.mark.parametrize(("down_for", "posted"), [(DAY + HOUR, 1), (2 * DAY, 0), (5 * DAY, 0)])
async def test_after_an_outage_only_what_is_still_news_is_posted(club, news, down_for, posted):
    ran(club, club.ann, 30)
    await club.restart(down_for=down_for)
    await club.wait(HOUR)
    assert len(posts(club, news)) == posted


@pytest.mark.slow
@pytest.mark.parametrize(("zone", "hours"), [("Tokyo", 0), ("New York", 5)])
async def test_the_week_is_recapped_once_it_is_over_by_utc_and_by_the_servers_zone(
    club, news, beats, zone, hours
):
    await type_zone(club, zone)
    ran(club, club.cat, 30, days_ago=1)
    await beats(club.ann, club.bob)
    await club.wait(4 * DAY + hours * HOUR - 1)
    assert not posts(club, news)
    await club.wait(1)
    await type_zone(club, "Honolulu")  # where that week is still to end
    await club.wait(DAY)

    [post] = posts(club, news)
    assert "Top players · week of 29 December 2025" in post and "🥇 cat · **10 pts**" in post
    assert "Most wins\n🥇 ann · **1 win**" in post and "bob" not in post


async def test_a_monday_brings_sundays_winners_and_then_the_week(club, news):
    await club.wait(3 * DAY)
    ran(club, club.ann, 30)
    await club.wait(DAY)
    assert ["Daily winners" in post for post in posts(club, news)] == [True]
    await club.wait(GAP_SECONDS)
    assert ["Top players" in post for post in posts(club, news)] == [False, True]


async def test_the_panel_warns_of_a_channel_that_is_forbidden_and_nothing_is_sent_there(club):
    denied = {club.guild.me._user: discord.PermissionOverwrite(send_messages=False)}
    shut = club.guild.create_text_channel("shut", overwrites=denied)
    assert f"I can't post in <#{shut.id}>" in text(await choose_recap_channel(club, shut))
    ran(club, club.ann, 30)
    await club.wait(DAY + HOUR)
    assert not tries(club, shut)


async def test_the_panel_warns_of_a_channel_that_is_gone_and_nothing_is_sent_there(club, news):
    ran(club, club.ann, 30)
    await club.unheard_if(False, club.env.backend.delete_channel, news.id)
    await club.wait(DAY + HOUR)
    assert not tries(club, news) and "can't find that channel" in text(await server_panel(club))


@pytest.mark.slow
@pytest.mark.parametrize(("status", "made"), [(403, 1), (404, 1), (500, 1), (429, 2)])
async def test_a_recap_is_tried_again_only_if_it_surely_failed_and_may_yet_work(
    club, news, status, made
):
    ran(club, club.ann, 30)
    club.env.inject_error("POST", f"/channels/{news.id}/messages", status=status, times=1)
    await club.wait(DAY + RETRY_SECONDS - 1)
    assert tries(club, news) == 1
    await club.wait(HOUR)
    await club.restart()
    assert tries(club, news) == made and len(posts(club, news)) == made - 1


async def test_only_manage_server_chooses_the_channel(club):
    table = await club.lobby(club.ann)
    refused = await club.press_anyway(club.ann, table, RECAP_MENU, [str(club.channel.id)])
    assert "Manage Server" in privately(refused) and not club.sql("SELECT * FROM recaps")


async def test_the_choice_is_erased_with_the_rest_of_a_servers_data(club, news):
    await club.unheard_if(False, club.env.backend.remove_guild, club.guild.id)
    assert club.sql("SELECT * FROM recaps")
    await club.wait(31 * DAY)
    assert not club.sql("SELECT * FROM recaps")
