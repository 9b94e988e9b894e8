import json
import secrets
from random import Random
from types import SimpleNamespace

import pytest

from engine.cards import points
from engine.table.timing import DAY
from engine.verify import verify_record
from tests.club import buttons, labels, moves, privately, text
from tests.dailies import play_deals, ran, today


@pytest.fixture(autouse=True)
def fixed_dailies(monkeypatch):
    monkeypatch.setattr(
        "storage.daily_runs.secrets", SimpleNamespace(token_bytes=Random(5).randbytes)
    )


def margins(club, who):
    table_ids = club.sql(
        "SELECT id FROM tables JOIN seats ON table_id = id JOIN players ON key = player_key "
        "WHERE user_id = ? AND ending = 'played_out' ORDER BY id",
        who.id,
    )
    found = []
    for (table_id,) in table_ids:
        [(steps,)] = club.sql("SELECT COUNT(*) FROM moves WHERE table_id = ?", table_id)
        mine, theirs = club.leaks.game_at(table_id, steps).results[0].hands
        found.append(points(theirs) - points(mine))
    return found


async def daily_board(club):
    return text((await club.slash(club.dan, "leaderboard", board="daily")).response)


@pytest.mark.slow
async def test_everyone_on_a_server_plays_the_same_five_deals_in_private(club):
    first, _ = await play_deals(club, club.ann), await play_deals(club, club.bob)

    seeds = club.sql("SELECT seed FROM tables ORDER BY id")
    assert seeds[:5] == seeds[5:] and len(set(seeds)) == 5
    assert club.sql("SELECT DISTINCT level FROM seats WHERE seat = 1") == [("expert",)]
    assert not club.public()
    total = sum(margins(club, club.ann))
    assert margins(club, club.ann) == margins(club, club.bob)
    assert f"{total:+}" in text(first)
    assert (await daily_board(club)).count(f"**{total:+}**") == 2
    assert not club.sql("SELECT * FROM ratings") and not club.sql("SELECT * FROM standings")


async def test_the_seeds_are_secret_and_differ_by_server_and_day(club, monkeypatch):
    monkeypatch.setattr("storage.daily_runs.secrets", secrets)
    other = club.env.create_guild("other")
    await other.add_member(club.env.create_user("eve")).slash(
        other.create_text_channel("c"), "eights daily"
    )
    await club.slash(club.ann, "daily")
    first = club.sql("SELECT seed FROM daily_seeds")
    club.sql("DELETE FROM daily_seeds")
    await club.slash(club.bob, "daily")  # the same server and day, drawn again
    await club.wait(DAY)
    await club.slash(club.ann, "daily")
    assert len({*first, *club.sql("SELECT seed FROM daily_seeds")}) == 20


@pytest.mark.slow
async def test_a_run_is_resumed_anywhere_after_a_restart_and_has_no_hints(club):
    hand = await play_deals(club, club.ann, deals=2)
    before = text(hand)
    assert "deal 3 of 5" in before and "Hint" not in labels(hand)
    assert f"<t:{int(club.env.now().timestamp() + DAY)}:t>" in before
    assert "no hints" in privately(await club.press_anyway(club.ann, hand, "c8:hint:3:0:yes"))
    den = club.guild.create_text_channel("den")
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    await club.restart(down_for=3600)
    assert privately(await club.slash(club.ann, "daily", den)) == before


@pytest.mark.slow
async def test_there_is_one_try_a_day_however_it_is_asked_for(club):
    screen = await play_deals(club, club.ann, deals=1)
    for _ in range(2):
        club.send_press(club.ann, screen, "c8:daily:1:0")
    await club.env.settle()
    assert "`/eights daily` picks it up" in privately(await club.slash(club.ann, "leave"))
    assert "on this server: 0" in privately(await club.slash(club.mod, "moderate"))
    assert "one try" in privately(await club.press_anyway(club.ann, screen, "c8:rematch:1:0"))
    await play_deals(club, club.ann, deals=4)
    assert "Share" in labels((await club.slash(club.ann, "daily")).response)
    assert club.sql("SELECT daily_deal FROM tables") == [(deal,) for deal in range(1, 6)]


