"""Ways to cheat the boards, and honest play that looks like them."""

import pytest

from engine.table.timing import DAY
from tests.club import text
from tests.cogs.support import forget, ratings


async def board(club, name):
    return text((await club.slash(club.mod, "leaderboard", board=name)).response)


async def more(club, table):
    return text(await club.details(club.mod, table))


async def walks_out(club, leaver, *others):
    table = await club.game(*others, leaver)
    await club.leave(leaver)
    return table


async def trade(beats, one, other, games):
    for game in range(games):
        table = await (beats(other, one) if game % 2 else beats(one, other))
    return table


@pytest.mark.slow
async def test_walking_out_costs_rating_every_time_and_puts_nobody_on_the_board(club, beats):
    costs = [1000]
    for _ in range(5):
        table = await walks_out(club, club.bob, club.ann)
        assert list(ratings(club)) == ["bob"] and ratings(club)["bob"] < costs[-1]
        costs.append(ratings(club)["bob"])
    assert "A loss for bob. Leaving or being away always costs rating" in await more(club, table)
    assert "No results yet" in await board(club, "rating")

    await beats(club.ann, club.bob)
    assert ratings(club)["ann"] > 1000 and "🥇 ann" in await board(club, "rating")


@pytest.mark.slow
async def test_a_second_account_that_throws_games_soon_stops_paying(club, beats):
    for _ in range(5):
        assert "stops counting" not in await more(club, await beats(club.ann, club.bob))
    after_five = ratings(club)
    for _ in range(2):
        shown = await more(club, await beats(club.ann, club.bob))
        await club.wait(8 * DAY)

    assert ratings(club) == after_five and after_five["ann"] < 1080
    assert "ann · **5 wins** · 5 games · 50 pts" in await board(club, "wins")
    assert "Won 7 of 7 games" in text((await club.slash(club.ann, "stats")).response)
    assert "No rating, win or points on the leaderboard for ann. Beating the same person" in shown
    assert "Not rated for bob" in shown and "Ratings:" not in shown

    # With no set position in it, this game replays after a restart.
    table = await club.game(club.ann, club.bob, target=1000)
    steps = club.steps()
    await club.play(club.ann, club.bob, until=lambda: club.steps() > steps + 20)
    await club.leave(club.bob)
    await club.restart()
    assert "on the leaderboard for ann. Beating the same person" in await more(club, table)


@pytest.mark.slow
async def test_a_friend_who_wins_one_back_or_a_new_season_makes_wins_count_again(club, beats):
    for _ in range(6):
        await beats(club.ann, club.bob)
    assert "Ratings:" in await more(club, await beats(club.bob, club.ann))
    assert "Ratings:" in await more(club, await beats(club.ann, club.bob))
    table = await beats(club.ann, club.bob)
    assert "Ratings:" not in await more(club, table)
    await club.press_anyway(club.mod, table, "c8:season:0:1")
    assert "Ratings:" in await more(club, await beats(club.ann, club.bob))


@pytest.mark.slow
async def test_no_limit_makes_leaving_free(club, beats):
    for _ in range(5):
        await beats(club.ann, club.bob)
    before = ratings(club)
    await walks_out(club, club.bob, club.ann)
    early = ratings(club)
    await club.game(club.ann, club.bob, target=1000)
    scores = len(club.sql("SELECT * FROM scores"))
    await club.play(club.ann, club.bob, until=lambda: club.sql("SELECT * FROM scores")[scores:])
    await club.leave(club.bob)

    assert club.verdicts() == {"ann": "win", "bob": "loss"}
    assert before["bob"] > early["bob"] > ratings(club)["bob"]
    assert ratings(club)["ann"] == before["ann"]


@pytest.mark.slow
async def test_a_spent_opponent_adds_nothing_to_a_win_over_others(club, beats):
    for _ in range(5):
        await beats(club.ann, club.bob)
    before = ratings(club)["ann"]
    table = await beats(club.ann, club.bob, club.cat, left=["KC", "QC"])
    assert (
        "Only partly rated for ann" in await more(club, table)
        and 0 < ratings(club)["ann"] - before < 10
    )
    assert "ann · **6 wins**" in await board(club, "wins")


@pytest.mark.slow
async def test_a_second_account_that_keeps_being_forgotten_soon_stops_paying(club, beats):
    for _ in range(6):
        for _ in range(3):
            table = await beats(club.ann, club.bob)
        shown = await more(club, table)
        await forget(club, club.bob)
    assert "ann · **1126 (new)**" in await board(club, "rating")
    assert "ann · **8 wins** · 8 games · 80 pts" in await board(club, "wins")
    assert "for ann. Once you're 120 rating up on people who have since deleted" in shown


@pytest.mark.slow
async def test_a_string_of_new_accounts_stops_paying_but_regulars_still_do(club, beats):
    await trade(beats, club.bob, club.cat, 6)
    for number in range(9):
        table = await beats(club.ann, club.member(f"new{number}"))
    assert "ann · **8 wins**" in await board(club, "wins") and ratings(club)["new8"] < 1000
    assert "for ann. Beating newcomers stops counting" in await more(club, table)
    assert "stops counting" in await more(club, await beats(club.ann, club.bob))

    await club.wait(7 * DAY)
    assert "stops counting" not in await more(club, await beats(club.ann, club.bob))
    assert "stops counting" in await more(club, await beats(club.ann, club.dan))


@pytest.mark.slow
async def test_games_with_the_winner_do_not_make_an_account_a_regular(club, beats):
    await trade(beats, club.bob, club.ann, 6)
    for number in range(10):
        await beats(club.ann, club.member(f"new{number}"))
    await club.wait(7 * DAY)
    assert "Beating newcomers stops counting" in await more(club, await beats(club.ann, club.bob))


@pytest.mark.slow
async def test_friends_have_every_game_rated_and_ten_wins_a_day_each(club, beats):
    table = await trade(beats, club.ann, club.bob, 21)
    assert "Ratings:" in await more(club, table) and "21 rated" in await board(club, "rating")
    assert "No win or points on the leaderboard for ann. You can score in 10 games" in await more(
        club, table
    )
    assert (await board(club, "wins")).count("**10 wins**") == 2
    await club.wait(DAY)
    await beats(club.ann, club.bob)
    assert "ann · **11 wins**" in await board(club, "wins")


@pytest.mark.slow
async def test_on_a_first_night_every_game_of_a_clear_winner_counts(club, beats):
    people = [club.ann, club.bob, club.cat, club.dan]
    for winner in (0, 0, 1, 0, 2, 0, 0, 3, 0):
        table = await beats(*people[winner:], *people[:winner], left=["2C", "5C", "KC"])
        shown = await more(club, table)
        assert shown.count("(**") == 4 and " for " not in shown
    assert "ann · **6 wins** · 9 games" in await board(club, "wins")


@pytest.mark.slow
@pytest.mark.parametrize("late", [False, True])
async def test_leaving_a_table_costs_no_less_than_coming_last_at_it(club, beats, late):
    await beats(club.ann, club.bob, club.cat, left=["2C", "KC"], preset="penalty")
    others = [club.member(name) for name in ("eve", "fay", "gus")]
    await club.game(*others, target=1000)
    scores = len(club.sql("SELECT * FROM scores"))
    await club.play(*others, until=lambda: not late or club.sql("SELECT * FROM scores")[scores:])
    for leaver in others[1:]:
        await club.leave(leaver)
    now = ratings(club)
    assert now["fay"] == now["gus"] == now["cat"] < 1000
