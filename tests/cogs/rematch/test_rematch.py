import pytest

from engine.table.timing import LOBBY_SECONDS
from tests.club import buttons, privately, text
from tests.cogs.rematch.support import (
    again,
    hands_of,
    holds_cards,
    newest,
    party,
    play_out,
    rematch_label,
    sides,
    teams,
    win,
)
from tests.cogs.support import forget


@pytest.fixture
def four(club):
    return club.ann, club.bob, club.cat, club.dan


@pytest.fixture
async def finished(club, four):
    table = await party(club, *four)
    await win(club, club.bob)
    return table


async def challenge(club):
    table = (await club.slash(club.ann, "challenge", opponent=club.bob, rules="party")).response
    await club.press(club.bob, table, "accept")
    await win(club, club.ann)
    return table


async def test_the_table_and_the_hands_count_who_is_in(club, finished):
    assert rematch_label(finished) == rematch_label(club.hand(club.dan)) == "Rematch"
    await again(club, club.cat)
    await club.press(club.ann, finished, "rematch")
    for message in (finished, club.hand(club.bob), club.hand(club.dan)):
        assert rematch_label(message) == "Rematch (2 of 4)"
    for message in (club.table(), club.hand(club.ann), club.hand(club.cat)):
        assert "2 of 4" in text(message)
    assert "Waiting for bob and dan" in text(club.table())


async def test_one_press_each_deals_into_every_hand_with_no_ping_and_no_old_hand_left(
    club, four, finished
):
    await again(club, club.dan, club.cat, club.ann)
    assert newest(club).phase == "lobby"
    await again(club, club.bob)
    for who in four:
        assert holds_cards(club, who) and len(hands_of(club, who)) == 1 and not club.pings(who)
    assert (newest(club).config.preset, newest(club).host_id) == ("party", club.ann.id)


async def test_whoever_pressed_long_before_the_deal_is_pinged(club, finished):
    await again(club, club.ann)
    await club.wait(61)
    await again(club, club.bob, club.cat, club.dan)
    assert club.pings(club.ann) and not club.pings(club.bob) and holds_cards(club, club.ann)


async def test_pressing_twice_counts_once(club, finished):
    for _ in range(2):
        await club.press(club.cat, finished, "rematch")
    assert rematch_label(finished) == "Rematch (1 of 4)" and len(hands_of(club, club.cat)) == 1


async def test_four_presses_at_once_deal_one_game(club, four, finished):
    for who in four:
        club.send_press(who, club.hand(who), buttons(club.hand(who), "rematch")[0])
    await club.env.settle()
    assert club.endings() == ["played_out", None] and len(club.tables()) == 2
    assert all(holds_cards(club, who) and len(hands_of(club, who)) == 1 for who in four)


async def test_the_host_goes_without_the_missing_who_then_get_the_game_after(club, finished):
    await again(club, club.cat, club.ann)
    assert "Only the host" in privately(await club.press(club.cat, club.table(), "start"))
    await club.press(club.ann, club.hand(club.ann), "start")
    assert holds_cards(club, club.ann) and holds_cards(club, club.cat)
    assert rematch_label(club.hand(club.dan)) == "Rematch"
    late = await club.press(club.dan, club.hand(club.dan), "rematch")
    assert "in for the next game" in privately(late) and len(newest(club).seats) == 2
    await win(club, club.cat)
    await again(club, club.ann, club.cat)
    assert holds_cards(club, club.dan) and len(newest(club).seats) == 3


async def test_if_the_host_is_missing_the_first_to_press_can_start(club, finished):
    await again(club, club.cat, club.bob)
    await club.press(club.cat, club.hand(club.cat), "start")
    assert holds_cards(club, club.bob) and len(newest(club).seats) == 2


async def test_someone_who_changes_their_mind_is_not_waited_for(club, finished):
    await again(club, club.ann, club.bob)
    await club.press(club.bob, club.hand(club.bob), "leave")
    assert rematch_label(finished) == "Rematch (1 of 3)"
    await again(club, club.cat, club.dan)
    assert holds_cards(club, club.ann) and club.bob.id not in newest(club).user_ids


async def test_someone_who_left_the_game_or_was_forgotten_is_not_waited_for(club, four):
    await party(club, *four)
    await club.leave(club.dan)
    await win(club, club.ann)
    await forget(club, club.cat)
    await again(club, club.ann, club.bob)
    assert holds_cards(club, club.ann) and len(newest(club).seats) == 2


async def test_a_restart_keeps_the_count_and_the_last_press_still_deals(club, four):
    finished = await party(club, *four)
    await play_out(club, *four)
    await again(club, club.ann, club.bob)
    await club.restart()
    assert rematch_label(finished) == "Rematch (2 of 4)"
    await again(club, club.cat, club.dan)
    assert holds_cards(club, club.cat) and holds_cards(club, club.dan)
    for who in (club.ann, club.bob):  # the restart lost the tokens of their hands
        assert len(club.pings(who)) == 1


