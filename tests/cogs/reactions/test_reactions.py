import sqlite3
from contextlib import closing

import pytest

from cogs.reactions.cog import SHOWN_SECONDS
from tests.club import buttons, moves, privately, text
from tests.cogs.play.support import button_rows, set_preference, text_blocks
from tests.engine.support import position
from tests.leaks import cards_named, presses

HEARTS = ["2H 3H 4H 5H 2S 3S", "9H 10H JH QH 2C 3C"]


@pytest.fixture
async def table(two_at_a_table):
    return await two_at_a_table("7H", HEARTS)


def offered(hand):
    return [press.argument for press in buttons(hand, "react")]


def everything_stored(club):
    path = club.settings.database_path
    with closing(sqlite3.connect(path)) as database, closing(sqlite3.connect(":memory:")) as copy:
        database.backup(copy)
        copy.execute("UPDATE tables SET shown_revision = NULL")  # only whether a redraw is due
        return list(copy.iterdump())


async def test_a_player_reacts_from_the_hand_in_two_presses_and_everyone_sees_it(club, table):
    hand = club.hand(club.bob)
    await club.press(club.bob, hand, "react")
    assert offered(hand) == ["laugh", "shock", "clap"] and "😂" not in text(table)
    await club.press(club.bob, hand, "react", "laugh")
    assert "bob 😂" in text(table).splitlines()
    assert "😂 bob · 6 cards" in text(club.hand(club.ann))
    assert "😂 You · 6 cards" in text(hand) and offered(hand) == [""]


@pytest.mark.parametrize(("name", "in_a_hand"), [("bob", "\n👏 bob · 6"), ("cat", "-# cat 👏")])
async def test_anyone_reacts_from_the_table_in_one_press_and_it_goes_after_a_moment(
    club, table, name, in_a_hand
):
    screens = [table, club.hand(club.ann), club.hand(club.bob)]
    before, count = list(map(text, screens)), len(club.messages())
    await club.press(getattr(club, name), table, "react", "clap")
    await club.wait(SHOWN_SECONDS - 1)
    assert f"{name} 👏" in text(table).splitlines()
    assert in_a_hand in text(club.hand(club.ann))
    assert "👏" in text(club.hand(club.bob))
    await club.wait(2)
    assert list(map(text, screens)) == before and len(club.messages()) == count


async def test_a_second_reaction_replaces_the_first_and_has_its_own_moment(club, table):
    await club.press(club.bob, table, "react", "laugh")
    await club.wait(SHOWN_SECONDS - 1)
    await club.press(club.bob, table, "react", "shock")
    assert "bob 😱" in text(table).splitlines()
    await club.wait(SHOWN_SECONDS - 1)
    assert "bob 😱" in text(table)
    await club.wait(2)
    assert "😱" not in text(table)


async def test_reactions_move_no_button_and_add_no_line(club, table):
    def shapes():
        screens = (table, club.hand(club.ann), club.hand(club.bob))
        return [(button_rows(one), list(map(len, text_blocks(one)))) for one in screens]

    before = shapes()
    for who in (club.ann, club.bob, club.cat, club.member("w" * 32), club.dan):
        await club.press(who, table, "react", "shock")
        assert shapes() == before
    assert "dan 😱" in text(table)


async def test_the_picker_takes_the_place_of_the_bottom_row_and_can_be_closed(club, table):
    hand = club.hand(club.ann)
    before = button_rows(hand), text(hand)
    await club.press(club.ann, hand, "react")
    assert (button_rows(hand)[:-1], text(hand)) == (before[0][:-1], before[1])
    await club.ann.click(hand, label="✕")
    assert (button_rows(hand), text(hand)) == before


async def test_the_picker_stays_open_while_others_move_and_react(club, table):
    hand = club.hand(club.bob)
    await club.press(club.bob, hand, "react")
    [stale, *_] = buttons(hand, "react")
    await club.move(club.ann)
    await club.press(club.cat, table, "react", "clap")
    assert offered(hand) == ["laugh", "shock", "clap"] and moves(hand)
    await club.press_anyway(club.bob, hand, stale)
    assert "bob 😂" in text(table)


async def test_reacting_keeps_a_wild_that_is_waiting_for_its_suit(club, two_at_a_table):
    await two_at_a_table("7H", ["8D 4C 5C", "2C 3C"])
    hand = club.hand(club.ann)
    for verb, argument in (("play", "8D"), ("react", ""), ("react", "laugh"), ("suit", "8D-C")):
        await club.press(club.ann, hand, verb, argument)
    assert club.sql("SELECT move FROM moves") == [("8D-C",)]


async def test_one_person_gets_three_reactions_in_fifteen_seconds(club, table):
    for name in ("laugh", "shock", "laugh"):
        await club.press(club.bob, table, "react", name)
    mark = len(club.env.http_requests)
    await club.press(club.bob, table, "react", "clap")
    assert "bob 😂" in text(table) and len(club.requests_since(mark)) == 1
    await club.press(club.ann, table, "react", "clap")
    assert "ann 👏" in text(table)
    await club.wait(16)
    await club.press(club.bob, table, "react", "clap")
    assert "bob 👏" in text(table)