@pytest.mark.slow
async def test_an_unfinished_run_ranks_below_the_finished_ones(club):
    await play_deals(club, club.ann)
    await play_deals(club, club.bob, deals=4)
    club.sql("UPDATE daily_runs SET margin = IIF(finished = 5, -900, 900)")
    _, _, first, second, *_ = (await daily_board(club)).splitlines()
    assert first == "🥇 ann · **-900**" and second == "` 2` bob · **+900** · 4 of 5 deals"


@pytest.mark.slow
@pytest.mark.parametrize("bot_is_down", [False, True])
async def test_a_run_closes_at_midnight_and_a_new_one_begins(club, bot_is_down):
    hand = await play_deals(club, club.ann, deals=1)
    move, steps = moves(hand)[0], club.steps()
    await (club.restart(down_for=DAY) if bot_is_down else club.wait(DAY))
    await club.press_anyway(club.ann, hand, move)
    assert "has ended" in text(hand) and club.steps() == steps
    assert "No results yet" in await daily_board(club)
    assert "deal 1 of 5" in privately(await club.slash(club.ann, "daily"))


async def test_play_on_after_midnight_does_not_begin_the_next_days_run(club):
    run = (await club.press(club.ann, await play_deals(club, club.ann, deals=1), "run")).response
    await club.wait(DAY)
    await club.ann.click(run, label="Keep playing")
    assert "1 of 5 deals" in text(run) and len(club.endings()) == 2


@pytest.mark.slow
async def test_yesterdays_board_and_final_place_can_still_be_seen(club):
    await play_deals(club, club.ann)
    await club.wait(DAY)
    board = (await club.slash(club.ann, "leaderboard", board="daily")).response
    await club.ann.click(board, label="Yesterday")
    assert "Yesterday's daily\n🥇 __ann__" in text(board)
    assert "ranked #1 · " in privately(await club.press(club.ann, board, "run"))
    await club.ann.click(board, label="Today")
    assert "No results yet" in text(board)


@pytest.mark.slow
async def test_sharing_shows_the_streak_and_no_card(club):
    for skipped_days, streak in ((0, 1), (0, 2), (1, 1)):
        await club.wait((1 + skipped_days) * DAY)
        await club.press(club.ann, await play_deals(club, club.ann), "share")
        shared = club.public()[-1]
        assert not shared.ephemeral and f"{streak}-day streak" in text(shared)
    assert not any(mark in text(shared) for mark in ("<:", *"♠♥♦♣"))
    assert "deal 1 of 5" in privately(await club.press(club.bob, shared, "daily"))
    assert "ann" in text(shared)


@pytest.mark.slow
async def test_review_and_record_open_when_the_day_is_over(club):
    run = await play_deals(club, club.ann)
    assert not buttons(run, "review", "record")
    for verb in ("review", "record"):
        early = await club.press_anyway(club.ann, run, f"c8:{verb}:1:0")
        assert "when the day is over" in privately(early)

    await club.wait(DAY)
    today = (await club.slash(club.ann, "daily")).response
    summary = (await club.press(club.ann, today, "run")).response
    yesterday = (await club.press(club.ann, summary, "run")).response

    assert len(buttons(yesterday, "review")) == len(buttons(yesterday, "record")) == 5
    assert "real choice" in privately(await club.press(club.ann, yesterday, "review"))
    file = (await club.press(club.ann, yesterday, "record")).response.attachments[0]
    assert verify_record(json.loads(await file.read())).outcome


async def test_yesterdays_run_is_reached_from_the_board_without_starting_todays(club):
    await play_deals(club, club.ann, deals=1)
    await club.wait(DAY)
    board = (await club.slash(club.dan, "leaderboard", board="daily")).response
    assert buttons((await club.press(club.ann, board, "run")).response, "review")
    assert "haven't played a daily" in privately(await club.press(club.bob, board, "run"))
    assert len(club.sql("SELECT * FROM daily_runs")) == 1


async def test_being_forgotten_buys_no_second_try_and_the_mark_goes_with_the_day(club):
    hand = await play_deals(club, club.ann, deals=1)
    await club.press_anyway(club.ann, hand, "c8:forget:0:0:yes")
    assert "had today's try" in privately(await club.slash(club.ann, "daily"))
    assert "No results yet" in await daily_board(club)
    assert "deal 1 of 5" in privately(await club.slash(club.bob, "daily"))
    await club.wait(DAY)
    assert not club.sql("SELECT * FROM daily_tries")
    assert "deal 1 of 5" in privately(await club.slash(club.ann, "daily"))


