"""Teams, as the hand, the help and the result show them."""

import pytest

from tests.club import privately, text, told
from tests.cogs.play.support import text_blocks
from tests.engine.support import cards, position
from tests.leaks import cards_named

HANDS = ["7S", "3C 4C", "KD QD JD", "5C"]


@pytest.fixture
def teams(club):
    """ann and cat against bob and dan."""

    async def deal(hands=HANDS, preset="party", **options):
        table = await club.lobby(club.ann, club.bob, club.cat, club.dan, rules=preset)
        await club.press(club.ann, club.hand(club.ann), "switch", "teams.true")
        await club.press(club.ann, table, "start")
        await club.rig(position("7H", hands, preset=preset, teams=True, **options))
        return table

    return deal


def heading(message):
    return text_blocks(message)[0][0]


async def test_a_hand_marks_each_seats_team_and_shows_nothing_of_a_partners_cards(club, teams):
    await teams()
    hand = club.hand(club.ann)
    seats = ["▶️ 🔷 **You** · **last card!**", "▫️ 🟠 bob · 2 cards", "▫️ 🔷 cat · 3 cards"]
    assert "\n".join([*seats, "🔔 🟠 dan · **last card!**"]) in text(hand)
    assert cards_named(hand._message) == set(cards("7H 7S"))


async def test_help_explains_teams_only_where_there_are_teams(club, teams):
    assert "Teams" not in privately(await club.slash(club.ann, "help", rules="party"))
    await teams()
    rules = privately(await club.press(club.bob, club.hand(club.bob), "help"))
    assert "**Teams**" in rules and "your whole team wins" in rules


async def test_a_partner_wins_whatever_they_still_hold(club, teams):
    table = await teams()
    await club.move(club.ann)
    for message in (table, club.hand(club.bob), club.hand(club.dan)):
        assert heading(message) == "### 🏆 🔷 Team Blue wins: ann and cat!"
    assert {heading(club.hand(who)) for who in (club.ann, club.cat)} == {"### 🏆 Your team wins!"}
    places = [line.split(" · ")[0] for line in told(table).splitlines() if " · " in line]
    assert places[:2] == ["🥇 🔷 ann", "🥇 🔷 cat"]
    assert places[2].endswith("🟠 bob") and places[3] == places[2].replace("bob", "dan")
    assert club.verdicts() == {"ann": "win", "bob": "loss", "cat": "win", "dan": "loss"}


async def test_a_scored_hand_goes_to_the_team_with_only_the_other_teams_cards(club, teams):
    table = await teams(preset="standard")
    await club.move(club.ann)
    assert "🔷 Team Blue wins hand 1!" in text(table)
    assert text(table).count("0 → **12** pts") == 2


async def test_a_blocked_game_goes_to_the_team_with_less_in_hand(club, teams):
    table = await teams(["3C", "4C", "KD", "5C"], stock="", reshuffle=False)
    assert heading(table) == "### 🏆 🟠 Team Orange wins: bob and dan!"
    assert "Nobody could play" in text(table)


async def test_the_game_goes_on_until_a_whole_team_has_left(club, teams):
    table = await teams(["7S 9S", *HANDS[1:]], turns=20)
    await club.leave(club.bob)
    assert club.endings() == [None] and "🟠 bob (left)" in text(club.hand(club.ann))
    await club.leave(club.dan)
    assert "Team Blue wins: ann and cat!\nThe other team left." in text(table)


async def test_two_friends_beat_two_bots_and_more_says_why_it_is_unranked(club):
    table = await club.lobby(club.ann, rules="party")
    await club.press(club.ann, club.hand(club.ann), "switch", "teams.true")
    await club.press(club.bob, table, "join", "0")
    await club.press(club.ann, table, "start")
    await club.rig(position("7H", HANDS, preset="party", teams=True))
    await club.move(club.ann)
    assert heading(table) == "### 🏆 🔷 Team Blue wins: ann and bob!" and "🟠 🤖 Chip" in text(
        table
    )
    assert "just for fun" in text(await club.details(club.bob)) and "just for fun" not in text(
        table
    )
