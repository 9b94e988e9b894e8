"""Sets, the call, jokers and powers, as they are played and told."""

import json

import pytest
from discord import ButtonStyle
from simcord.components import walk_components

from engine.cards import FACES
from engine.rules import PRESETS
from engine.verify import verify_record
from tests.club import buttons, cards_in, labels, moves, privately, text, told
from tests.engine.support import position

FAMILY = ("mau_mau", "switch", "pesten", "huit_americain", "rockaway")
NO_FINISH = "You can't finish on a special card."


def plain_labels(message):
    return [label.replace("\ufe0e", "") for label in labels(message)]


def stored(club):
    return [move for (move,) in club.sql("SELECT move FROM moves ORDER BY step")]


@pytest.mark.slow
@pytest.mark.parametrize("preset", FAMILY)
async def test_each_game_is_played_to_its_end_by_buttons_and_its_record_verifies(club, preset):
    table = await club.game(club.ann, club.bob, houses=1, rules=preset)
    await club.play(club.ann, club.bob)
    assert club.endings() == ["played_out"]
    file = (
        await club.press(club.ann, await club.details(club.ann, table), "record")
    ).response.attachments[0]
    assert verify_record(json.loads(await file.read())).rules == PRESETS[preset].rules


@pytest.mark.slow
async def test_a_table_seats_ten(club):
    table = await club.lobby(club.ann, houses=9, rules="mau_mau")
    assert "up to 10 players" in privately(await club.press(club.bob, table, "join"))
    await club.press(club.ann, table, "start")
    assert table.attachments and "🤖 Dynamo" in text(table) and moves(club.hand(club.ann))


async def test_a_card_with_a_power_stands_out_and_a_line_says_what_it_does(club, two_at_a_table):
    await two_at_a_table("5H", ["2H 7H 8H 9H AH JS JK", "3C 4C"], preset="pesten")
    hand = club.hand(club.ann)
    assert labels(hand)[:7] == ["JS", "AH", "2H", "7H", "8H", "9H", "JK"]
    styles = [
        ButtonStyle(part["style"]).name
        for part in walk_components(hand.components)
        if "style" in part
    ]
    assert styles[:7] == ["success", *["danger"] * 4, "primary", "danger"]
    legend = "J: wild · A: reverse · 2: +2 · 7: again · 8: skip · Joker: +5"
    assert f"-# {legend}" in text(hand).replace("**", "").splitlines()


async def test_a_single_card_is_one_press_under_sets(club, two_at_a_table):
    await two_at_a_table("5H", ["9H 4S 4C 3C", "3D 4D"], preset="switch")
    await club.press(club.ann, club.hand(club.ann), "play", "9H")
    assert stored(club)[0] == "9H"


async def test_a_set_is_chosen_in_private_and_is_one_move(club, two_at_a_table):
    table = await two_at_a_table("5H", ["9H 9S 9C 3C 4C", "3D 4D"], preset="switch")
    hand, mark = club.hand(club.ann), len(club.env.http_requests)
    await club.press(club.ann, hand, "play", "9H")
    assert [press.argument for press in buttons(hand, "lay", "add")] == ["9H", "9H+9S", "9H+9C"]
    await club.press(club.ann, hand, "add", "9H+9C")
    assert {one.path.split("/")[1] for one in club.requests_since(mark)} == {"interactions"}
    await club.press(club.ann, hand, "lay")
    assert stored(club)[0] == "9H+9C" and "ann played 9H 9C" in told(table)


async def test_a_set_of_wilds_names_its_suit_last(club, two_at_a_table):
    await two_at_a_table("5H", ["AH AS 3C 4C", "3D 4D"], preset="switch")
    hand = club.hand(club.ann)
    for verb, argument in (("play", "AS"), ("add", None), ("lay", None), ("suit", "AS+AH-C")):
        await club.press(club.ann, hand, verb, argument)
    assert stored(club)[0] == "AS+AH-C"


@pytest.mark.slow
@pytest.mark.parametrize("custom_id", ["lay:1:0:9H+3C", "add:1:0:9S+9H", "lay:1:1:9H+9S"])
async def test_a_set_that_is_illegal_or_stale_only_redraws_the_hand(
    club, two_at_a_table, custom_id
):
    await two_at_a_table("5H", ["9H 9S 3C 4C", "3D 4D"], preset="switch")
    hand = club.hand(club.ann)
    await club.press_anyway(club.ann, hand, f"c8:{custom_id}")
    assert not stored(club) and buttons(hand, "play")


