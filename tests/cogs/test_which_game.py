"""A command acts on the game that the person means, or asks."""

import pytest

from tests.club import buttons, labels, moves, privately, text


@pytest.mark.parametrize("command", ["leave", "end"])
async def test_with_the_daily_open_a_house_game_is_not_resigned_unasked(club, command):
    await club.slash(club.ann, "challenge")
    await club.slash(club.ann, "daily")
    question = (await club.slash(club.ann, command)).response
    assert club.endings() == [None, None] and "daily needs no leaving" in text(question)
    assert labels(question) == ["ann's duel game against the house", "Cancel"]
    await club.ann.click(question, label=labels(question)[0])
    assert club.endings() == ["resigned", None] and not labels(question)


async def test_end_asks_someone_who_may_mean_a_table_that_they_cannot_end(club):
    await club.game(club.bob, club.ann)
    await club.slash(club.ann, "challenge")
    question = (await club.slash(club.ann, "end")).response
    await club.press(club.ann, question, "cancel")
    assert club.endings() == [None, None] and not labels(question)


async def test_hand_and_rules_follow_the_daily_during_a_deal_and_between_two(club):
    deal = (await club.slash(club.ann, "daily")).response
    assert "How to play: the daily" in privately(await club.slash(club.ann, "rules"))
    while offered := moves(deal):
        await club.click(club.ann, deal, offered[0])
    assert "How to play: the daily" in privately(await club.slash(club.ann, "rules"))
    run = (await club.slash(club.ann, "hand")).response
    assert "1 of 5 deals" in text(run) and len(club.endings()) == 1
    await club.press(club.ann, run, "daily")
    assert "deal 2 of 5" in text(run)


@pytest.mark.parametrize(
    ("command", "choice", "shown"),
    [
        ("hand", "Today's daily", "deal 1 of 5"),
        ("hand", "ann's casual game against the house", "Your turn"),
        ("rules", "Today's daily", "How to play: the daily"),
        ("rules", "ann's casual game against the house", "How to play: Casual"),
    ],
)
async def test_with_two_games_hand_and_rules_ask_which(club, command, choice, shown):
    await club.slash(club.ann, "challenge", rules="casual")
    await club.slash(club.ann, "daily")
    question = (await club.slash(club.ann, command)).response
    await club.ann.click(question, label=choice)
    assert shown in text(question) and choice not in labels(question)


async def test_someone_who_has_been_challenged_finds_the_challenge(club):
    await club.slash(club.ann, "challenge", opponent=club.bob, rules="action")
    assert "How to play: Action" in privately(await club.slash(club.bob, "rules"))
    hand = (await club.slash(club.bob, "hand")).response
    assert "ann has challenged you" in text(hand)
    await club.press(club.bob, hand, "accept")
    assert "Your 7 cards" in text(hand) and not buttons(hand, "accept")


async def test_leave_declines_a_challenge(club):
    await club.slash(club.ann, "challenge", opponent=club.bob)
    assert "declined" in privately(await club.slash(club.bob, "leave"))
    assert club.endings() == ["declined"]
