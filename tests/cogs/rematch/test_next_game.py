"""An onlooker's place in the next game."""

import pytest

from cogs.common.reply import TOKEN_SECONDS
from engine.rules import MAX_SEATS
from engine.table.timing import LOBBY_SECONDS
from tests.club import labels, privately, text
from tests.cogs.rematch.support import (
    again,
    holds_cards,
    newest,
    party,
    play_out,
    sides,
    teams,
    win,
)
from tests.cogs.support import forget


async def next_game(club, who):
    return await club.press(who, club.table(), "sit", "rematch")


async def ban(club, who):
    panel = (await club.slash(club.mod, "moderate", player=who)).response
    await club.press(club.mod, panel, "moderate", f"bar.{who.id}")
    assert club.sql("SELECT COUNT(*) FROM bars") == [(1,)]


def is_pinged(club, who):
    return len(club.pings(who)) == 1


async def press_the_ping(club, who, verb):
    [ping] = [one for one in club.public() if one.id == club.pings(who)[0].id]
    return await club.press(who, ping, verb)


@pytest.fixture
async def waiting(club):
    """What cat is told, on pressing Next game at ann and bob's table."""
    await party(club, club.ann, club.bob, pace="relaxed")
    return (await next_game(club, club.cat)).response


async def play_on(club):
    await win(club, club.ann)
    await again(club, club.ann, club.bob)


async def test_one_press_brings_a_hand_in_the_next_game(club, waiting):
    assert waiting.ephemeral and "Up next: cat" in text(club.table())
    await win(club, club.ann)
    await again(club, club.bob)
    assert "2 of 3" in text(club.table()) and "2 of 3" in text(club.hand(club.cat))
    await again(club, club.ann)
    assert holds_cards(club, club.cat) and waiting.id not in [one.id for one in club.messages()]
    await win(club, club.cat)
    assert "You win" in text(club.hand(club.cat))


async def test_pressing_twice_takes_one_seat(club, waiting):
    await next_game(club, club.cat)
    assert text(club.table()).count("cat") == 1
    await play_on(club)
    assert len(newest(club).seats) == 3 and holds_cards(club, club.cat)


async def test_a_player_who_presses_it_just_gets_their_hand(club, waiting):
    await next_game(club, club.bob)
    assert holds_cards(club, club.bob) and text(club.table()).endswith("Up next: cat")


@pytest.mark.parametrize("lost_by", ["time", "a restart"])
async def test_with_no_token_left_a_ping_leads_to_the_hand(club, waiting, lost_by):
    await (club.wait(TOKEN_SECONDS + 1) if lost_by == "time" else club.restart())
    await club.press(club.ann, club.table(), "hand")
    await club.press(club.bob, club.table(), "hand")
    await play_on(club)
    assert club.hand(club.cat) is None and is_pinged(club, club.cat)
    await press_the_ping(club, club.cat, "hand")
    assert holds_cards(club, club.cat)


async def test_long_after_the_game_they_are_asked_and_not_seated(club, waiting):
    table = club.table()
    await play_out(club, club.ann, club.bob)
    await club.wait(LOBBY_SECONDS + 1)
    await club.press(club.ann, await club.details(club.ann, table), "rematch")
    assert newest(club).user_ids == [club.ann.id]
    await press_the_ping(club, club.cat, "join")
    assert newest(club).user_ids == [club.ann.id, club.cat.id]


async def test_never_mind_gives_the_place_up(club, waiting):
    await club.press(club.cat, waiting, "unwait")
    assert "out of the next game" in text(waiting) and "cat" not in text(club.table())
    await play_on(club)
    assert len(newest(club).seats) == 2 and not club.hand(club.cat) and not club.pings(club.cat)


async def test_never_mind_works_after_the_game_has_ended(club, waiting):
    await win(club, club.ann)
    assert "out of the next game" in privately(await club.press(club.cat, waiting, "unwait"))
    assert not club.sql("SELECT * FROM table_notes WHERE what = 'rematch'")
    await again(club, club.ann, club.bob)
    assert holds_cards(club, club.ann) and len(newest(club).seats) == 2
    assert not club.hand(club.cat) and not club.pings(club.cat)


