from datetime import UTC, datetime
from unittest.mock import patch

import discord
import pytest

from engine.tournament.series import MOST_SERIES
from services.timers import RETRY_SECONDS
from storage.errors import StorageUnavailable
from storage.tournaments import TournamentStore
from tests.club import buttons, labels, privately, text
from tests.cogs.support import forget, search_zone
from tests.stored import holding, restore, take_backup

HOUR, DAY, WEEK = 3600, 86400, 7 * 86400
MENTION_EVERYONE = discord.Permissions(mention_everyone=True).value


def clock(moment):
    return f"{datetime.fromtimestamp(moment, UTC):%a %H:%M}"


def sign_ups(club):
    return [one for one in club.public() if buttons(one, "begin")]


async def test_it_needs_a_moderator_and_a_time(club, weekly):
    asked = await club.slash(club.ann, "tournament", at="Friday 20:00", weekly=True)
    assert "Manage Messages" in privately(asked)
    assert "needs a time" in privately(await club.slash(club.mod, "tournament", weekly=True))
    assert not weekly.weeks and not club.sql("SELECT * FROM series")


async def test_only_a_moderator_manages_it_or_begins_it_early(club, weekly):
    assert "runs every week" in privately(await weekly.open())
    standings = await weekly.standings(club.ann)
    assert "No results yet" in text(standings) and "Manage…" not in labels(standings)
    refused = await club.press_anyway(club.ann, standings, "c8:night:1:0:stop.yes")
    assert "Manage Messages" in privately(refused)
    await weekly.enter_all()
    assert "Only a moderator" in privately(await weekly.press(weekly.people[0], "begin"))
    assert weekly.stage == ("sign_up", 0)


async def test_neither_a_restart_nor_the_same_command_makes_it_twice(club, weekly):
    await weekly.open()
    await club.restart()
    assert "already" in privately(await weekly.open())
    assert weekly.endings == [None] and len(sign_ups(club)) == len(weekly.events) == 1


async def test_a_server_can_have_only_so_many(club, weekly):
    for hour in range(MOST_SERIES):
        await weekly.open(f"Friday {15 + hour}:00")
    assert "limit of 5" in privately(await weekly.open("Sunday 20:00"))
    listed = await club.press(club.mod, (await club.slash(club.mod, "moderate")).response, "night")
    assert labels(listed.response) == ["Manage…"] * MOST_SERIES


@pytest.mark.parametrize(("late", "weeks_on"), [(3 * HOUR, 1), (3 * WEEK + HOUR, 4)])
async def test_it_does_not_begin_hours_late_after_an_outage(club, weekly, late, weeks_on):
    await weekly.open()
    await weekly.enter_all()
    first, missed = weekly.start, weekly.message
    await weekly.down_until(late)
    await club.wait(120)
    assert weekly.weeks == [(first, "missed"), (first + weeks_on * WEEK, None)]
    assert "offline at the start" in text(missed) and not weekly.reminders


async def test_a_new_time_name_and_game_reach_the_open_sign_up_and_keep_its_entrants(club, weekly):
    await weekly.open()
    await weekly.enter_all()
    assert "Not changed" in await weekly.type("time", "whenever")
    await weekly.type("time", "Sunday 18:30")
    await weekly.type("name", "**Sunday** @everyone")
    await weekly.pick("game", "duel")
    shown = text(weekly.message)
    assert clock(weekly.start) == "Sun 18:30" and f"<t:{weekly.start:.0f}:" in shown
    assert r"\*\*Sunday\*\*" in shown and "3 entered" in shown and "about 2" in shown
    assert weekly.endings == [None]


async def test_a_time_chosen_during_a_game_is_kept_even_if_it_is_over_a_week_off(club, weekly):
    await weekly.open(at=f"<t:{club.env.now().timestamp() + HOUR:.0f}>")
    await weekly.enter_all()
    panel = await weekly.panel()
    await weekly.press(weekly.admin, "begin")
    chosen = weekly.start + 10 * DAY
    form = await club.press(weekly.admin, panel, "night", "time")
    await weekly.admin.submit_modal(form, {"name": f"<t:{chosen:.0f}>"})
    await weekly.win(weekly.people[0])
    assert weekly.start == chosen


