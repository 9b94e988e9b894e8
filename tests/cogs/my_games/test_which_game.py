"""A command acts on the game that the person means, or asks."""

import pytest

from tests.club import buttons, cards_in, labels, moves, privately, text
from tests.cogs.lobby.support import how_to_play
from tests.dailies import play_deals
from tests.engine.support import position


async def test_with_the_daily_open_a_house_game_is_not_resigned_unasked(club):
    await club.slash(club.ann, "challenge")
    await club.slash(club.ann, "daily")
    question = (await club.slash(club.ann, "leave")).response
    assert club.endings() == [None, None] and "No need to leave the daily" in text(question)
    assert r"ann\'s game against the bot \(Duel\)" in text(question)
    await club.ann.click(question, label=labels(question)[0])
    assert club.endings() == ["resigned", None] and not labels(question)


async def test_leave_asks_someone_at_two_tables_and_cancel_leaves_neither(club):
    await club.game(club.bob, club.ann)
    await club.slash(club.ann, "challenge")
    question = (await club.slash(club.ann, "leave")).response
    assert len(buttons(question, "quit")) == 2 and not buttons(question, "end")
    await club.press(club.ann, question, "cancel")
    assert club.endings() == [None, None] and not labels(question)


async def test_hand_and_rules_follow_the_daily_during_a_deal_and_between_two(club):
    deal = (await club.slash(club.ann, "daily")).response
    assert "How to play: the daily" in privately(await how_to_play(club, club.ann))
    while offered := moves(deal):
        await club.click(club.ann, deal, offered[0])
    assert "How to play: the daily" in privately(await how_to_play(club, club.ann))
    run = (await club.slash(club.ann, "hand")).response
    assert "1 of 5 deals" in text(run) and len(club.endings()) == 1
    await club.press(club.ann, run, "daily")
    assert "deal 2 of 5" in text(run)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "choice", "shown"),
    [
        ("hand", "Today's daily", "deal 1 of 5"),
        ("hand", "ann's game against the bot (Casual)", "▶️ **You** · "),
        ("rules", "Today's daily", "How to play: the daily"),
        ("rules", "ann's game against the bot (Casual)", "How to play: Casual"),
    ],
)
async def test_with_two_games_hand_and_rules_ask_which(club, command, choice, shown):
    await club.slash(club.ann, "challenge", rules="casual")
    await club.slash(club.ann, "daily")
    asked = how_to_play(club, club.ann) if command == "rules" else club.slash(club.ann, command)
    question = (await asked).response
    await club.ann.click(question, label=choice)
    assert shown in text(question) and choice not in labels(question)


async def test_someone_who_has_been_challenged_finds_the_challenge(club):
    await club.slash(club.ann, "challenge", opponent=club.bob, rules="action")
    assert "How to play: Action" in privately(await how_to_play(club, club.bob))
    hand = (await club.slash(club.bob, "hand")).response
    assert "ann has challenged you" in text(hand)
    await club.press(club.bob, hand, "accept")
    assert cards_in(hand) == 7 and not buttons(hand, "accept")


async def test_leave_declines_a_challenge(club):
    await club.slash(club.ann, "challenge", opponent=club.bob)
    await club.leave(club.bob)
    assert club.endings() == ["declined"]


@pytest.mark.parametrize("command", ["leave", "moderate"])
async def test_a_question_about_a_challenge_does_not_cost_the_game_that_it_became(club, command):
    await club.slash(club.mod, "challenge")
    challenge = (await club.slash(club.bob, "challenge", opponent=club.mod)).response
    if command == "leave":
        question, label = (await club.slash(club.mod, "leave")).response, "bob's challenge (Duel)"
    else:
        question, label = await club.ask_to_end(club.mod), "End it"
    await club.press(club.mod, challenge, "accept")
    await club.mod.click(question, label=label)
    assert club.endings() == [None, None] and "has just changed" in text(question)
    assert not labels(question)