async def test_a_crowd_shares_one_limit_which_leaves_the_players_theirs(club, table):
    crowd = [club.member(f"fan{number}") for number in range(7)]
    for fan in crowd:
        await club.press(fan, table, "react", "clap")
    assert "fan5 👏" in text(table) and "fan6" not in text(table)
    await club.press(club.ann, table, "react", "laugh")
    assert "ann 😂" in text(table)


async def test_nothing_of_a_reaction_is_stored_and_the_clock_runs_on(club, table):
    await club.wait(10)
    before = everything_stored(club)
    for who in (club.ann, club.cat):
        await club.press(who, table, "react", "laugh")
        assert f"{who.name} 😂" in text(table) and everything_stored(club) == before
    await club.wait(SHOWN_SECONDS + 1)
    assert everything_stored(club) == before


async def test_a_reaction_does_not_stay_on_the_table_through_a_restart(club):
    table = await club.game(club.ann, club.bob)
    await club.press(club.cat, table, "react", "laugh")
    await club.restart()
    await club.wait(SHOWN_SECONDS + 1)
    assert "😂" not in text(table)


async def test_with_reactions_off_a_hand_neither_offers_nor_shows_nor_is_edited(
    club, two_at_a_table
):
    await set_preference(club, club.ann, "reactions", "off")
    table = await two_at_a_table("7H", HEARTS)
    hand, mark = club.hand(club.ann), len(club.env.http_requests)
    await club.press(club.cat, table, "react", "laugh")
    edited = sorted(one.path for one in club.requests_since(mark, "PATCH"))
    assert edited == sorted(club.edits_of(one, "token") for one in (table, club.hand(club.bob)))
    await club.press(club.bob, table, "react", "laugh")
    await club.press(club.ann, hand, "refresh")
    assert "😂" not in text(hand) and not offered(hand)
    assert text(club.hand(club.bob)).count("😂") == text(table).count("😂") == 2


async def test_turning_reactions_off_does_not_leave_one_on_the_hand(club, table):
    await club.press(club.bob, table, "react", "laugh")
    await set_preference(club, club.ann, "reactions", "off")
    await club.wait(SHOWN_SECONDS + 1)
    assert "😂" not in text(club.hand(club.ann)) and not offered(club.hand(club.ann))


async def test_someone_who_is_banned_cannot_react(club, table):
    panel = (await club.slash(club.mod, "moderate", player=club.cat)).response
    [ban] = [one for one in buttons(panel, "moderate") if one.argument.startswith("bar")]
    await club.click(club.mod, panel, ban)
    assert "banned you" in privately(await club.press(club.cat, table, "react", "laugh"))
    assert "😂" not in text(table)


async def test_someone_who_was_removed_from_the_table_cannot_react_at_it(club):
    table = await club.game(club.ann, club.bob, club.cat)
    await club.press_anyway(club.mod, table, f"c8:remove:1:0:{club.cat.id}")
    assert "were removed" in privately(await club.press(club.cat, table, "react", "laugh"))
    assert "😂" not in text(table)


async def test_only_the_fixed_emoji_can_be_shown(club, table):
    before = text(table)
    assert "don't know" in privately(await club.press_anyway(club.cat, table, "c8:react:1:0:x"))
    assert text(table) == before


@pytest.mark.parametrize("custom_id", ["c8:react:1:0", "c8:react:1:0:laugh"])
async def test_an_onlooker_who_reacts_is_shown_no_card(club, table, custom_id):
    count = len(club.messages())
    await club.press_anyway(club.cat, table, custom_id)
    assert len(club.messages()) == count and not moves(table)
    assert set(map(str, cards_named(table._message))) == {"7H"}


async def test_an_onlookers_name_is_only_text_and_cannot_pass_for_a_players(club, table):
    await club.press(club.member("odd", nick="**x**"), table, "react", "laugh")
    assert r"\*\*x\*\* 😂" in text(table)
    await club.press(club.member("twin", nick="bob"), table, "react", "clap")
    assert "twin" in text(table) and "twin" in text(club.hand(club.ann))


async def test_a_reaction_as_the_game_ends_leaves_the_result_alone(club):
    table = await club.game(club.ann, club.bob, rules="party")
    await club.rig(position("7H", ["7S", "2C 3C"], preset="party"))
    hand, [laugh, *_] = club.hand(club.bob), buttons(table, "react")
    await club.click(club.cat, table, laugh)
    await club.move(club.ann)
    result = [(text(one), presses(one)) for one in (table, hand)]
    for pressed in (table, hand):
        await club.press_anyway(club.bob, pressed, laugh)
    await club.wait(SHOWN_SECONDS + 1)
    assert [(text(one), presses(one)) for one in (table, hand)] == result
    assert "ann wins!" in text(table) and "😂" not in text(table)


async def test_a_game_alone_against_the_bot_has_no_reactions(club):
    table = (await club.slash(club.ann, "challenge")).response
    await club.press_anyway(club.cat, table, "c8:react:1:0:laugh")
    assert not offered(table) and not offered(club.hand(club.ann))
    assert "😂" not in text(table) + text(club.hand(club.ann))
