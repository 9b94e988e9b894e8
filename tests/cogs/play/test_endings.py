import pytest

from tests.club import buttons, labels, menus, moves, privately, text
from tests.engine.support import position


@pytest.fixture
def three(club):
    return club.ann, club.bob, club.cat


@pytest.mark.slow
@pytest.mark.parametrize("on_turn", [True, False])
async def test_the_house_takes_a_leavers_seat_for_good(club, three, on_turn):
    table = await club.game(*three)
    await club.rig(position("7H", ["2H 3H 4H", "5H 6H 9H", "JH QH KH"]))
    await club.wait(20)
    deadline = club.sql("SELECT deadline FROM tables")
    leaver = club.ann if on_turn else club.cat
    old_hand = club.hand(leaver)

    assert "A bot has your seat" in privately(await club.leave(leaver))

    assert f"{leaver.name} (left)" in text(table)
    assert club.movers() == (["house"] if on_turn else [])
    assert on_turn or club.sql("SELECT deadline FROM tables") == deadline
    assert text(old_hand).strip() == "You're no longer at this table."
    assert "no seat" in privately(await club.press(leaver, table, "hand"))
    assert not (await club.lobby(leaver)).ephemeral


async def test_whoever_has_left_comes_last_even_if_their_seat_wins(club, three):
    table = await club.game(*three, rules="casual")
    await club.rig(position("7H", ["2H", "5S", "KS"], preset="casual"))
    await club.leave(club.ann)
    assert club.verdicts() == {"ann": "loss", "bob": "win", "cat": "loss"}
    assert club.sql("SELECT place FROM result_seats") == [(3,), (1,), (2,)]
    assert "bob wins" in text(table) and "🥇 bob" in text(table)


async def test_when_the_house_goes_out_for_someone_who_never_moved_the_next_best_wins(club):
    table = await club.game(club.ann, club.bob, club.cat, club.dan, rules="casual")
    await club.rig(position("7H", ["2H", "3S", "9S", "KS"], preset="casual"))
    await club.wait(91)
    assert "bob wins" in text(table) and "🥇 bob" in text(table)
    assert club.verdicts() == {"ann": "loss", "bob": "win", "cat": "loss", "dan": "loss"}
    assert "🥇 bob" in text((await club.slash(club.mod, "leaderboard", board="wins")).response)


async def test_a_first_place_that_every_seat_shares_is_a_draw_with_no_streak(club):
    rules = {"hands": 1, "reshuffle": False, "dead_end": "drawn", "draw": "until_playable"}
    await club.slash(club.ann, "challenge", level="expert", rules="standard")
    await club.rig(position("7H", ["2S", "5S"], stock="3C", free_draw=True, **rules))
    await club.play(club.ann)
    assert "It's a draw" in text(club.hand(club.ann)) and club.verdicts() == {"ann": "played"}
    assert not club.sql("SELECT * FROM achievements")


async def test_a_leaver_gets_no_points_for_the_houses_play(club, three):
    await club.game(*three, target=10)
    await club.rig(position("7H", ["2H", "5S", "KS"], target=10))
    await club.leave(club.ann)
    assert club.sql("SELECT points, best_hand FROM result_seats WHERE seat = 0") == [(0, 0)]


async def test_a_seat_that_the_house_still_holds_comes_last(club, two_at_a_table):
    await two_at_a_table("7H", ["2H 3H", "5H 6H 9H"], preset="casual")
    await club.wait(91)
    await club.move(club.bob)
    await club.wait(91)
    assert club.verdicts()["ann"] == "loss"
    assert club.sql("SELECT place FROM result_seats") == [(2,), (1,)]


async def test_the_best_person_does_not_win_when_a_house_seat_does(club):
    await club.game(club.ann, club.bob, houses=1, rules="casual")
    await club.rig(position("7H", ["2S", "5S", "KH"], preset="casual", turn=2))
    assert club.verdicts() == {"ann": "loss", "bob": "loss"}
    assert club.sql("SELECT place FROM result_seats") == [(2,), (3,), (1,)]


