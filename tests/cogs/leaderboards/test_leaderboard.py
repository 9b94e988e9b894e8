import pytest

from engine.table.timing import DAY
from tests.club import buttons, labels, privately, text
from tests.dailies import ran
from tests.engine.support import position


async def board(club, who=None, **options):
    response = (await club.slash(who or club.dan, "leaderboard", **options)).response
    assert not response.ephemeral
    return response


async def test_an_empty_board_says_how_to_get_on_it(club):
    assert "/eights play" in text(await board(club))
    assert "/eights challenge" in text(await board(club, board="house"))


async def test_wins_games_and_points_add_up_and_those_who_only_lost_are_listed(club, beats):
    await beats(club.ann, club.bob)
    await beats(club.ann, club.cat)
    await beats(club.bob, club.cat, left=["8C 5D"])

    assert text(await board(club)).splitlines()[2:5] == [
        "🥇 ann · **2 wins** · 2 games · 20 pts",
        "🥈 bob · **1 win** · 2 games · 55 pts",
        "▫️ cat · **0 wins** · 2 games · 0 pts",
    ]
    assert "🥇 bob · **55 pts**" in text(await board(club, board="points"))


async def test_penalty_points_are_not_points_won(club, beats):
    await beats(club.ann, club.bob, left=["8C"], preset="penalty")
    assert "bob · **0 wins** · 1 game · 0 pts" in text(await board(club, board="wins"))
    assert "No results yet" in text(await board(club, board="points"))


async def test_games_against_the_house_have_their_own_board_by_level(club):
    for level in ("easy", "normal"):
        await club.slash(club.ann, "challenge", level=level, rules="casual")
        await club.rig(position("7H", ["7S", "KC"], preset="casual"))
        await (club.move(club.ann) if level == "easy" else club.leave(club.ann))

    shown = text(await board(club)).splitlines()
    assert "Against the bot" in shown[1]
    assert shown[2] == "**Normal**" and "**0 wins** · 1 game" in shown[3]
    assert shown[4] == "**Easy**" and "**1 win** · 1 game" in shown[5]
    assert "No results yet" in text(await board(club, board="wins"))


async def test_each_server_has_its_own_board(club, beats):
    await beats(club.ann, club.bob)
    other = club.env.create_guild("other")
    visitor = other.add_member(club.env.create_user("eve"))
    result = await visitor.slash(other.create_text_channel("cards"), "eights leaderboard")
    assert "No results yet" in text(result.response)


@pytest.mark.slow
async def test_a_long_board_has_pages(club, beats):
    people = [club.member(f"player{number:02}") for number in range(12)]
    for winner, loser in zip(people[::2], people[1::2], strict=True):
        await beats(winner, loser)

    page = await board(club)
    first = text(page)
    await club.dan.click(page, label="Next")
    assert all((who.name in first) != (who.name in text(page)) for who in people)
    assert "Previous" in labels(page) and "Next" not in labels(page)


@pytest.mark.slow
async def test_ties_share_a_place_across_pages_and_the_caller_is_always_shown(club, beats):
    people = [club.member(f"player{number:02}") for number in range(14)]
    for better, worse in zip(people[::2], people[1::2], strict=True):
        for winner, loser in ((better, worse), (worse, better), (better, worse)):
            await beats(winner, loser)

    page = await board(club, people[-1])
    assert text(page).count("🥇") == 7 and text(page).count("` 8`") == 3 + 1
    assert "` 8` __player13__" in text(page)
    await people[-1].click(page, label="Next")
    assert text(page).count("` 8`") == 4
    assert not page._message.ping_user_ids and "<@" not in text(page)


async def test_someone_else_who_turns_the_page_gets_a_copy_with_their_own_place(club, beats):
    await beats(club.ann, club.bob)
    await beats(club.bob, club.cat)
    posted = await board(club, club.ann)
    copy = await club.bob.click(posted, label="Points")
    assert "Most points" in privately(copy) and "__bob__" in privately(copy)
    assert "Most wins" in text(posted)


@pytest.mark.slow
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
        await (club.move(club.ann) if wins else club.leave(club.ann))
    assert "**3 wins** · 4 games · 🔥 2" in text(await board(club, board="house"))


