"""A hand keeps its height, and what its reader must know stays in its story."""

import math
import re
from unicodedata import east_asian_width

import pytest

from cogs.play.screens.story import ROW_WIDTH
from tests.club import buttons, held, text, told
from tests.cogs.play.support import button_rows, text_blocks
from tests.engine.support import position

NO_FINISH, NO_WILD = "🚫 You can't finish on a special card.", "🚫 A wild can't go on a wild."


def rows_on_a_phone(line):
    shown = re.sub(r"<:\w+:\d+>", "...", line).removeprefix("-# ").replace("**", "")
    wide = sum(east_asian_width(letter) == "W" for letter in shown)  # an emoji takes two places
    return math.ceil((len(shown) + wide) / ROW_WIDTH)


def shape(hand):
    """The lines beside the top card are left out, as its picture is taller than they are."""
    header, *below = text_blocks(hand)
    assert len(header) <= 3
    return len(button_rows(hand)), [sum(map(rows_on_a_phone, block)) for block in below]


@pytest.mark.slow
@pytest.mark.parametrize(("teams", "missed_turns"), [(False, ()), (True, (2, 7, 13))])
async def test_a_hand_of_up_to_seven_cards_keeps_its_shape_through_a_party_game(
    club, teams, missed_turns
):
    people = [club.ann, club.bob, club.cat, club.dan]
    table = await club.lobby(*people, rules="party", pace="fast")
    if teams:
        await club.press(club.ann, club.hand(club.ann), "switch", "teams.true")
    await club.press(club.ann, table, "start")
    shapes, presses = {}, 0
    while mover := club.on_turn(*people):
        for hand in map(club.hand, people):
            if 0 < len(held(hand)) <= 7 or buttons(hand, "suit"):
                shapes[str(shape(hand))] = told(hand)
                assert all(len(row) <= 4 for row in button_rows(hand))
        presses += 1
        await (club.wait(31) if presses in missed_turns else club.move(mover))
    assert club.endings() == ["played_out"] and presses > 20
    assert list(shapes) == ["(3, [9])"], "\n\n".join(shapes.values())


@pytest.mark.parametrize("count", range(1, 8))
async def test_draw_keeps_its_row_on_and_off_turn_however_few_cards_are_left(club, count):
    await club.game(club.ann, club.bob, rules="party")
    cards = " ".join(["3H", "2S", "QS", "AS", "8S", "4C", "5C"][:count])
    await club.rig(position("7H", [cards, "9H 10H"], preset="party", turn=1))
    hand = club.hand(club.ann)

    def places():
        return [[one.get("label") or one["emoji"] for one in row] for row in button_rows(hand)]

    waiting = places()
    await club.move(club.bob)
    assert places() == waiting and len(waiting) == 3 and waiting[1][-1] == "Draw"


@pytest.mark.parametrize(
    ("top", "hands", "options", "reason"),
    [
        ("5H", ["2H", "3H 4H 6H 9D"], {"preset": "switch", "stock": "9H 10S QS"}, NO_FINISH),
        (
            "JS",
            ["JH 8C", "9H 10H QH KC"],
            {"preset": "mau_mau", "named": "H", "stock": "9S 10S QS"},
            NO_WILD,
        ),
    ],
)
async def test_why_a_card_was_refused_stays_until_its_holder_moves_and_nobody_else_is_told(
    club, two_at_a_table, top, hands, options, reason
):
    table = await two_at_a_table(top, hands, **options)
    hand = club.hand(club.ann)
    assert club.movers() == ["table"] and reason in text(hand)
    if buttons(hand, "pass"):
        await club.press(club.ann, hand, "pass")
    await club.wait(20)
    assert reason in text(hand)
    assert "🚫" not in text(table) + text(club.hand(club.bob))
    await club.move(club.bob)
    assert reason in text(hand)
    await club.move(club.ann)
    if buttons(hand, "suit"):
        await club.move(club.ann)
    assert "🚫" not in text(hand)
