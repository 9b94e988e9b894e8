import re
from io import BytesIO

import pytest
from PIL import Image
from simcord.components import walk_components

from engine.cards import PACK
from tests.club import EMOJIS, alt_text, buttons, labels, moves, text, told
from tests.engine.support import cards, position
from tests.leaks import cards_named


def codes(some_cards):
    return " ".join(map(str, some_cards))


def card_buttons(message):
    parts = walk_components(message.components)
    return [part for part in parts if part.get("custom_id", "").startswith("c8:play")]


@pytest.mark.slow
@pytest.mark.parametrize("size", [21, 26, 45, 80])
async def test_a_huge_hand_shows_every_card_and_a_button_for_every_legal_play(
    club, two_at_a_table, size
):
    held = [card for card in PACK * 2 if str(card) != "2C"][:size]
    await two_at_a_table("7H", [codes(held), "2C"], packs=2 if size > 51 else 1, stock="2C")
    hand = club.hand(club.ann)

    shown = "".join(re.findall(r"^### .*", text(hand), re.MULTILINE))
    assert shown.count("<:") + shown.count("×2") == size
    fitting = {str(card) for card in held if card.rank in (7, 8) or card.suit.letter == "H"}
    offered = [press.argument for press in moves(hand) if press.verb != "group"]
    for suit in buttons(hand, "group"):  # too many fit for one screen
        await club.click(club.ann, hand, suit)
        offered += [press.argument for press in moves(hand)]
        await club.press(club.ann, hand, "back")
    assert sorted(offered) == sorted(fitting)


async def test_the_most_buttons_that_a_hand_can_need_fit_one_message(club, two_at_a_table):
    everything = codes(card for card in PACK if str(card) != "2C")
    await two_at_a_table("7H", ["7H", "2C"], packs=2, free_draw=True)
    await club.move(club.ann)
    finished = club.leaks.game_at(1, 1)
    crowded = position("7H", [everything, "2C"], packs=2, free_draw=True)
    await club.rig(crowded._replace(results=finished.results))
    assert len(moves(club.hand(club.ann))) == 4 + 1  # its suits, and Draw


@pytest.mark.slow
async def test_two_huge_hands_in_a_row_still_fit_one_message(club):
    await club.game(club.ann, club.bob, houses=5)
    rest = [card for card in PACK * 2 if str(card) != "7H"]
    others = [codes(rest[seat::6]) for seat in range(6)]
    await club.rig(position("7H", ["7H", *others], stock="", target=1000))
    await club.move(club.ann)
    assert set(rest) <= cards_named(club.hand(club.ann)._message)


async def test_twelve_cards_drawn_are_one_public_line_and_new_to_their_holder(club, two_at_a_table):
    drawn = "2S 3S 4S 5S 6S 9S 10S JS QS KS AS 9H"
    table = await two_at_a_table("7H", ["2C", "3H 4H"], stock=f"{drawn} 4C", preset="duel")

    assert "-# ann drew 12 cards and played 9H" in told(table).splitlines()
    assert cards_named(table._message) <= set(cards("7H 9H"))
    assert f"You also drew {drawn.removesuffix(' 9H')}" in told(club.hand(club.ann))


async def test_with_no_stock_and_no_discards_a_player_passes_or_the_hand_is_blocked(
    club, two_at_a_table
):
    table = await two_at_a_table("7H", ["2C", "3H 4S"], stock="", reshuffle=False)
    assert club.sql("SELECT move, mover FROM moves") == [("pass", "table")]
    await club.move(club.bob)
    assert "Nobody could play. ann had the lowest hand and scored the difference: **2**" in text(
        table
    )


async def test_a_last_card_and_your_own_turn_stand_out(club, two_at_a_table):
    table = await two_at_a_table("7H", ["2H 3S", "3H 4S"])
    await club.move(club.ann)
    assert "🔔 ann · **last card!**" in text(club.hand(club.bob)) and "1 card" in alt_text(table)
    on_turn, waiting = club.hand(club.bob), club.hand(club.ann)
    assert "Your turn" in text(on_turn) and "Your turn" not in text(waiting)
    assert on_turn.components[0]["accent_color"] != waiting.components[0]["accent_color"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "\\@\u200beveryone"),
        ("**x**", r"\*\*x\*\*"),
        ("[a](http://b)", r"\[a\]\(http\:\/\/b\)"),
        ("<@1>", r"\<\@1\>"),
        ("# `big`", r"\# \`big\`"),
        ("a\u202eb", "ab"),
        ("🂡" * 32, "🂡" * 19 + "…"),
    ],
)
async def test_a_name_is_only_ever_text(club, name, shown):
    odd = club.member("odd", nick=name)
    table = await club.lobby(odd, club.ann, rules="casual")
    assert shown in text(table)
    await club.press(odd, table, "start")
    assert shown in text(club.hand(club.ann))
    await club.play(odd, club.ann)
    assert shown in text(table)
    assert shown in text((await club.slash(club.ann, "leaderboard")).response)
    assert not any(message.mention_everyone for message in club.messages())


async def test_the_table_has_one_picture_with_alt_text_that_follows_the_game(club, two_at_a_table):
    table = await two_at_a_table("7H", ["KH 3S", "3H 4S"])
    before = await table.attachments[0].read()
    await club.move(club.ann)

    [picture] = table.attachments
    [gallery] = [part for part in walk_components(table.components) if part["type"] == 12]
    assert "king of hearts" in gallery["items"][0]["description"]
    assert "It's bob's turn." in gallery["items"][0]["description"]
    after = await picture.read()
    assert after != before and Image.open(BytesIO(after)).format == "PNG"


async def test_the_pack_is_uploaded_once_and_used_on_buttons_and_in_hands(club):
    assert len(club.env.backend.application_emojis) == 53 + 4 + 2 * 14
    mark = len(club.env.http_requests)
    await club.restart()
    assert not club.requests_since(mark, "POST", "/emojis")
    await club.game(club.ann, club.bob)
    await club.rig(position("7H", ["KH 3S", "3H 4S"]))
    assert labels(club.hand(club.ann))[:2] == ["3S", "KH"]


async def test_text_does_the_job_until_a_failed_upload_is_finished(club, two_at_a_table):
    emojis = club.env.backend.application_emojis
    for emoji_id in list(emojis)[:5]:
        del emojis[emoji_id]
    club.env.inject_error("POST", "/applications/*/emojis", status=400, code=30008)
    await club.restart()
    await two_at_a_table("7H", ["KH 3S", "3H 4S"], pace="relaxed")
    hand = club.hand(club.ann)
    assert "`7♥" in text(hand) and "<:" not in text(hand) and labels(hand)[1].startswith("K♥")

    await club.wait(61)
    await club.press(club.ann, hand, "refresh")
    assert labels(hand)[1] == "KH" and len(emojis) == EMOJIS


async def test_an_emoji_deleted_from_the_application_does_not_break_a_hand(club, two_at_a_table):
    await two_at_a_table("7H", ["KH 3S", "3H 4S"])
    club.env.backend.application_emojis.popitem()
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    hand = (await club.press(club.ann, club.hand(club.ann), "refresh")).response
    assert buttons(hand, "play") and "<:" not in text(hand)
    assert len(club.env.backend.application_emojis) == EMOJIS