@pytest.mark.slow
async def test_a_run_is_shared_once(club):
    run = await play_deals(club, club.ann)
    [share] = buttons(run, "share")
    club.env.inject_error("POST", "/webhooks/*", status=500)
    await club.press_anyway(club.ann, run, share)
    assert not club.public()
    for _ in range(3):
        club.send_press(club.ann, run, share)
    await club.env.settle()
    await club.restart()
    await club.press_anyway(club.ann, run, share)
    assert len(club.public()) == 1 and "shared" in text(run) and not buttons(run, "share")


@pytest.mark.slow
async def test_a_new_season_leaves_the_daily_boards_alone(club):
    await play_deals(club, club.bob)
    await club.wait(DAY)
    await play_deals(club, club.ann, deals=2)
    await club.press_anyway(
        club.mod, (await club.slash(club.mod, "settings")).response, "c8:season:0:1"
    )
    board = (await club.slash(club.cat, "leaderboard", board="daily")).response
    assert "ann" in text(board) and "2 of 5 deals" in text(board)
    await club.cat.click(board, label="Yesterday")
    assert "bob" in text(board)


async def test_a_deal_cut_short_by_midnight_offers_its_record_the_next_day(club):
    run = (await club.press(club.ann, await play_deals(club, club.ann, deals=1), "run")).response
    assert not buttons(run, "record")
    await club.wait(DAY)
    await club.ann.click(run, label="Keep playing")
    assert labels(run)[:3] == ["Review 1", "Record 1", "Record 2"]
    file = (await club.ann.click(run, label="Record 2")).response.attachments[0]
    assert json.loads(await file.read())["events"][-1]["event"] == "stopped"


@pytest.mark.slow
async def test_a_personal_best_is_said_only_when_a_finished_run_beats_a_finished_one(club):
    ran(club, club.ann, 900, days_ago=2, deals=4)
    ran(club, club.bob, 900, days_ago=2)
    assert "best" not in text(await play_deals(club, club.ann))
    total = sum(margins(club, club.ann))

    ran(club, club.ann, total, days_ago=1)
    level = privately(await club.slash(club.ann, "daily"))
    assert f"Your previous best: {total:+}" in level and "New personal" not in level

    club.sql("UPDATE daily_runs SET margin = -900 WHERE day = ?", today(club) - 1)
    run = (await club.slash(club.ann, "daily")).response
    assert "New personal best!** Your old best was -900." in text(run)
    await club.press(club.ann, run, "share")
    assert "New personal best" in text(club.public()[-1])


async def test_an_unfinished_run_is_no_personal_best(club):
    ran(club, club.ann, -900, days_ago=1)
    run = await club.press(club.ann, await play_deals(club, club.ann, deals=1), "run")
    assert "-900" in privately(run) and "New personal" not in privately(run)


async def test_the_history_pages_through_ones_own_days_and_opens_one(club):
    first_day = today(club)
    await play_deals(club, club.ann, deals=1)
    await club.wait(8 * DAY)
    for days_ago in range(8):
        ran(club, club.ann, 10 * days_ago, days_ago, deals=3 if days_ago == 7 else 5)
    for who in (club.bob, club.cat):
        ran(club, who, 99, days_ago=1)
    club.sql("UPDATE players SET hidden = 1 WHERE name = 'cat'")
    board = (await club.slash(club.ann, "leaderboard", board="daily")).response
    shown = (await club.press_anyway(club.ann, board, f"c8:run:0:0:{first_day}")).response

    await club.ann.click(shown, label="History")
    assert shown.ephemeral and text(shown).splitlines()[2:6] == [
        "🌟 Personal best: **+60** on 3 January 2026",
        "Fri 9 Jan · **±0** · ranked #1 so far",
        "Thu 8 Jan · **+10** · 🥈",
        "Wed 7 Jan · **+20** · 🥇",
    ]
    await club.ann.click(shown, label="Older")
    assert "Fri 2 Jan · **+70** · 3 of 5 deals" in text(shown) and labels(shown) == ["Newer"]
    await club.ann.select(shown, [str(first_day)], custom_id="c8:run:0:0")
    assert "Daily · 1 January 2026" in text(shown) and buttons(shown, "review")
    assert "haven't played a daily" in privately(
        await club.press_anyway(club.dan, board, "c8:history:0:0")
    )
