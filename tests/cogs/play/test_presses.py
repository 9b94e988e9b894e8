import re
import sqlite3
from contextlib import closing

import pytest

from engine.game import new_game
from engine.rules import PRESETS
from tests.club import alt_text, buttons, cards_in, held, labels, moves, privately, text
from tests.engine.support import position
from tests.leaks import presses


async def test_only_legal_moves_get_a_button(club, two_at_a_table):
    await two_at_a_table("7H", ["7S KH 8D 4C", "2C 3C"])
    assert {press.argument for press in moves(club.hand(club.ann))} == {"7S", "KH", "8D"}
    assert not moves(club.hand(club.bob))
    assert labels(club.hand(club.bob)) == ["2C", "3C", "Draw", "↻", "", "Help", "More"]


async def test_a_drawn_card_that_fits_may_be_played_or_kept(club, two_at_a_table):
    await two_at_a_table("7H", ["4C 5C", "2C 3C"], stock="9H 2S")
    assert [press.verb for press in moves(club.hand(club.ann))] == ["play", "pass"]
    await club.press(club.ann, club.hand(club.ann), "pass")
    assert "ann drew 1 card and passed" in text(club.table())


async def test_a_wild_is_not_played_until_its_suit_is_chosen(club, two_at_a_table):
    await two_at_a_table("7H", ["8D 4C 5C 2S", "2C 3D"])
    hand = club.hand(club.ann)

    await club.press(club.ann, hand, "play", "8D")
    assert labels(hand)[:4] == ["Spades (1)", "Hearts (0)", "Diamonds (0)", "Clubs (2)"]
    assert labels(hand)[-1] == "Back"
    await club.press(club.ann, hand, "back")
    assert buttons(hand, "play") and club.steps() == 0

    await club.press(club.ann, hand, "play", "8D")
    await club.press(club.ann, hand, "suit", "8D-C")
    assert "The suit is now clubs" in text(club.hand(club.bob)) and "clubs" in text(club.table())
    assert [press.argument for press in moves(club.hand(club.bob))] == ["2C"]


async def test_the_dealer_of_a_starter_eight_gets_four_suit_buttons(club, monkeypatch):

    seeds = (bytes([number]) * 32 for number in range(256))
    seed = next(one for one in seeds if new_game(PRESETS["duel"].rules, 2, one).choices.name_suit)
    monkeypatch.setattr("services.seeds.secrets.token_bytes", lambda size: seed)
    table = await club.game(club.ann, club.bob, rules="duel")
    dealer = club.on_turn(club.ann, club.bob)

    assert "Pick a suit!**\nYou dealt a wild card." in text(club.hand(dealer))
    other = club.bob if dealer is club.ann else club.ann
    assert "The dealer picks the suit" in text(club.hand(other))
    assert [press.argument for press in moves(club.hand(dealer))] == list("SHDC")
    await club.press(dealer, club.hand(dealer), "suit", "D")
    assert f"{dealer.name} picked diamonds" in text(table)


async def test_a_double_click_is_one_move(club, two_at_a_table):
    await two_at_a_table("7H", ["4C 5C", "2C 3C"], stock="9H 2S", preset="penalty")
    hand = club.hand(club.ann)
    results = [club.send_press(club.ann, hand, moves(hand)[0]) for _ in range(2)]
    await club.env.settle()
    assert club.steps() == 1
    assert [result.response.id for result in results] == [hand.id, hand.id]
    assert cards_in(hand) == 3


async def test_two_devices_pressing_different_cards_make_one_move(club, two_at_a_table):
    await two_at_a_table("7H", ["7S KH 4C", "7C KC"])
    hand = club.hand(club.ann)
    for press in moves(hand):
        club.send_press(club.ann, hand, press)
    await club.env.settle()
    assert club.steps() == 1 and cards_in(hand) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("who", "custom_id"),
    [
        ("bob", "c8:play:1:0:7C"),  # out of turn
        ("ann", "c8:play:1:5:7S"),  # from another step
        ("ann", "c8:play:1:0:4C"),  # does not fit
        ("ann", "c8:play:1:0:7D"),  # not held
        ("ann", "c8:draw:1:0"),
        ("ann", "c8:pass:1:0"),
        ("ann", "c8:suit:1:0:7S-H"),
    ],
)
async def test_a_move_that_is_not_on_offer_only_redraws_the_hand(
    club, two_at_a_table, who, custom_id
):
    await two_at_a_table("7H", ["7S KH 4C", "7C KC"])
    person = getattr(club, who)
    hand = club.hand(person)
    before = text(hand)
    result = await club.press_anyway(person, hand, custom_id)
    assert result.response.id == hand.id and text(hand) == before
    assert club.steps() == 0


@pytest.mark.slow
@pytest.mark.parametrize("custom_id", ["c8:hand:1:0", "c8:refresh:1:0", "c8:play:1:0:7S"])
async def test_an_onlooker_gets_no_cards_and_is_told_how_to_start(club, two_at_a_table, custom_id):
    table = await two_at_a_table("7H", ["7S KH", "7C KC"])
    assert "/eights play" in privately(await club.press_anyway(club.cat, table, custom_id))
    assert club.steps() == 0


async def test_a_hand_never_overwrites_the_public_table(club, two_at_a_table):
    table = await two_at_a_table("7H", ["7S KH", "7C KC"])
    result = await club.press_anyway(club.ann, table, "c8:refresh:1:0")
    assert result.response.ephemeral and "Your" not in text(table)