async def test_a_play_without_the_call_draws_and_says_why(club, two_at_a_table):
    table = await two_at_a_table("9H", ["10H 8C", "9C 10C"], preset="mau_mau")
    await club.move(club.ann)
    assert "ann played 10H · ann drew 2 cards for not calling" in told(table)
    assert cards_in(club.hand(club.ann)) == 3


async def test_the_call_is_private_outlasts_a_restart_and_shows_nowhere_if_not_needed(club):
    table = await club.game(club.ann, club.bob, rules="mau_mau")
    who, mark = club.on_turn(club.ann, club.bob), len(club.env.http_requests)
    await club.press(who, club.hand(who), "call")
    assert len(club.requests_since(mark)) == 1
    await club.restart()
    assert "Last card! ✓" in labels((await club.slash(who, "hand")).response)
    await club.play(who)
    assert "!" not in "".join(stored(club)) and "called" not in text(table)
    assert club.sql("SELECT called FROM tables") == [(0,)]


async def test_the_call_holds_through_a_draw_and_the_choice_of_a_suit(club, two_at_a_table):
    options = {"preset": "mau_mau", "free_draw": True}  # so that the draw is a press
    table = await two_at_a_table("9H", ["8C", "9C 7S"], stock="JS 7H", **options)
    hand = club.hand(club.ann)
    for verb in ("call", "draw", "play", "suit"):
        await club.press(club.ann, hand, verb)
    assert stored(club) == ["draw?", "JS-S!"] and "called “Last card!”" in text(table)


async def test_the_call_can_be_made_half_way_through_a_choice(club, two_at_a_table):
    await two_at_a_table("5H", ["9H 9S 3C", "3S 4D"], preset="switch")
    hand = club.hand(club.ann)
    for verb in ("play", "add", "call", "lay"):
        await club.press(club.ann, hand, verb)
    assert stored(club) == ["9H+9S!"]


async def test_the_house_calls_for_someone_whose_time_runs_out(club, two_at_a_table):
    await two_at_a_table("9H", ["10H 8C", "9C 10C"], preset="mau_mau")
    await club.wait(91)
    assert stored(club) == ["10H!"]


async def test_whoever_must_draw_is_told_who_made_them_and_with_what(club):
    table = await club.game(club.ann, club.bob, club.cat)
    hands = ["2H 3C 4C KS", "JS 5C 6C", "7C 9C"]
    await club.rig(position("5H", hands, preset="switch", stock="3S 4S 5S 6S 7S 9S 10S QS"))
    await club.move(club.ann)
    await club.move(club.bob)
    owing = told(club.hand(club.cat))
    assert "Ouch! Draw 7" in owing and "ann played 2H (+2)\n-# bob played JS (+5)" in owing
    await club.move(club.cat)
    assert (
        "ann played 2H (+2)\n-# bob played JS (+5)\n-# 💥 cat ate the whole stack: 7 cards\n"
        in told(table)
    )
    assert "You played 2H (+2)\n-# bob played JS (+5)" in told(club.hand(club.ann))


async def test_a_draw_for_one_card_names_that_card_and_its_player(club, two_at_a_table):
    table = await two_at_a_table(
        "5H", ["JH JS 3H 4C", "7C 9C"], preset="switch", stock="3S 4S 5S 6S 7S", powers="redJ:draw5"
    )
    await club.press(club.ann, club.hand(club.ann), "play", "JH")
    await club.press(club.ann, club.hand(club.ann), "lay")
    await club.move(club.bob)
    assert "bob drew 5 cards for ann's JH\n" in told(table)
    assert "bob drew 5 cards for your JH\n" in told(club.hand(club.ann))


@pytest.mark.parametrize(
    ("card", "private", "public"),
    [
        ("QH", "You were skipped by ann's QH", "bob was skipped by ann's QH"),
        ("AH", "You lost a turn when ann's AH reversed play", "bob lost a turn when ann's AH"),
    ],
)
async def test_a_skip_and_a_reverse_each_say_what_they_are(
    club, two_at_a_table, card, private, public
):
    table = await two_at_a_table("5H", [f"{card} 3H 4C", "3D 4D"], preset="action")
    await club.press(club.ann, club.hand(club.ann), "play", card)
    assert private in told(club.hand(club.bob)) and public in told(table)