async def test_a_new_season_clears_the_boards_and_keeps_the_history(club, beats):
    await beats(club.ann, club.bob)
    panel = (await club.slash(club.mod, "settings")).response
    await club.press(club.mod, panel, "season")
    [agree] = buttons(panel, "season")
    assert "Manage Server" in privately(await club.press_anyway(club.ann, club.table(), agree))
    for answer in ("Season 2 has started", "Season 1 has already ended"):
        await club.press_anyway(club.mod, panel, agree)
        assert answer in text(panel) and not buttons(panel, "season")

    for name in ("rating", "wins", "points", "house", "daily"):
        assert "No results yet" in text(await board(club, board=name))
    assert "Won 1 of 1 game" in text((await club.slash(club.ann, "stats")).response)
    await beats(club.bob, club.ann)
    assert "ann · **0 wins** · 1 game" in text(await board(club))


async def wins_of_ann(club, period):
    shown = text(await board(club, board="wins", period=period))
    return int(shown.split("ann · **")[1].split()[0]) if "ann" in shown else 0


def move_to(club, time_zone):
    club.sql(
        """REPLACE INTO server_settings
               (guild_id, threads, private_solo, private_lookups, time_zone, channel_ids)
           VALUES (?, 0, 0, 0, ?, '[]')""",
        club.guild.id,
        time_zone,
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("time_zone", "hours"),
    [("UTC", 24), ("Asia/Tokyo", 15), ("America/New_York", 5), ("Nowhere/Known", 24)],
)
async def test_today_ends_at_the_servers_midnight_and_says_when(club, beats, time_zone, hours):
    move_to(club, time_zone)
    midnight = int(club.env.now().timestamp()) + hours * 3600
    await beats(club.ann, club.bob)
    page = await board(club)
    await club.dan.click(page, label="Today")
    assert "Most wins · today" in text(page) and f"<t:{midnight}:t>" in text(page)
    await club.wait(hours * 3600 - 1)
    assert await wins_of_ann(club, "today") == 1
    await club.wait(1)
    assert await wins_of_ann(club, "today") == 0


async def test_weeks_and_months_follow_the_servers_time_zone(club, beats):
    move_to(club, "America/New_York")
    await beats(club.ann, club.bob)  # on the evening of 31 December there
    await club.wait(4 * DAY)
    await beats(club.ann, club.bob)  # and on Sunday evening
    assert [await wins_of_ann(club, period) for period in ("month", "week")] == [1, 2]
    assert "America/New_York" in text(await board(club, period="week"))


async def test_the_daily_board_stays_on_utc_and_says_when_it_turns_over(club):
    move_to(club, "America/New_York")
    midnight = int(club.env.now().timestamp() + DAY)
    await club.slash(club.ann, "daily")
    shown = text(await board(club, board="daily"))
    assert "ann" in shown and f"Next daily at <t:{midnight}:t>" in shown


async def test_only_the_last_two_days_standings_are_kept(club, beats):
    for _ in range(4):
        await beats(club.ann, club.bob)
        await club.wait(DAY)
    assert len(club.sql("SELECT DISTINCT period FROM standings WHERE period LIKE '%day%'")) == 2


@pytest.mark.slow
@pytest.mark.parametrize("column", ["hidden", "absent"])
async def test_the_hidden_and_the_absent_are_on_no_board_and_return_whole(club, beats, column):
    people = [club.member(f"player{number}") for number in range(8)]
    await beats(club.ann, *people, left=["KC", "QC", "JC", "2C", "3C", "4C", "5C", "6C"])
    await beats(club.ann, club.bob)
    await beats(club.bob, club.cat)
    await club.slash(club.ann, "challenge")
    await club.leave(club.ann)
    await club.slash(club.ann, "daily")

    async def boards(who=None):
        names = ("rating", "wins", "points", "house", "daily")
        return [text(await board(club, who, board=name)) for name in names]

    before = await boards()
    assert all("ann" in one for one in before) and "Page 1 of 2" in before[1]
    club.sql(f"UPDATE players SET {column} = 1 WHERE name = 'ann'")
    without = await boards()
    assert "ann" not in "".join(without) and "🥇 bob" in without[1] and "Page" not in without[1]
    assert "to get on" not in "".join(await boards(club.ann)).lower()
    club.sql(f"UPDATE players SET {column} = 0")
    assert await boards() == before