@pytest.mark.slow
@pytest.mark.parametrize(
    "custom_id",
    [
        "c8:hand:99:0",
        "c8:dance:1:0",
        "c8:play:1:0:ZZ",
        f"c8:hand:{'9' * 30}:0",
        "c8:other",
        "c8:board:0:0:x",
    ],
)
async def test_an_unknown_table_or_button_gets_a_private_sentence(club, two_at_a_table, custom_id):
    table = await two_at_a_table("7H", ["7S KH", "7C KC"])
    assert "don't know" in privately(await club.press_anyway(club.ann, table, custom_id))


async def test_a_button_of_an_ended_table_says_so(club, two_at_a_table):
    table = await two_at_a_table("7H", ["7S", "7C KC"], preset="casual")
    await club.move(club.ann)
    for verb in ("hand", "join", "start"):
        result = await club.press_anyway(club.bob, table, f"c8:{verb}:1:0")
        assert "has ended" in privately(result)


async def test_my_hand_sends_a_fresh_hand_and_retires_the_old(club):
    table = await club.game(club.ann, club.bob)
    old = club.hand(club.bob)
    new = (await club.press(club.bob, table, "hand")).response
    assert new.id == club.messages()[-1].id
    assert old.id not in [message.id for message in club.messages()]
    await club.play(club.ann)
    assert moves(new)


async def test_the_hand_command_opens_this_channels_game_or_links_to_the_others(club):
    den, hall = (club.guild.create_text_channel(name) for name in ("den", "hall"))
    assert "not in a game" in privately(await club.slash(club.ann, "hand"))
    here = await club.game(club.ann, club.bob)
    there = await club.game(club.ann, club.cat, channel=den)

    assert "bob" in privately(await club.slash(club.ann, "hand"))
    assert "cat" in privately(await club.slash(club.ann, "hand", den))
    links = privately(await club.slash(club.ann, "hand", hall))
    assert f"{club.channel.id}/{here.id}" in links and f"{den.id}/{there.id}" in links


@pytest.mark.slow
async def test_help_explains_your_table_unless_a_preset_is_named(club):
    async def how_to_play():
        home = (await club.slash(club.ann, "help")).response
        return privately(await club.press(club.ann, home, "help"))

    assert "How to play: Party" in await how_to_play()
    table = await club.lobby(club.ann, houses=3, rules="classic")
    assert "First to 300" in await how_to_play()
    assert "First to 300" in privately(await club.press(club.cat, table, "help"))
    assert "draws 2 cards" in privately(await club.slash(club.ann, "help", rules="action"))


async def test_a_move_that_cannot_be_committed_did_not_happen(club, two_at_a_table, monkeypatch):
    monkeypatch.setattr("storage.database.WRITE_PATIENCE_SECONDS", 0.3)
    await two_at_a_table("7H", ["7S KH", "7C KC"])
    hand = club.hand(club.ann)
    with closing(sqlite3.connect(club.settings.database_path)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        assert "nothing changed" in privately(await club.move(club.ann))
    await club.press(club.ann, hand, "refresh")
    assert cards_in(hand) == 2
    await club.move(club.ann)
    assert len(held(hand)) == 1 and club.steps() == 1


async def test_a_move_costs_one_answer_one_table_edit_and_one_edit_of_the_other_hand(
    club, two_at_a_table
):
    table = await two_at_a_table("7H", ["7S KH", "7C KC"])
    before = len(club.env.http_requests)
    await club.move(club.ann)
    kinds = sorted(request.path.split("/")[1] for request in club.env.http_requests[before:])
    assert kinds == ["interactions", "webhooks", "webhooks"]
    edited = {one.path for one in club.requests_since(before, "PATCH")}
    assert edited == {club.edits_of(one, "token") for one in (table, club.hand(club.bob))}


async def test_discord_py_keeps_no_screen(club, two_at_a_table):
    await two_at_a_table("7H", ["7S KH", "2C 3S"])
    await club.press(club.ann, club.hand(club.ann), "play", "7S")
    store = club.env.bot._connection._view_store
    assert not store._views and not store._synced_message_views


async def test_nothing_tells_the_others_whether_a_drawn_card_fits(club):
    async def seen_by_the_others(drawn):
        table = await club.game(club.ann, club.bob)
        await club.rig(position("7H", ["4C 5C", "2H 3C"], stock=f"{drawn} 2S"))
        screens = []
        for _ in range(2):
            for message in (table, club.hand(club.bob)):
                ids = [(one.verb, one.step, one.argument) for one in presses(message)]
                screens.append((re.sub(r"<t:\d+", "", text(message)), alt_text(message), ids))
            if buttons(club.hand(club.ann), "pass"):
                await club.press(club.ann, club.hand(club.ann), "pass")
        await club.end_as_moderator()
        return screens

    assert await seen_by_the_others("9H") == await seen_by_the_others("9S")


async def test_a_drawn_card_that_does_not_fit_waits_for_pass_only_among_people(club):
    await club.game(club.ann, club.bob)
    await club.rig(position("7H", ["4C 5C", "2H 3C"], stock="9S 2S"))
    assert [press.verb for press in moves(club.hand(club.ann))] == ["pass"]
    assert "No match: pass!" in text(club.hand(club.ann))
    await club.slash(club.cat, "challenge", rules="standard")
    await club.rig(position("7H", ["4C 2D", "2H 3C"], stock="9S 2S"))
    assert [press.verb for press in moves(club.hand(club.cat))] == ["play"]


async def test_another_cogs_button_is_left_to_that_cog(club, allowed):
    allowed.unanswered = 1
    assert not (await club.press_anyway(club.ann, await club.lobby(club.ann), "poll:yes")).response