async def test_a_lone_special_card_says_why_it_does_not_fit(club, two_at_a_table):
    await club.restart(house_pause_seconds=10)
    await two_at_a_table("5H", ["2H", "3H 4D"], preset="switch")
    assert "can't finish on a special card" in text(club.hand(club.ann)) and not stored(club)
    await club.wait(11)
    assert stored(club)[0] == "draw"


async def test_on_a_joker_every_card_of_the_largest_hand_is_reached_through_its_suit(
    club, two_at_a_table
):
    everything = " ".join(map(str, FACES * 2))
    options = {"preset": "pesten", "packs": 2, "free_draw": True, "sets": True}
    await two_at_a_table("JK", [everything, "3D"], stock="4D", **options)
    hand = club.hand(club.ann)
    reached = {press.argument for press in buttons(hand, "play")}
    assert buttons(hand, "draw") and buttons(hand, "call")
    for group in buttons(hand, "group"):
        await club.click(club.ann, hand, group)
        reached |= {press.argument for press in buttons(hand, "play")}
        await club.press(club.ann, hand, "back")
    assert reached == set(map(str, FACES))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "strip", "says"),
    [
        ("mau_mau", "JS 7S 8S", ["5 cards from a deck of 32", "anything but another wild", "20"]),
        ("switch", "AS 2S 8S JS JC JH JD KS", ["): the next player draws 5", "nobody draws"]),
        ("pesten", "JS AS 2S 7S 8S JK", ["then take your turn", "any draw card", "can't finish"]),
        ("rockaway", "AS", ["keeps its own suit", "After 2 hands", "An ace is worth 15"]),
    ],
)
async def test_how_to_play_describes_the_tables_game_with_its_special_cards(
    club, preset, strip, says
):
    table = await club.lobby(club.ann, rules=preset)
    rules = told((await club.press(club.bob, table, "help")).response)
    assert f"## {strip}\n" in rules and all(words in rules for words in says)
    assert "ights are wild" not in rules


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "top", "hand", "options", "said"),
    [
        (
            "mau_mau",
            "JS",
            "JH 8C",
            {"named": "H"},
            ["A wild can't go on a wild.", "No match: draw!"],
        ),
        ("pesten", "2H", "2D", {"owed": 2}, [NO_FINISH, "Ouch! Draw 2"]),
        ("pesten", "KD", "7D", {}, [NO_FINISH, "No match: draw!"]),
        ("pesten", "KD", "7S", {}, ["No match: draw!"]),
        ("switch", "JS", "JD 3C", {"owed": 5, "powers": "blackJ:draw5"}, ["Answer it or draw 5"]),
    ],
)
async def test_the_hand_says_why_a_card_that_looks_right_does_not_fit(
    club, preset, top, hand, options, said
):
    await club.game(club.ann, club.bob, rules=preset)
    options = {"preset": preset, "free_draw": True} | options  # so that the draw is a press
    await club.rig(position(top, [hand, "9C 10C QC"], stock="9H 10H QH", **options))
    hand = text(club.hand(club.ann))
    assert all(words in hand for words in said) and hand.count("🚫") == len(said) - 1


async def test_in_practice_a_hint_stays_through_a_set_and_the_hand_reminds_of_the_call(club):
    await club.slash(club.ann, "challenge", rules="switch", practice=True)
    await club.rig(position("9H", ["9S 9D", "10C QC 3C"], preset="switch"))
    hand = club.hand(club.ann)
    await club.press(club.ann, hand, "hint")
    assert "Press **Last card!** before you play" in text(hand)
    await club.press(club.ann, hand, "play", "9S")
    await club.press(club.ann, hand, "call")
    assert "The expert would" in text(hand) and buttons(hand, "lay")
    assert "before you play" not in text(hand)


async def test_in_a_game_that_counts_nothing_reminds_of_the_call(club):
    await club.slash(club.ann, "challenge", rules="switch")
    await club.rig(position("9H", ["9S 9D", "10C QC 3C"], preset="switch"))
    hand = club.hand(club.ann)
    assert buttons(hand, "call") and "before you play" not in text(hand)
