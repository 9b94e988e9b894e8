import pytest

from tests.club import labels, text
from tests.engine.support import position


@pytest.fixture
def beats(club):
    async def play(winner, loser, left="KC", preset="standard"):
        await club.game(winner, loser, rules=preset, target=10)
        await club.rig(position("7H", ["7S", left], preset=preset, target=10))
        await club.move(winner)

    return play


async def board(club, **options):
    response = (await club.slash(club.dan, "leaderboard", **options)).response
    assert not response.ephemeral
    return response


async def test_an_empty_board_says_how_to_get_on_it(club):
    assert "/eights start" in text(await board(club))
    assert "/eights challenge" in text(await board(club, board="house"))


async def test_wins_games_and_points_add_up_and_those_who_only_lost_are_listed(club, beats):
    await beats(club.ann, club.bob)
    await beats(club.ann, club.cat)
    await beats(club.bob, club.cat, left="8C 5D")

    assert text(await board(club)).splitlines()[2:] == [
        "🥇 ann · **2 wins** · 2 games · 20 pts",
        "🥈 bob · **1 win** · 2 games · 55 pts",
        "` 3` cat · **0 wins** · 2 games · 0 pts",
    ]
    assert "🥇 bob · **55 pts**" in text(await board(club, board="points"))


async def test_penalty_points_are_not_points_won(club, beats):
    await beats(club.ann, club.bob, left="8C", preset="penalty")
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