async def test_a_start_between_two_minutes_is_not_lost_to_a_restart(club, weekly):
    await club.wait(50 - club.env.now().second)
    told = privately(await club.slash(club.mod, "tournament", starts_in=5, weekly=True))
    first = weekly.start
    assert f"<t:{first:.0f}:" in told
    await weekly.down_until(5)
    assert weekly.weeks[0][0] == first


async def test_it_follows_the_servers_time_zone(club, weekly):
    await weekly.open("Sunday 20:00")
    await search_zone(club, "Asia/Tokyo")
    assert clock(weekly.start) == "Sun 11:00" and weekly.endings == [None]


async def test_a_double_click_skips_only_one_week(club, weekly):
    await weekly.open()
    first = weekly.start
    panel, agree = await weekly.confirm("skip")
    await club.press_anyway(weekly.admin, panel, agree)
    await club.restart()
    assert weekly.weeks == [(first, "skipped"), (first + WEEK, None)]


async def test_it_can_be_stopped_and_started_again(club, weekly):
    await weekly.open()
    panel, _ = await weekly.confirm("stop")
    assert "has stopped" in text(panel)
    await club.restart(down_for=WEEK)
    assert weekly.endings == ["called_off"] and not weekly.events
    await weekly.type("time", "Saturday 19:00")
    assert weekly.endings == ["called_off", None] and clock(weekly.start) == "Sat 19:00"


@pytest.mark.slow
async def test_it_stops_after_three_empty_weeks_in_a_row(club, weekly):
    await weekly.open()
    await weekly.let_a_week_go_empty()
    await weekly.play_early(weekly.people[0])
    for _ in range(3):
        await weekly.let_a_week_go_empty()
    await club.restart()
    assert weekly.endings == ["too_few", "played_out", "too_few", "too_few", "too_few"]
    assert "After 3 empty weeks" in text(weekly.message)
    await weekly.type("time", "Saturday 19:00")
    await weekly.let_a_week_go_empty()
    assert weekly.endings[5:] == ["too_few", None]


async def test_the_next_week_waits_for_the_database(club, weekly):
    await weekly.open()
    save = TournamentStore.save

    async def nothing_new(store, before, after):
        if before is None:
            raise StorageUnavailable("full")
        return await save(store, before, after)

    with patch.object(TournamentStore, "save", nothing_new):
        await weekly.confirm("skip")
    await club.wait(RETRY_SECONDS + 1)
    assert weekly.endings == ["skipped", None]


async def test_a_forgotten_champion_leaves_the_sign_up_the_standings_and_the_role(club, weekly):
    champion = weekly.people[1]
    await weekly.let_the_bot(manage_roles=True)
    await weekly.open()
    await weekly.pick("champion", weekly.prize)
    await weekly.play_early(champion)
    standings = text(await weekly.standings())
    assert "Reigning champion: **p01**" in standings and "🥇 p01 · 👑 1 · 12 " in standings
    await club.restart()
    await forget(club, champion)
    assert "p01" not in text(weekly.message) + text(await weekly.standings())
    assert not weekly.holders() and not holding(club, champion)


@pytest.mark.parametrize(("action", "undoing"), [("bar", "unbar"), ("hide", "show")])
async def test_a_banned_or_hidden_champion_does_not_reign(club, weekly, action, undoing):
    champion = weekly.people[1]
    await weekly.let_the_bot(manage_roles=True)
    await weekly.open()
    await weekly.pick("champion", weekly.prize)
    await weekly.play_early(champion)
    panel = (await club.slash(club.mod, "moderate", player=champion)).response
    for verb, reigns in ((action, False), (undoing, True)):
        [press] = [x for x in buttons(panel, "moderate") if x.argument.startswith(f"{verb}.")]
        await club.click(club.mod, panel, press)
        assert ("p01" in text(weekly.message)) == bool(weekly.holders()) == reigns