async def dailies(club, period):
    shown = text(await board(club, board="daily", period=period))
    return [line for line in shown.splitlines() if " · **" in line]


async def test_a_weeks_dailies_add_up_places_and_forgive_two_days(club):
    await club.wait(10 * DAY)  # to a Sunday
    for days_ago in range(7):
        ran(club, club.bob, -50, days_ago)
    for days_ago in range(5):
        ran(club, club.ann, -40, days_ago)
    ran(club, club.cat, 900, days_ago=7)  # the week before
    ran(club, club.cat, 900, deals=4)
    assert await dailies(club, "week") == [
        "🥇 ann · **50 pts** · 5 days",
        "🥈 bob · **47 pts** · 7 days",
    ]
    assert "best 5 days count" in text(await board(club, board="daily", period="week"))


async def test_a_days_ties_share_their_points_and_every_finisher_gets_one(club):
    for number in range(12):
        ran(club, club.member(f"player{number}"), min(10, 11 - number))
    ran(club, club.dan, -300)
    ran(club, club.ann, 300)
    club.sql("UPDATE players SET hidden = 1 WHERE name = 'ann'")
    scores = [line.split("**")[1] for line in await dailies(club, "week")]
    assert scores[:3] == ["10 pts", "10 pts", "8 pts"] and scores[-2:] == ["1 pt", "1 pt"]


async def test_a_months_dailies_count_twenty_days_and_go_by_utc(club):
    move_to(club, "Asia/Tokyo")
    await club.wait(31 * DAY - 1)  # February there
    for days_ago in range(32):
        ran(club, club.ann, days_ago, days_ago)
    assert await dailies(club, "month") == ["🥇 ann · **200 pts** · 31 days"]
    assert await dailies(club, "all") == ["🥇 ann · **+31** · 32 days"]
    await club.wait(1)
    assert not await dailies(club, "month")


async def test_the_dailys_tabs_lead_to_its_periods_and_released_buttons_to_today(club):
    page = await board(club, board="daily")
    for label, title in [("Week", "This week's"), ("Month", "This month's"), ("All", "Best")]:
        await club.dan.click(page, label=label)
        assert f"🏆 {title} dailies" in text(page)
    await club.press_anyway(club.dan, page, "c8:board:0:1:daily.0.all")
    assert "Today's daily" in text(page)
    await club.dan.click(page, label="Wins")
    assert "Most wins\n" in text(page)


async def test_the_flame_is_explained_only_when_someone_has_one(club):
    await club.slash(club.ann, "challenge", rules="casual")
    await club.leave(club.ann)
    shown = text(await board(club, board="house"))
    assert "ann" in shown and "🔥" not in shown

    await club.slash(club.bob, "challenge", rules="casual")
    await club.rig(position("7H", ["7S", "KC"], preset="casual"))
    await club.move(club.bob)
    shown = text(await board(club, board="house"))
    assert "🔥 1" in shown and "-# 🔥" in shown


@pytest.mark.slow
async def test_a_new_rating_is_explained_only_on_a_page_that_shows_one(club, beats):
    people = [club.member(f"player{number:02}") for number in range(12)]
    for winner, loser in zip(people[::2], people[1::2], strict=True):
        await beats(winner, loser)
    club.sql(
        """UPDATE ratings SET games = 10, mu = mu + 500
           WHERE player_key != (SELECT key FROM players WHERE name = 'player11')"""
    )

    page, note = await board(club, board="rating"), "“New” means fewer than 10 rated games"
    assert "(new)" not in text(page)
    assert "player00" in text(page) and note not in text(page)
    await club.dan.click(page, label="Next")
    assert "(new)" in text(page) and note in text(page)
    assert note in text(await board(club, people[-1], board="rating"))


@pytest.mark.parametrize(
    ("period", "note"),
    [("week", "for first place"), ("month", "for first place"), ("all", "best finished daily")],
)
async def test_a_dailys_scores_are_explained_only_when_there_are_some(club, period, note):
    assert note not in text(await board(club, board="daily", period=period))
    ran(club, club.ann, 20)
    assert note in text(await board(club, board="daily", period=period))