async def test_a_drawn_game_is_neither_a_win_nor_a_loss(club):
    table = await club.game(club.ann, club.bob, rules="quick")
    await club.rig(position("7H", ["2H 3S", "5S"], stock="", preset="quick", reshuffle=False))
    await club.move(club.ann)
    assert club.verdicts() == {"ann": "played", "bob": "played"}
    assert "It's a draw" in text(table) and "🥇" not in text(table)


@pytest.mark.slow
async def test_the_one_who_remains_wins_by_forfeit_and_is_offered_the_house(club):
    table = await club.game(club.ann, club.bob, target=1000)
    await club.play(club.ann, club.bob, until=lambda: club.sql("SELECT * FROM scores"))
    await club.leave(club.bob)

    assert club.endings() == ["forfeit"] and club.verdicts() == {"ann": "win", "bob": "loss"}
    assert "ann wins" in text(table) and "Play the bot" in labels(club.hand(club.ann))
    await club.press(club.ann, club.hand(club.ann), "solo")
    assert moves(club.hand(club.ann))


async def test_a_forfeit_in_the_first_few_turns_gives_no_win(club):
    table = await club.game(club.ann, club.bob, houses=1)
    await club.leave(club.bob)
    assert club.verdicts() == {"ann": "void", "bob": "loss"}
    assert "too early for a win" in text(table)


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["casual", "countdown", "standard"])
@pytest.mark.parametrize(("turns", "verdict"), [(3, "void"), (4, "win")])
async def test_leaving_once_the_game_is_under_way_gives_the_other_the_win(
    club, preset, turns, verdict
):
    table = await club.game(club.ann, club.bob, rules=preset)
    await club.rig(position("7H", ["7S", "9C 4D"], preset=preset, turns=turns))
    await club.leave(club.bob)
    assert club.verdicts() == {"ann": verdict, "bob": "loss"}
    assert ("ann wins" in text(table)) == (verdict == "win")


@pytest.mark.slow
@pytest.mark.parametrize("by_command", [True, False])
async def test_giving_up_alone_against_the_house_is_a_loss(club, by_command):
    hand = (await club.slash(club.ann, "challenge")).followups[0]
    question = await (
        club.slash(club.ann, "leave") if by_command else club.press(club.ann, hand, "exit")
    )
    assert "a loss" in privately(await club.press(club.ann, question.response, "quit"))
    assert club.endings() == ["resigned"] and club.verdicts() == {"ann": "loss"}
    assert "You resigned" in text(club.hand(club.ann)) and not club.public()


async def test_the_host_can_end_a_lobby_but_not_a_game(club):
    lobby = await club.lobby(club.ann, club.bob)
    assert not buttons((await club.slash(club.bob, "leave")).response, "end")
    assert "can't end" in privately(await club.press_anyway(club.bob, lobby, "c8:end:1:0:lobby"))
    await club.press(club.ann, (await club.slash(club.ann, "leave")).response, "end")
    await club.game(club.ann, club.bob)
    assert not buttons((await club.slash(club.ann, "leave")).response, "end")
    assert "can't end" in privately(
        await club.press_anyway(club.ann, club.table(), "c8:end:2:0:playing")
    )
    assert club.endings() == ["closed", None]


async def test_a_game_that_a_moderator_ends_counts_for_nothing(club):
    table = await club.game(club.ann, club.bob)
    question = await club.ask_to_end(club.mod)
    assert question.ephemeral and "for everyone?" in text(question) and club.endings() == [None]
    answer = await club.press(club.mod, question, "end")
    assert privately(answer).strip() == "Closed: ann's game (Standard)."
    assert "A moderator ended it" in text(table)
    assert club.verdicts() == {"ann": "void", "bob": "void"}
    assert "No results yet" in text((await club.slash(club.ann, "leaderboard")).response)


async def test_a_seated_moderator_who_ends_the_game_loses(club):
    await club.game(club.ann, club.mod)
    assert "a loss for you" in privately(await club.end_as_moderator())
    assert club.verdicts() == {"ann": "void", "mod": "loss"}


async def test_a_moderator_cannot_undo_their_loss_by_leaving_and_then_ending_the_game(club):
    await club.game(club.ann, club.bob, club.mod)
    await club.leave(club.mod)
    await club.end_as_moderator()
    assert club.verdicts() == {"ann": "void", "bob": "void", "mod": "loss"}


