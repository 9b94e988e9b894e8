from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import discord
import pytest

from tests.club import buttons, labels, privately, text
from tests.game_night import Night

TOKYO = ZoneInfo("Asia/Tokyo")
MINUTE, HOUR = 60, 3600
LOCALES = "en-US de es-ES fr it ja ko nl pl pt-BR ru tr uk zh-CN"


async def move_to_tokyo(club):
    with club.env._bot_scope():
        await club.env.bot.store.servers.change_settings(club.guild.id, time_zone=TOKYO.key)


def in_days(club, days):
    day = club.env.now().astimezone(TOKYO) + timedelta(days)
    return datetime(day.year, day.month, day.day, 20, tzinfo=TOKYO)


def starts(club):
    return [moment for (moment,) in club.sql("SELECT starts_at FROM tournaments ORDER BY id")]


async def suggestions(club, typed):
    return await club.ann.autocomplete(club.channel, "eights tournament", "at", typed)


def reminders(club):
    return [one for one in club.public() if "to get a seat" in text(one)]


async def confirm(night, people):
    for who in people:
        await night.club.press(who, reminders(night.club)[-1], "enter")


async def reminded(club, people, **options):
    """A sign-up ten minutes before its start, just after the reminder."""
    night = Night(club, people)
    await night.sign_up(starts_in=60, **options)
    await club.wait(50 * MINUTE + 1)
    return night


async def test_a_start_is_read_on_the_servers_clock_and_shown_on_each_readers(club):
    await move_to_tokyo(club)
    meant = in_days(club, 3)
    sign_up = (await club.slash(club.ann, "tournament", at=f"{meant:%a} 8pm")).response
    assert starts(club) == [meant.timestamp()] and f"<t:{meant.timestamp():.0f}:" in text(sign_up)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"at": "2020-01-03 20:00"}, "already passed"),
        ({"at": "friday 8"}, "Morning or evening?"),
        ({"at": "friday 20:00", "starts_in": 5}, "not both"),
        ({"name": "\u200b"}, "invisible"),
    ],
)
async def test_a_bad_start_or_name_is_refused_with_the_reason(club, options, reason):
    assert reason in privately(await club.slash(club.ann, "tournament", **options))
    assert not starts(club)


async def test_autocomplete_shows_the_moment_and_its_choice_opens_that_moment(club):
    await move_to_tokyo(club)
    meant = in_days(club, 1)
    [choice] = await suggestions(club, "tomorrow 20:00")
    assert choice["name"] == f"{meant:%A}, {meant.day} {meant:%B %Y} 20:00 (Asia/Tokyo)"
    await club.slash(club.ann, "tournament", at=choice["value"])
    assert starts(club) == [meant.timestamp()]


async def test_autocomplete_reads_its_own_words_back_in_every_language(club):
    """Discord sends a choice's words in place of its value once someone has edited them."""
    await move_to_tokyo(club)
    for locale in LOCALES.split():
        club.locales[club.ann.id] = locale
        choices = await suggestions(club, "")
        assert len(choices) == 3
        for choice in choices:
            assert await suggestions(club, choice["name"]) == [choice]


async def test_autocomplete_says_why_it_understood_nothing(club):
    [choice] = await suggestions(club, "friday 8")
    assert "Morning or evening?" in choice["name"] and choice["value"] == "friday 8"


async def test_a_name_stays_text_wherever_it_is_shown(club):
    night = await reminded(club, 3, name=f"@everyone <@{club.bob.id}> [a](b) `/eights play`")
    listing = (await club.slash(club.cat, "tournament")).response
    for message in (night.message, *reminders(club), listing):
        shown = text(message)
        assert "everyone" in shown and r"\[a\]\(b\)" in shown and r"\`\/eights play\`" in shown
        assert "@everyone" not in shown and f"<@{club.bob.id}>" not in shown
    assert len(reminders(club)) == 1 and not club.pings(club.bob)


async def test_one_reminder_pings_the_entrants_and_brings_the_sign_up_down(club):
    night = Night(club, 3)
    await night.sign_up(starts_in=60)
    first = night.message.id
    await club.wait(50 * MINUTE - 5)
    assert not reminders(club) and night.message.id == first
    await club.wait(9 * MINUTE)
    assert all(len(night.pings(who)) == 1 for who in night.people)
    assert len(club.public()) == 2 and night.message.id != first
    assert "I'm here" in labels(night.message)


@pytest.mark.parametrize(("after", "down_for"), [(40, 0), (49, 4), (51, 0), (49, 13), (49, 300)])
async def test_a_restart_neither_loses_nor_repeats_the_reminder(club, after, down_for):
    night = Night(club, 3)
    await night.sign_up(starts_in=60)
    first = night.message.id
    await club.wait(after * MINUTE)
    await club.restart(down_for=down_for * MINUTE)
    await club.wait(max(52 - after - down_for, 2) * MINUTE)
    await club.restart()
    assert len(reminders(club)) == 1 and len(club.public()) == 2 and night.message.id != first
    await confirm(night, night.people)
    await club.wait(MINUTE)
    assert night.stage == ("sign_up", 0)
    [(deadline,)] = club.sql("SELECT deadline FROM tournaments")
    await club.wait(deadline - club.env.now().timestamp() + 1)
    assert night.seatings(1) == [{"p00", "p01", "p02"}]