async def test_a_second_question_about_a_resigned_game_gives_way_to_its_answer(club):
    await club.slash(club.ann, "challenge")
    questions = [(await club.slash(club.ann, "challenge")).response for _ in range(2)]
    for question in questions:
        await club.press(club.ann, question, "resign")
        assert not labels(question)
    assert club.endings() == ["resigned", None]


async def test_leave_tells_someone_in_the_daily_about_the_daily(club):
    await club.lobby(club.bob)
    await club.slash(club.ann, "daily")
    assert "No need to leave the daily" in privately(await club.slash(club.ann, "leave"))


@pytest.mark.slow
async def test_a_finished_daily_on_screen_does_not_let_leave_resign_unasked(club):
    run = await play_deals(club, club.ann)
    assert text(run) == privately(await club.slash(club.ann, "hand"))
    await club.slash(club.ann, "challenge")
    assert r"Leave **ann\'s game" in privately(await club.slash(club.ann, "leave"))
    assert moves((await club.slash(club.ann, "hand")).response)


async def test_rules_explains_a_game_in_another_channel_when_there_is_none_here(club):
    await club.slash(club.ann, "challenge", club.guild.create_text_channel("den"), rules="casual")
    assert "How to play: Casual" in privately(await how_to_play(club, club.ann))


async def begin_a_lesson(club, who):
    return (await club.press(who, (await club.slash(who, "help")).response, "learn")).response


@pytest.fixture
async def game_and_lesson(club):
    await club.slash(club.ann, "challenge", rules="action")
    await club.rig(position("7H", ["7S 9H 3C", "KC 5C 4D"], preset="action"))
    await club.move(club.ann)  # a real choice, or Learn would drop the game
    return await begin_a_lesson(club, club.ann)


async def test_leave_tells_a_real_game_from_the_teaching_game(club, game_and_lesson):
    question = (await club.slash(club.ann, "leave")).response
    real = "ann's game against the bot (Action)"
    assert sorted(labels(question)) == ["Cancel", real, "ann's tutorial"]
    said = text(question).replace("\\", "")
    assert said.count("would count as a loss") == 1 and real in said


async def test_a_rematch_of_the_teaching_game_leaves_the_real_one_alone(club, game_and_lesson):
    question = (await club.press(club.ann, game_and_lesson, "exit")).response
    await club.press(club.ann, question, "quit")
    await club.press(club.ann, game_and_lesson, "rematch")
    assert club.endings() == [None, "resigned", None] and moves(club.hand(club.ann))


async def test_a_rematch_that_needs_another_game_resigned_asks_and_then_deals(club):
    await club.slash(club.ann, "challenge", rules="casual")
    await club.leave(club.ann)
    ended = club.hand(club.ann)
    await club.slash(club.ann, "challenge")
    question = (await club.press(club.ann, ended, "rematch")).response
    assert "(Duel)" in text(question) and club.endings() == ["resigned", None]
    await club.press(club.ann, question, "resign")
    assert club.sql("SELECT preset FROM tables WHERE phase = 'playing'") == [("casual",)]


async def test_hand_shows_the_game_here_and_elsewhere_lists_it(club):
    assert "`/eights play`" in privately(await club.slash(club.ann, "hand"))
    table = await club.game(club.ann, club.bob)
    assert cards_in((await club.slash(club.ann, "hand")).response)
    listing = (await club.slash(club.ann, "hand", club.guild.create_text_channel("den"))).response
    assert "Your games" in text(listing) and f"/{table.id})" in text(listing)
    assert cards_in((await club.press(club.ann, listing, "hand")).response)


async def test_with_a_game_here_the_list_is_under_more(club):
    await club.lobby(club.ann, channel=club.guild.create_text_channel("den"))
    await club.game(club.ann, club.bob)
    more = (await club.press(club.ann, club.hand(club.ann), "more")).response
    assert len(buttons((await club.press(club.ann, more, "games")).response, "hand")) == 2


async def test_the_daily_does_not_hide_the_list_of_games_in_other_channels(club):
    await club.lobby(club.ann, channel=club.guild.create_text_channel("den"))
    await club.slash(club.ann, "daily")
    listing = (await club.slash(club.ann, "hand")).response
    assert buttons(listing, "daily") and buttons(listing, "hand")