async def test_a_house_game_whose_channel_went_while_the_bot_was_down_is_no_loss(club):
    await club.slash(club.ann, "challenge")
    await club.unheard_if(True, club.env.backend.delete_channel, club.channel.id)
    assert club.endings() == ["channel_deleted"] and club.verdicts() == {"ann": "void"}


async def test_a_moderator_chooses_among_several_tables(club):
    await club.game(club.ann, club.bob)
    await club.lobby(club.cat)
    [offered] = menus((await club.slash(club.mod, "moderate")).response).values()
    assert offered == ["1. ann's game (Standard)", "2. cat's lobby (Standard)"]
    question = await club.ask_to_end(club.mod)
    assert r"cat\'s lobby" in text(question)
    await club.press(club.mod, question, "end")
    assert club.endings() == [None, "moderator"]


async def test_someone_at_two_tables_chooses_which_to_leave(club):
    await club.game(club.ann, club.bob)
    await club.slash(club.ann, "challenge")
    question = (await club.slash(club.ann, "leave")).response
    assert club.endings() == [None, None]
    await club.ann.click(question, label="ann's game against the bot (Duel)")
    assert club.endings() == [None, "resigned"] and "a loss" in text(question)


async def test_a_button_for_leaving_a_lobby_does_not_forfeit_the_game_that_it_became(club):
    table = await club.lobby(club.ann, club.bob)
    await club.slash(club.bob, "challenge")
    question = (await club.slash(club.bob, "leave")).response
    await club.press(club.ann, table, "start")
    assert "has just changed" in privately(
        await club.bob.click(question, label="ann's lobby (Standard)")
    )
    assert club.endings() == [None, None]


async def test_leave_and_moderate_say_when_there_is_nothing_here(club):
    assert "not in a game here" in privately(await club.slash(club.ann, "leave"))
    assert "Games on this server: 0" in privately(await club.slash(club.mod, "moderate"))


@pytest.mark.slow
@pytest.mark.parametrize("while_down", [False, True])
@pytest.mark.parametrize("ending", ["channel_deleted", "bot_removed"])
async def test_a_table_whose_place_is_gone_counts_for_nothing_and_stops_its_clock(
    club, ending, while_down
):
    await club.game(club.ann, club.bob)
    backend = club.env.backend
    if ending == "channel_deleted":
        await club.unheard_if(while_down, backend.delete_channel, club.channel.id)
    else:
        await club.unheard_if(while_down, backend.remove_guild, club.guild.id)
    await club.wait(100)
    mark, steps = len(club.env.http_requests), club.steps()

    await club.wait(20 * 24 * 3600)

    assert club.endings() == [ending] and set(club.verdicts().values()) == {"void"}
    assert club.steps() == steps and not club.requests_since(mark, under="/channels/")


@pytest.mark.slow
@pytest.mark.parametrize("last", ["8S", "2H", "QH", "AH"])
async def test_a_last_card_that_is_wild_or_has_a_power_ends_the_hand_like_any_other(club, last):
    await club.game(club.ann, club.bob, rules="action", target=10)
    await club.rig(position("7H", [last, "KS"], preset="action", target=10))
    await club.move(club.ann)
    assert club.sql("SELECT verdict, points, best_hand FROM result_seats") == [
        ("win", 10, 10),
        ("loss", 0, 0),
    ]


async def test_with_one_game_leave_still_asks_and_names_it(club):
    await club.game(club.ann, club.bob)
    question = await club.slash(club.bob, "leave")
    assert r"Leave **ann\'s game \(Standard\)**?" in privately(question)
    assert "a loss" in privately(question) and labels(question.response) == ["Leave", "Cancel"]
    await club.press(club.bob, question.response, "cancel")
    assert club.endings() == [None]


async def test_a_game_with_no_points_puts_nobody_on_the_points_board(club):
    await club.game(club.ann, club.bob, rules="casual")
    await club.rig(position("7H", ["7S", "KC"], preset="casual"))
    await club.move(club.ann)
    board = text((await club.slash(club.ann, "leaderboard", board="points")).response)
    assert "ann" not in board and "bob" not in board
