"""After a restore, Discord's messages and buttons are ahead of the database."""

from collections import Counter

import pytest

from engine.table.timing import DAY
from storage.carry_over import NEVER_REUSED
from tests.club import buttons, labels, privately, text
from tests.cogs.support import HOUR, choose_recap_channel, posts, save
from tests.dailies import play_deals, ran
from tests.game_night import Night
from tests.stored import restore, take_backup

even_if_lost = pytest.mark.parametrize("lost", [False, True])


@pytest.mark.slow
async def test_every_id_that_is_given_out_once_is_known_to_a_restore(club):
    counted = club.sql("SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'")
    assert {name for (name,) in counted} == set(NEVER_REUSED)


@pytest.mark.slow
@even_if_lost
async def test_a_podium_goes_back_to_its_sign_up(club, lost):
    night = Night(club, 3)
    await night.sign_up(rounds=1, threads=False)
    backup = take_backup(club)
    await night.press(night.people[0], "begin")
    await night.play_round()
    assert "Again" in labels(night.message)
    await restore(club, backup, lost=lost)
    [message] = [one for one in club.public() if buttons(one, "format")]
    assert "3 entered" in text(message) and "Again" not in labels(message)


@pytest.mark.slow
@even_if_lost
@pytest.mark.parametrize(("command", "verb"), [("tournament", "enter"), ("start", "join")])
async def test_an_old_button_joins_nothing_new(club, lost, command, verb):
    backup, old = take_backup(club), []
    for _ in range(2):  # the same backup may be restored again
        old += buttons((await club.slash(club.ann, command)).response, verb)
        await club.wait(1)
        await restore(club, backup, lost=lost)
    new = (await club.slash(club.cat, command)).response
    for press in old:
        assert "don't know" in privately(await club.press_anyway(club.bob, new, press))
    assert "bob" not in text(new)


@pytest.mark.slow
@even_if_lost
async def test_an_old_button_deletes_no_other_rules(club, lost):
    await club.lobby(club.ann)
    backup = take_backup(club)
    await save(club, club.ann, "Old")
    question = (await club.slash(club.ann, "help", rules="Old")).response
    await club.press(club.ann, question, "unsave")
    await restore(club, backup, lost=lost)
    await save(club, club.ann, "New")
    await club.press(club.ann, question, "unsave")
    assert club.sql("SELECT name FROM saved_rules") == [("New",)]


@pytest.mark.slow
@even_if_lost
async def test_no_old_puzzle_button_comes_to_work_again(club, lost):
    puzzle = (await club.slash(club.ann, "puzzle")).response
    backup = take_backup(club)
    while club.sql("SELECT step FROM puzzlers") == [(0,)]:
        await club.press(club.ann, puzzle, "puzzle")
    [(used,)] = club.sql("SELECT step FROM puzzlers")
    await restore(club, backup, lost=lost)
    again = (await club.slash(club.ann, "puzzle")).response
    assert min(press.step for press in buttons(again, "puzzle")) > used


@pytest.mark.slow
@pytest.mark.parametrize(("command", "verb"), [("tournament", "enter"), ("start", "join")])
async def test_a_message_that_was_posted_anew_since_is_redrawn_and_gets_no_twin(
    club, command, verb
):
    first = (await club.slash(club.ann, command)).response
    backup = take_backup(club)
    club.env.inject_error("PATCH", club.edits_of(first, "token"), status=400, code=50083, times=1)
    await club.press(club.bob, first, verb)
    await club.slash(club.ann, "hand")
    [moved] = club.public()
    assert moved.id != first.id and "bob" in text(moved)
    await restore(club, backup)
    assert [one.id for one in club.public()] == [moved.id] and "bob" not in text(moved)


@pytest.mark.slow
async def test_games_opened_since_lose_their_messages_and_pings_but_results_stay(club, beats):
    backup = take_backup(club)
    result = await beats(club.ann, club.bob)
    lobby = await club.lobby(club.ann, club.bob)
    await club.wait(61)  # so that bob is pinged for the deal
    await club.press(club.ann, lobby, "start")
    await club.slash(club.cat, "tournament")
    await club.wait(31)
    assert len(club.public()) == 5
    await restore(club, backup)
    await club.wait(1)
    assert [one.id for one in club.public()] == [result.id]


async def test_a_lobby_that_was_dealt_since_loses_its_ping_and_can_be_dealt_again(club):
    table = await club.lobby(club.ann, club.bob)
    await club.wait(61)  # so that bob is pinged for the deal
    backup = take_backup(club)
    await club.press(club.ann, table, "start")
    assert club.pings(club.bob)
    await restore(club, backup)
    await club.wait(1)
    assert not club.pings(club.bob)
    await club.press(club.ann, table, "start")
    assert len(club.pings(club.bob)) == 1