async def test_a_reminder_that_was_stored_but_not_sent_goes_out_after_a_restart(club):
    night = Night(club, 3)
    await night.sign_up(starts_in=60)
    await club.stop()
    club.sql("UPDATE tournaments SET reminder = 'due'")
    await club.restart(down_for=51 * MINUTE)
    await club.restart()
    assert len(reminders(club)) == 1


async def test_after_an_outage_over_the_check_in_people_still_get_to_answer(club):
    night = await reminded(club, 3)
    await club.restart(down_for=HOUR)
    await club.wait(3 * MINUTE)
    await confirm(night, night.people)
    await club.wait(4 * MINUTE)
    assert night.seatings(1) == [{"p00", "p01", "p02"}]


@pytest.mark.slow
async def test_a_big_field_is_reminded_once_each(club):
    night = await reminded(club, 30)
    assert len(reminders(club)) == 2 and all(len(night.pings(who)) == 1 for who in night.people)


async def test_only_those_who_confirm_or_come_late_are_seated(club):
    night = await reminded(club, 5)
    await confirm(night, night.people[:3])
    await night.press(club.ann, "enter")
    assert text(night.message).count("✅") == 4
    await club.wait(10 * MINUTE)
    assert night.seatings(1) == [{"p00", "p01", "p02", "ann"}]
    await confirm(night, [night.people[3]])
    await night.play_round([*night.people[:3], club.ann])
    await club.wait(31)
    assert set().union(*night.seatings(2)) == {"p00", "p01", "p02", "p03", "ann"}


async def test_an_entrant_who_first_answers_in_the_last_round_is_too_late(club):
    night = await reminded(club, 4, rounds=1)
    await confirm(night, night.people[:3])
    await club.wait(10 * MINUTE)
    answer = await club.press(night.people[3], reminders(club)[-1], "enter")
    assert "last round has started" in privately(answer)


async def test_with_too_few_it_waits_and_begins_soon_after_a_latecomer_makes_three(club):
    night = await reminded(club, 3)
    await confirm(night, night.people[:2])
    await club.wait(20 * MINUTE)
    await night.press(club.ann, "enter")
    await club.wait(31)
    assert night.seatings(1) == [{"p00", "p01", "ann"}]


async def test_it_waits_a_quarter_of_an_hour_for_latecomers(club):
    night = await reminded(club, 3)
    await club.wait(24 * MINUTE)
    assert night.stage == ("sign_up", 0)
    await club.wait(MINUTE)
    assert club.sql("SELECT ending FROM tournaments") == [("too_few",)]


async def test_a_relaxed_league_seats_everyone_without_asking(club):
    night = await reminded(club, 3, pace="relaxed")
    assert all(len(night.pings(who)) == 1 for who in night.people)
    await club.wait(10 * MINUTE)
    assert night.seatings(1) == [{"p00", "p01", "p02"}]


async def test_pressing_begin_counts_as_being_there(club):
    night = await reminded(club, 3)
    await confirm(night, night.people[1:])
    await night.press(night.people[0], "begin")
    assert night.seatings(1) == [{"p00", "p01", "p02"}]


async def test_the_command_points_to_an_open_tournament_before_it_makes_a_rival(club):
    await club.slash(club.ann, "tournament", name="Spring cup")
    sign_up = club.public()[-1]
    pointer = await club.slash(club.bob, "tournament", name="Rival")
    assert "Spring cup" in privately(pointer) and str(sign_up.id) in privately(pointer)
    await club.press(club.bob, pointer.response, "enter")
    assert "2 entered" in text(sign_up) and len(starts(club)) == 1
    [anyway] = buttons(pointer.response, "rival")
    for _ in range(2):
        club.send_press(club.bob, pointer.response, anyway)
    await club.env.settle()
    assert club.sql("SELECT name FROM tournaments") == [("Spring cup",), ("Rival",)]
    assert "## Rival" in text(club.public()[-1])


async def test_a_rival_that_a_restart_forgot_must_be_asked_for_again(club):
    await club.slash(club.ann, "tournament")
    pointer = (await club.slash(club.bob, "tournament")).response
    await club.restart()
    assert "a while ago" in privately(await club.press(club.bob, pointer, "rival"))


@pytest.mark.parametrize(("rounds", "tournaments"), [(2, 1), (1, 2)])
async def test_one_in_play_is_pointed_to_while_it_takes_latecomers(club, rounds, tournaments):
    await Night(club, 3).begin(rounds=rounds)
    await club.slash(club.ann, "tournament")
    assert len(starts(club)) == tournaments


async def test_a_tournament_in_a_hidden_channel_is_not_pointed_to(club):
    unseen = {club.bob: discord.PermissionOverwrite(view_channel=False)}
    hidden = club.guild.create_text_channel("staff", overwrites=unseen)
    await club.slash(club.ann, "tournament", hidden, name="Secret")
    assert "Secret" in privately(await club.slash(club.cat, "tournament"))
    assert not (await club.slash(club.bob, "tournament")).response.ephemeral


async def test_the_sign_up_says_who_can_begin_it_as_people_withdraw(club):
    night = Night(club, 2)
    await night.sign_up()
    for who in night.people:
        assert f"{who.name} or a moderator can press **Begin**" in text(night.message)
        await night.press(who, "withdraw")
    assert "A moderator can press **Begin**" in text(night.message)