async def test_a_rematch_that_came_to_nothing_can_be_asked_for_again(club, four):
    finished = await party(club, *four)
    await play_out(club, *four)
    await again(club, club.ann)
    await club.press(club.ann, club.hand(club.ann), "leave")
    assert rematch_label(finished) == "Rematch"
    await club.press(club.bob, finished, "rematch")
    await club.wait(LOBBY_SECONDS + 1)
    for who in four:
        await club.press(who, await club.details(who, finished), "rematch")
    assert club.endings() == ["played_out", "closed", "expired", None]
    assert all(holds_cards(club, who) for who in four)


async def test_an_old_results_rematch_leads_to_the_newest_game(club):
    first = await party(club, club.ann, club.bob)
    await win(club, club.ann)
    old = await club.details(club.bob, first)
    await again(club, club.ann, club.bob)
    await club.press(club.bob, old, "rematch")  # while that game is in play
    assert club.endings() == ["played_out", None] and holds_cards(club, club.bob)
    await win(club, club.ann)
    await again(club, club.ann)
    await club.press(club.bob, old, "rematch")
    assert newest(club).rematch_of == 2 and holds_cards(club, club.bob)
    assert club.endings() == ["played_out", "played_out", None]


async def test_bots_come_along_at_their_level(club):
    table = await club.lobby(club.ann, club.bob, houses=2, rules="party")
    panel = (await club.press(club.ann, table, "options")).response
    await club.press(club.ann, panel, "options", "seats")
    await club.choose(club.ann, panel, "house1", "easy")
    await club.press(club.ann, table, "start")
    await win(club, club.ann)
    await again(club, club.bob, club.ann)
    assert [seat.level for seat in newest(club).seats if seat.level] == ["normal", "easy"]
    assert holds_cards(club, club.bob)


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 2, 1, 0), (2, 0, 3, 1)])
async def test_teams_keep_their_sides_in_whatever_order_they_press(club, four, order):
    await teams(club, [club.ann, club.bob], [club.cat, club.dan])
    await win(club, club.ann)
    await again(club, *(four[number] for number in order))
    assert sides(club) == [["ann", "bob"], ["cat", "dan"]] and holds_cards(club, club.ann)


async def test_two_friends_take_on_the_bots_again(club):
    await teams(club, [club.ann, club.bob], [])
    await win(club, club.bob)
    await again(club, club.bob, club.ann)
    assert sides(club) == [["ann", "bob"], ["normal", "normal"]] and holds_cards(club, club.bob)


async def test_a_bot_stands_in_for_a_missing_partner(club):
    await teams(club, [club.ann, club.bob], [club.cat, club.dan])
    await win(club, club.ann)
    await again(club, club.ann, club.cat, club.dan)
    await club.press(club.ann, club.hand(club.ann), "start")
    assert sides(club) == [["ann", "normal"], ["cat", "dan"]]


async def test_a_challenge_is_dealt_again_at_one_press_each(club):
    table = await challenge(club)
    await again(club, club.bob)
    assert rematch_label(table) == rematch_label(club.hand(club.ann)) == "Rematch (1 of 2)"
    await again(club, club.ann)
    assert newest(club).is_challenge
    for who in (club.ann, club.bob):
        assert holds_cards(club, who) and len(hands_of(club, who)) == 1


async def test_both_sides_of_a_challenge_can_press_at_once(club):
    table = await challenge(club)
    for who in (club.ann, club.bob):
        club.send_press(who, table, buttons(table, "rematch")[0])
    await club.env.settle()
    assert club.endings() == ["played_out", None]
    assert holds_cards(club, club.ann) and holds_cards(club, club.bob)


@pytest.mark.parametrize("pressed", [0, 1, 2])
async def test_the_rematch_of_a_challenge_is_only_for_its_two_players(club, pressed):
    result = await club.details(club.cat, await challenge(club))
    await again(club, *(club.ann, club.bob)[:pressed])
    assert "only for this game's players" in privately(
        await club.press(club.cat, result, "rematch")
    )


async def test_a_game_against_the_bot_is_dealt_again_at_once_and_only_for_its_player(club):
    table = (await club.slash(club.ann, "challenge", rules="party", level="easy")).response
    await win(club, club.ann)
    assert "only for this game's players" in privately(await club.press(club.bob, table, "rematch"))
    await club.press(club.ann, club.hand(club.ann), "rematch", "")
    assert holds_cards(club, club.ann) and newest(club).seats[1].level == "easy"
    assert newest(club).kind.board == "house"
