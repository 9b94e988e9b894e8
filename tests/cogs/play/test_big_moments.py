"""A stack landing, a last card and a comeback."""

import pytest

from tests.club import told
from tests.engine.support import cards, position
from tests.leaks import cards_named

STOCK = "3S 4S 5S 6S 7S 9S 10S JS KS 3D"


async def stack(club, twos, stock=STOCK):
    """ann and bob stack so many twos, and the next of them draws."""
    table = await club.game(club.ann, club.bob, rules="party")
    dealt = ["2H", "2S", "2D", "2C"][:twos]
    hands = [" ".join([*dealt[0::2], "4H 5H 8C"]), " ".join([*dealt[1::2], "9H 10H 8D"])]
    await club.rig(position("7H", hands, preset="party", stock=stock))
    people = [club.ann, club.bob] * 3
    for who, card in zip(people, dealt, strict=False):
        await club.press(who, club.hand(who), "play", card)
    await club.press(people[twos], club.hand(people[twos]), "draw")
    return table


@pytest.mark.parametrize(
    ("twos", "public", "own"),
    [
        (1, "bob drew 2 cards for ann's 2H", "You drew 3S 4S for ann's 2H"),
        (2, "💥 ann ate the whole stack: 4 cards", "💥 You ate the whole stack: 3S 4S 5S 6S"),
        (4, "🌋 ann got buried under 8 cards!", "🌋 You got buried under 8 cards!"),
    ],
)
async def test_a_stack_is_told_by_its_size_and_only_its_taker_sees_the_cards(
    club, twos, public, own
):
    table = await stack(club, twos)
    taker, other = (club.bob, club.ann) if twos % 2 else (club.ann, club.bob)
    assert f"-# {public}" in told(table).splitlines()
    assert f"-# {own}" in told(club.hand(taker)).splitlines()
    assert public.replace("ann's", "your") in told(club.hand(other))
    for message in (table, club.hand(other)):
        assert cards_named(message._message).isdisjoint(cards(STOCK))


async def test_a_stack_that_the_deck_cannot_pay_is_told_by_what_was_drawn(club):
    table = await stack(club, 4, stock="3S")  # and the four discards under the top card
    assert "ate the whole stack: 5 cards" in told(table) and "buried" not in told(table)


async def test_one_big_card_is_no_stack(club, two_at_a_table):
    table = await two_at_a_table("7S", ["JS 4C 5C", "9C 10C"], preset="switch")
    await club.move(club.ann)
    await club.move(club.bob)
    assert "bob drew 5 cards for ann's JS" in told(table) and "💥" not in told(table)


async def test_a_last_card_is_told_of_the_play_that_left_it_and_of_no_other(club, two_at_a_table):
    hands = ["3H 9H", "2H 5H 4C"]
    table = await two_at_a_table("7H", hands, preset="party", stock=STOCK)
    await club.move(club.ann)
    assert "-# You played 3H · 🔔 one card left!" in told(club.hand(club.ann))
    assert "-# ann played 3H · 🔔 one card left!" in told(club.hand(club.bob))
    await club.press(club.bob, club.hand(club.bob), "play", "2H")
    await club.move(club.ann)
    story = "ann played 3H · 🔔 one card left!\n-# bob played 2H (+2)\n-# ann drew 2 cards"
    assert story in told(table)
    await club.move(club.bob)
    assert "bob played 2H (+2)\n" in told(table)
    assert "bob played 5H · 🔔 one card left!" in told(table)


async def test_a_missed_call_is_not_told_as_a_last_card(club, two_at_a_table):
    table = await two_at_a_table("9H", ["10H 8C", "9C 10C"], preset="mau_mau")
    await club.move(club.ann)
    assert "not calling" in told(table) and "🔔" not in told(table)


@pytest.mark.parametrize(("most", "is_a_comeback"), [(5, False), (6, True)])
async def test_a_comeback_is_from_three_cards_more_than_were_dealt(
    club, two_at_a_table, most, is_a_comeback
):
    hearts = " ".join(["3H", "4H", "5H", "6H"][: most - 2])
    stock = "9H 10H JS KS JC JD KD 7S 7C"
    table = await two_at_a_table(
        "2H", [hearts, "KC"], preset="party", hand_size=3, owed=2, stock=stock
    )
    while club.endings() == [None]:
        await club.move(club.on_turn(club.ann, club.bob))
        assert club.steps() < 20
    assert "ann wins!" in told(table)
    for message in (table, club.hand(club.ann), club.hand(club.bob)):
        assert ("🔥" in told(message)) == is_a_comeback
        assert (f"comeback, from {most} cards!" in told(message)) == is_a_comeback


async def test_a_losers_big_hand_is_no_comeback(club, two_at_a_table):
    hands = ["7S", "3C 4C 5C 6C 9C 10C JC KC 3D 4D 5D"]
    table = await two_at_a_table("7H", hands, preset="party")
    await club.move(club.ann)
    assert "ann wins!" in told(table) and "🔥" not in told(table)
