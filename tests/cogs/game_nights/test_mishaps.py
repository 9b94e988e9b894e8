from engine.table.timing import DAY
from engine.tournament.tournament import REMINDER_SECONDS
from tests.club import buttons, text
from tests.stored import restore, take_backup


async def test_a_reminder_that_discord_drops_is_sent_again(club, weekly, monkeypatch):
    await weekly.open()
    await weekly.enter_all()
    await weekly.down_until(-REMINDER_SECONDS - 60)
    channels, failures = club.env.bot.channels, [TimeoutError()]
    send = channels.send

    async def flaky(*args):
        if failures:
            raise failures.pop()
        return await send(*args)

    monkeypatch.setattr(channels, "send", flaky)
    await weekly.wait_until(-REMINDER_SECONDS + 5)
    assert not failures and not weekly.reminders
    await club.wait(60)
    assert len(weekly.reminders) == 1


async def test_a_sign_up_that_is_purged_comes_back(club, weekly):
    await weekly.open()
    old = weekly.message
    weekly.backend.delete_message(club.channel.id, old.id)
    await club.env.settle()
    await club.wait(61)
    assert weekly.message.id != old.id and buttons(weekly.message, "enter")


async def test_a_later_hour_chosen_after_the_game_is_for_next_week(club, weekly):
    await weekly.open()
    first = weekly.start
    await weekly.play_early(weekly.people[0])
    await weekly.type("time", "Friday 21:30")
    assert weekly.start == first + 7 * DAY + 90 * 60


async def test_a_short_delay_does_not_seat_those_who_never_answered(club, weekly):
    await weekly.open()
    await weekly.enter_all()
    await weekly.down_until(-REMINDER_SECONDS - 60)
    await weekly.wait_until(-120)
    await weekly.type("time", "Friday 20:05")
    assert club.sql("SELECT DISTINCT status FROM entrants") == [("away",)]


async def test_a_turn_a_day_is_too_slow_for_every_week(club, weekly):
    assert "faster pace" in text((await weekly.open(pace="relaxed")).response)
    assert not weekly.weeks


async def test_a_champion_who_lost_the_role_gets_it_back_by_winning_again(club, weekly):
    await weekly.let_the_bot(manage_roles=True)
    await weekly.open()
    await weekly.pick("champion", weekly.prize)
    winner = weekly.people[0]
    await weekly.play_early(winner)
    weekly.server.members[winner.id].role_ids.remove(weekly.prize.id)
    await weekly.play_early(winner)
    assert weekly.holders() == [winner]


async def test_a_restore_repeats_no_reminder_and_brings_back_no_role(club, weekly):
    await weekly.let_the_bot(manage_roles=True)
    await weekly.open()
    await weekly.pick("champion", weekly.prize)
    await weekly.enter_all()
    await weekly.down_until(-REMINDER_SECONDS - 60)
    backup = take_backup(club)
    await weekly.pick("champion")
    await club.wait(120)
    await restore(club, backup)
    await club.wait(60)
    assert len(weekly.reminders) == 1
    assert club.sql("SELECT champion_role_id FROM series") == [(None,)]
