from tables.clock import DAY
from tests.club import buttons, labels, privately, text
from tests.engine.support import position


async def board(club, who=None, **options):
    response = (await club.slash(who or club.dan, "leaderboard", **options)).response
    assert not response.ephemeral
    return response


async def test_an_empty_board_says_how_to_get_on_it(club):
    assert "/eights start" in text(await board(club))
    assert "/eights challenge" in text(await board(club, board="house"))


async def test_wins_games_and_points_add_up_and_those_who_only_lost_are_listed(club, beats):
    await beats(club.ann, club.bob)
    await beats(club.ann, club.cat)
    await beats(club.bob, club.cat, left=["8C 5D"])

    assert text(await board(club)).splitlines()[2:5] == [
        "🥇 ann · **2 wins** · 2 games · 20 pts",
        "🥈 bob · **1 win** · 2 games · 55 pts",
        "` 3` cat · **0 wins** · 2 games · 0 pts",
    ]
    assert "🥇 bob · **55 pts**" in text(await board(club, board="points"))


async def test_penalty_points_are_not_points_won(club, beats):
    await beats(club.ann, club.bob, left=["8C"], preset="penalty")
    assert "bob · **0 pts**" in text(await board(club, board="points"))


async def test_games_against_the_house_have_their_own_board_by_level(club):
    for level in ("easy", "normal"):
        await club.slash(club.ann, "challenge", level=level, rules="casual")
        await club.rig(position("7H", ["7S", "KC"], preset="casual"))
        await (club.move(club.ann) if level == "easy" else club.slash(club.ann, "leave"))

    shown = text(await board(club)).splitlines()
    assert "Against the house" in shown[1]
    assert shown[2] == "**Normal**" and "**0 wins** · 1 game" in shown[3]
    assert shown[4] == "**Easy**" and "**1 win** · 1 game" in shown[5]
    assert "Nobody is here yet" in text(await board(club, board="wins"))


async def test_each_server_has_its_own_board(club, beats):
    await beats(club.ann, club.bob)
    other = club.env.create_guild("other")
    visitor = other.add_member(club.env.create_user("eve"))
    result = await visitor.slash(other.create_text_channel("cards"), "eights leaderboard")
    assert "Nobody is here yet" in text(result.response)


async def test_a_long_board_has_pages(club, beats):
    people = [club.member(f"player{number:02}") for number in range(12)]
    for winner, loser in zip(people[::2], people[1::2], strict=True):
        await beats(winner, loser)

    page = await board(club)
    first = text(page)
    await club.dan.click(page, label="Next")
    assert all((who.name in first) != (who.name in text(page)) for who in people)
    assert "Previous" in labels(page) and "Next" not in labels(page)


async def test_ties_share_a_place_across_pages_and_the_caller_is_always_shown(club, beats):
    people = [club.member(f"player{number:02}") for number in range(14)]
    for winner, loser in zip(people[::2], people[1::2], strict=True):
        await beats(winner, loser)

    page = await board(club, people[-1])
    assert text(page).count("🥇") == 7 and text(page).count("` 8`") == 3 + 1
    assert "` 8` __player13__" in text(page)
    await people[-1].click(page, label="Next")
    assert text(page).count("` 8`") == 4
    assert not page._message.ping_user_ids and "<@" not in text(page)


async def test_someone_else_who_turns_the_page_gets_a_copy_with_their_own_place(club, beats):
    await beats(club.ann, club.bob)
    posted = await board(club, club.ann)
    copy = await club.bob.click(posted, label="Points")
    assert "Most points" in privately(copy) and "__bob__" in privately(copy)
    assert "Most wins" in text(posted)


async def test_weeks_and_months_count_only_their_own_games(club, beats):
    async def wins(period):
        shown = text(await board(club, board="wins", period=period))
        return int(shown.split("ann · **")[1].split()[0]) if "ann" in shown else 0

    await beats(club.ann, club.bob)  # the simulator starts on Thursday 1 January
    await club.wait(4 * DAY - 1)
    await beats(club.ann, club.bob)
    assert [await wins(period) for period in ("all", "month", "week")] == [2, 2, 2]
    await club.wait(1)
    await beats(club.ann, club.bob)
    assert [await wins(period) for period in ("all", "month", "week")] == [3, 3, 1]
    await club.wait(27 * DAY)
    assert [await wins(period) for period in ("all", "month", "week")] == [3, 0, 0]


async def test_the_house_board_shows_best_streaks(club):
    for wins in (True, True, False, True):
        await club.slash(club.ann, "challenge", rules="casual")
        await club.rig(position("7H", ["7S", "KC"], preset="casual"))
        await (club.move(club.ann) if wins else club.slash(club.ann, "leave"))
    assert "**3 wins** · 4 games · 🔥 2" in text(await board(club, board="house"))


async def test_a_new_season_clears_the_boards_and_keeps_the_history(club, beats):
    await beats(club.ann, club.bob)
    panel = (await club.slash(club.mod, "settings")).response
    await club.press(club.mod, panel, "season")
    [agree] = buttons(panel, "season")
    assert "Manage Server" in privately(await club.press_anyway(club.ann, club.table(), agree))
    for answer in ("Season 2 has begun", "Season 1 was over already"):
        await club.press_anyway(club.mod, panel, agree)
        assert answer in text(panel) and not buttons(panel, "season")

    for name in ("rating", "wins", "points", "house", "daily"):
        assert "Nobody is here yet" in text(await board(club, board=name))
    assert "1 win in 1 game" in text((await club.slash(club.ann, "stats")).response)
    await beats(club.bob, club.ann)
    assert "ann · **0 wins** · 1 game" in text(await board(club))