async def test_a_thread_made_since_is_archived(club):
    backup = take_backup(club)
    await club.slash(club.ann, "start", thread=True)
    await restore(club, backup)
    await club.wait(HOUR)
    [thread] = club.threads()
    assert club.env.backend.get_channel(thread.id).thread_metadata.archived


async def test_a_round_is_not_announced_twice(club):
    night = Night(club, 3)
    await night.begin(threads=False)
    club.sql("UPDATE meetings SET pinged = 0")  # as it is for a moment after the deal
    backup = take_backup(club)
    club.sql("UPDATE meetings SET pinged = 1")
    await restore(club, backup)
    assert len(night.pings(night.people[1])) == 1


@pytest.mark.slow
@even_if_lost
async def test_no_recap_is_posted_twice_and_the_next_comes(club, lost):
    news = club.guild.create_text_channel("news")
    await choose_recap_channel(club, news)
    await club.wait(3 * DAY)
    ran(club, club.ann, 30)
    backup = take_backup(club)
    await club.wait(DAY + HOUR)
    assert len(posts(club, news)) == 2  # Sunday's, and the week's
    await restore(club, backup, lost=lost)
    await club.wait(HOUR)
    assert len(posts(club, news)) == 2
    ran(club, club.bob, 30)
    await club.wait(DAY)
    assert len(posts(club, news)) == 3


@pytest.mark.slow
async def test_a_run_is_not_shared_twice(club):
    await play_deals(club, club.ann)
    backup = take_backup(club)
    run = (await club.slash(club.ann, "daily")).response
    [share] = buttons(run, "share")
    await club.click(club.ann, run, share)
    await restore(club, backup)
    await club.press_anyway(club.ann, run, share)
    assert len(club.public()) == 1


async def test_the_commands_are_registered_again(club):
    backup, mark = take_backup(club), len(club.env.http_requests)
    await restore(club, backup)
    assert club.requests_since(mark, "PUT", "/commands")


async def switch_alerts(club, who, *, on):
    answer = await club.press(who, (await club.slash(who, "help")).response, "alerts")
    if not on:
        await club.press(who, answer.response, "alerts")


async def alerted_by_a_lobby(club):
    await club.slash(club.dan, "play")
    return [who for who in (club.ann, club.bob, club.cat) if club.pings(who)]


async def test_game_alerts_stay_as_people_have_set_them_since(club):
    for who in (club.ann, club.bob, club.cat):
        await switch_alerts(club, who, on=who is not club.cat)
    backup = take_backup(club)
    await switch_alerts(club, club.bob, on=False)
    await switch_alerts(club, club.cat, on=True)
    await restore(club, backup)
    assert await alerted_by_a_lobby(club) == [club.ann, club.cat]


async def test_the_game_alert_of_someone_who_is_new_since_is_kept(club):
    backup = take_backup(club)
    await switch_alerts(club, club.cat, on=True)
    await restore(club, backup)
    assert await alerted_by_a_lobby(club) == [club.cat]


async def test_game_alerts_are_the_backups_if_the_database_was_lost(club):
    await switch_alerts(club, club.ann, on=True)
    await restore(club, take_backup(club), lost=True)
    assert await alerted_by_a_lobby(club) == [club.ann]


async def test_nobody_gets_a_second_game_alert_within_the_hour(club):
    await switch_alerts(club, club.ann, on=True)
    backup = take_backup(club)
    assert await alerted_by_a_lobby(club) == [club.ann]
    await restore(club, backup)
    await club.wait(1)
    assert await alerted_by_a_lobby(club) == []


@pytest.mark.slow
@even_if_lost
async def test_a_running_score_goes_back_to_the_backups_and_counts_on(club, lost):
    people, wins = (club.ann, club.bob), Counter()

    async def play_on_to_a_rematch():
        for who in people:
            await club.slash(who, "hand")
        await club.play(*people)
        wins.update(name for name, verdict in club.verdicts().items() if verdict == "win")
        result = text(club.hand(club.ann))
        for who in people:
            await club.press(who, club.hand(who), "rematch")
        return result

    await club.game(*people, rules="casual")
    await play_on_to_a_rematch()
    backup, stored = take_backup(club), wins.copy()
    await play_on_to_a_rematch()
    await restore(club, backup, lost=lost)
    wins = stored
    result = await play_on_to_a_rematch()
    score = ", ".join(f"{name} **{count}**" for name, count in wins.most_common())
    assert wins.total() == 2 and f"Wins so far: {score}\n" in result