async def test_someone_seated_from_the_queue_can_leave_the_rematch(club, waiting):
    await win(club, club.ann)
    await again(club, club.ann)
    await club.press(club.cat, club.hand(club.cat), "leave")
    await again(club, club.bob)
    assert holds_cards(club, club.ann) and len(newest(club).seats) == 2


async def test_an_onlooker_can_be_the_first_to_press_rematch(club, waiting):
    await win(club, club.ann)
    await club.press(club.cat, club.table(), "rematch")
    await again(club, club.bob, club.ann)
    assert holds_cards(club, club.cat) and newest(club).host_id == club.ann.id


async def test_sitting_in_takes_the_place_of_waiting(club):
    table = await party(club, club.ann, club.bob, houses=1)
    await next_game(club, club.cat)
    await club.press(club.cat, table, "sit", "")
    assert "Up next" not in text(table)
    await play_on(club)
    assert "Waiting for cat" in text(club.table())


async def test_someone_who_has_found_another_table_stays_there(club, waiting):
    table = club.table()
    await win(club, club.ann)
    await club.lobby(club.cat)
    for who in (club.ann, club.bob):
        await club.press(who, table, "rematch")
    assert newest(club).user_ids == [club.ann.id, club.bob.id] and holds_cards(club, club.bob)


@pytest.mark.slow
async def test_a_full_table_keeps_its_seats_for_its_players_and_the_first_who_asked(club):
    players = [club.member(f"player{number}") for number in range(MAX_SEATS - 1)]
    await party(club, *players)
    for who in (club.cat, club.dan):
        await next_game(club, who)
    await win(club, players[0])
    await again(club, players[0])
    assert "seats are saved" in privately(await club.press(club.dan, club.table(), "join"))
    await again(club, *players[1:])
    assert all(holds_cards(club, who) for who in (*players, club.cat))
    assert club.dan.id not in newest(club).user_ids


async def test_at_a_full_table_a_bot_makes_way(club):
    await party(club, club.ann, club.bob, houses=MAX_SEATS - 2)
    await next_game(club, club.cat)
    await play_on(club)
    assert holds_cards(club, club.cat) and len(newest(club).seats) == MAX_SEATS


@pytest.mark.parametrize("first", ["ann", "cat"])
async def test_in_teams_they_join_the_side_that_will_be_short(club, first):
    await teams(club, [club.ann, club.bob], [club.cat])
    await next_game(club, club.dan)
    await win(club, club.ann)
    await again(club, *sorted((club.ann, club.bob, club.cat), key=lambda who: who.name != first))
    assert sides(club) == [["ann", "bob"], ["cat", "dan"]] and holds_cards(club, club.dan)


async def test_a_banned_onlooker_is_refused(club):
    table = await party(club, club.ann, club.bob)
    await ban(club, club.cat)
    assert "banned" in privately(await next_game(club, club.cat)) and "cat" not in text(table)


async def test_a_banned_onlooker_cannot_get_in_by_an_old_rematch_button(club):
    await party(club, club.ann, club.bob)
    await win(club, club.ann)
    result = await club.details(club.cat)
    await again(club, club.ann, club.bob)
    await ban(club, club.cat)
    assert "banned" in privately(await club.press(club.cat, result, "rematch"))
    assert "cat" not in text(club.table())


async def test_someone_banned_while_waiting_gets_no_seat_and_no_ping(club, waiting):
    await ban(club, club.cat)
    await play_on(club)
    assert len(newest(club).seats) == 2 and not club.hand(club.cat) and not club.pings(club.cat)


@pytest.mark.parametrize("is_over", [False, True])
async def test_someone_forgotten_while_waiting_gets_no_seat_and_is_not_stored_again(
    club, waiting, is_over
):
    if is_over:
        await win(club, club.ann)
    await forget(club, club.cat)
    assert "cat" not in text(club.table())
    await (again(club, club.ann, club.bob) if is_over else play_on(club))
    assert len(newest(club).seats) == 2 and not club.hand(club.cat) and not club.pings(club.cat)
    assert not club.sql("SELECT * FROM players WHERE user_id = ?", club.cat.id)


async def test_a_challenge_offers_no_next_game(club):
    table = (await club.slash(club.ann, "challenge", opponent=club.bob)).response
    await club.press(club.bob, table, "accept")
    assert "My hand" in labels(table) and "Next game" not in labels(table)
