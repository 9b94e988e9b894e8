"""With no live token, the bot can't write in a chat."""

import pytest

from engine.periods import DAY_SECONDS
from engine.table.config import TURN_SECONDS
from tests.club import buttons, text
from tests.cogs.chats.support import is_current, long_game, missed, take_a_turn
from tests.cogs.rematch.support import again, holds_cards, party, win
from tests.engine.support import position


@pytest.fixture(params=["silence", "restart"])
def lose_the_tokens(request, club, monkeypatch):
    """Afterwards an hour passes, in which several turns would have run out."""
    if request.param == "silence":  # with a turn that outlasts a token
        monkeypatch.setitem(TURN_SECONDS, "normal", 1000)

    async def lose():
        if request.param == "restart":
            await club.restart(down_for=5)
        for _ in range(6):
            await club.wait(600)

    return lose


async def test_a_long_game_outlives_its_first_token_with_one_table_on_show(club, chat):
    first = await long_game(club)
    for _ in range(100):
        await club.wait(25)
        await club.move(club.on_turn(club.ann, club.bob))
        [table] = club.tables()
        assert is_current(club, table)
    assert table.id != first.id and not missed(club)


async def test_a_press_on_the_table_keeps_it_where_it_is(club, group):
    table = await long_game(club)
    for _ in range(20):
        await club.wait(80)
        who = club.on_turn(club.ann, club.bob)
        await club.press(who, table, "hand")
        await take_a_turn(club)
    assert [one.id for one in club.tables()] == [table.id] and is_current(club, table)


@pytest.mark.parametrize("pressed", ["hand", "table"])
async def test_nobody_loses_a_turn_unseen_and_a_press_brings_it_all_back(
    club, chat, lose_the_tokens, pressed
):
    table = await long_game(club)
    who = club.on_turn(club.ann, club.bob)
    await lose_the_tokens()
    assert not missed(club) and not club.steps()
    if pressed == "table":
        await club.press(who, table, "hand")
        assert [one.id for one in club.tables()] == [table.id]
    await club.move(who)
    assert club.steps() == 1 and is_current(club, club.table()) and holds_cards(club, who)
    await club.wait(100 if TURN_SECONDS["normal"] < 100 else 400)
    assert missed(club) or club.pings(club.ann) or club.pings(club.bob), "the clock runs again"


async def test_a_table_that_was_left_behind_goes_when_it_is_pressed(club, group, lose_the_tokens):
    old = await long_game(club)
    await lose_the_tokens()
    await club.move(club.on_turn(club.ann, club.bob))
    _, new = club.tables()
    await club.press(club.bob, old, "hand")
    assert [one.id for one in club.tables()] == [new.id] and holds_cards(club, club.bob)


async def test_a_result_is_shown_if_the_first_press_back_ends_it(club, group, lose_the_tokens):
    await club.game(club.ann, club.bob, target=10)
    hand = club.hand(club.ann)
    await lose_the_tokens()
    await club.rig(position("7H", ["7S", "KC"], target=10))
    await club.press_anyway(club.ann, hand, f"c8:play:1:{club.steps()}:7S")
    assert club.endings() == ["played_out"] and "ann wins" in text(club.table())


async def test_the_first_press_after_a_restart_can_deal_and_ping_the_guests(club, group):
    table = await club.lobby(club.ann, club.bob, rules="penalty")
    await club.restart()
    await club.press(club.ann, table, "start")
    await club.wait(5)
    assert [one.id for one in club.tables()] == [table.id] and "'s turn" in text(table)
    assert club.pings(club.bob)


async def test_a_table_that_is_out_of_reach_stops_no_other_tables_pings(club, group):
    group.installed.append(club.cat.id)
    await club.game(club.cat, club.dan)
    await club.restart(down_for=60)
    await club.rig(position("7H", ["7S 7D", "KC"]))
    await long_game(club)
    await club.wait(31)
    assert club.pings(club.on_turn(club.ann, club.bob))


async def test_a_game_that_nobody_comes_back_to_ends_and_says_so_when_pressed(club, group):
    table = await long_game(club)
    before = text(table)
    await club.restart()
    await club.wait(DAY_SECONDS + 600)
    assert club.endings() == ["deserted"] and text(table) == before
    assert "loss" not in club.verdicts().values()
    await club.press(club.bob, table, "hand")
    assert "'s turn" not in text(table) and len(club.public()) == 1


async def test_a_rematch_can_be_had_long_after_the_game(club, group):
    await party(club, club.ann, club.bob)
    await win(club, club.ann)
    await club.wait(3600)
    await again(club, club.bob, club.ann)
    assert holds_cards(club, club.ann) and holds_cards(club, club.bob)
    assert "'s turn" in text(club.table())


async def test_a_ping_left_by_a_crash_is_not_sought_through_the_channel(club, chats, group):
    await long_game(club)
    await club.wait(31)
    await club.stop()
    club.sql("UPDATE tables SET phase = 'over', ending = 'closed', shown_revision = revision")
    await club.restart()
    await club.wait(100)
    assert not chats.refused


@pytest.mark.parametrize("name", ["play", "challenge"])
async def test_a_table_that_nobody_joins_expires_while_it_can_still_say_so(club, group, name):
    options = {"opponent": club.bob} if name == "challenge" else {}
    table = (await club.slash(club.ann, name, **options)).response
    await club.wait(15 * 60)
    assert club.endings() == ["expired"] and not buttons(table, "join", "accept")


async def test_whoever_is_to_move_gets_a_whole_turn_when_a_friend_brings_it_back(club, group):
    table = await long_game(club)
    [friend] = {club.ann, club.bob} - {club.on_turn(club.ann, club.bob)}
    await club.wait(TURN_SECONDS["normal"] - 5)
    await club.restart(down_for=3600)
    await club.press(friend, table, "hand")
    await club.wait(TURN_SECONDS["normal"] - 5)
    assert not missed(club)