@pytest.mark.slow
async def test_a_restore_leaves_one_sign_up_one_event_and_one_holder_of_the_role(club, weekly):
    await weekly.let_the_bot(manage_roles=True)
    await weekly.open()
    await weekly.pick("champion", weekly.prize)
    await weekly.play_early(weekly.people[0])
    backup = take_backup(club)
    await weekly.play_early(weekly.people[1])
    await weekly.down_until(-DAY)
    await restore(club, backup)
    await club.wait(120)
    assert weekly.endings == ["played_out", "missed", None]
    assert len(sign_ups(club)) == len(weekly.events) == 1
    assert weekly.holders() == [weekly.people[0]]


async def test_a_restore_does_not_bring_back_a_week_that_was_skipped(club, weekly):
    await weekly.open()
    first, backup = weekly.start, take_backup(club)
    await weekly.confirm("skip")
    await restore(club, backup)
    await club.wait(1)
    assert weekly.weeks == [(first, "skipped"), (first + WEEK, None)]
    assert len(sign_ups(club)) == len(weekly.events) == 1


async def test_a_restore_does_not_bring_back_one_that_was_stopped(club, weekly):
    await weekly.open()
    backup = take_backup(club)
    await weekly.confirm("stop")
    await restore(club, backup)
    assert weekly.endings == ["called_off"] and not weekly.events


@pytest.mark.parametrize("while_down", [False, True])
async def test_it_stops_when_its_channel_is_deleted(club, weekly, while_down):
    await weekly.open()
    await club.unheard_if(while_down, weekly.backend.delete_channel, club.channel.id)
    if while_down:  # which shows when the sign-up is next posted
        await weekly.down_until(-700)
        await club.wait(200)
    assert weekly.endings == ["channel_deleted"] and not weekly.events
    assert club.sql("SELECT is_stopped FROM series") == [(1,)]


@pytest.mark.parametrize("while_down", [False, True])
async def test_it_stops_when_the_bot_is_removed_and_is_erased_later(club, weekly, while_down):
    await weekly.open()
    await club.unheard_if(while_down, weekly.backend.remove_guild, club.guild.id)
    assert weekly.endings == ["bot_removed"]
    await club.restart(down_for=31 * DAY)
    assert not holding(club, club.guild)


async def test_the_reminder_pings_the_chosen_role_and_no_other(club, weekly):
    quiet, loud = (
        club.guild.create_role(name, mentionable=name == "loud") for name in ("quiet", "loud")
    )
    await weekly.open(name=quiet.mention)
    await weekly.pick("ping", loud)
    await weekly.down_until(-700)
    mark = len(club.env.http_requests)
    await club.wait(200)
    [sent] = [x for x in club.requests_since(mark, "POST") if "get a seat" in str(x.json)]
    assert list(map(int, sent.json["allowed_mentions"]["roles"])) == [loud.id]


async def test_a_role_that_was_deleted_is_not_pinged(club, weekly):
    role = club.guild.create_role("regulars", mentionable=True)
    await weekly.open()
    await weekly.pick("ping", role)
    await weekly.enter_all()
    await club.unheard_if(False, weekly.backend.delete_role, club.guild.id, role.id)
    await weekly.down_until(-700)
    await club.wait(200)
    [reminder] = weekly.reminders
    assert "<@&" not in reminder.content and "Role to ping" in text(await weekly.panel())


async def test_the_role_to_ping_must_be_one_that_the_moderator_could_ping(club, weekly):
    await weekly.open()
    [people] = [one for one in weekly.server.roles.values() if one.name == "people"]
    await weekly.edit_role(people, permissions=people.permissions & ~MENTION_EVERYONE)
    assert "could ping yourself" in await weekly.pick("ping", weekly.prize)
    await weekly.edit_role(people, permissions=people.permissions | MENTION_EVERYONE)
    assert "or I can't ping it" in await weekly.pick("ping", weekly.prize)
    await weekly.pick("ping")
    assert club.sql("SELECT ping_role_id FROM series") == [(None,)]
