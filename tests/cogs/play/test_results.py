"""A result leads with who won, and More holds the rest."""

import json

from engine.verify import verify_record
from tests.club import buttons, labels, privately, text, told
from tests.cogs.play.support import text_blocks

SMALL_PRINT = ("Ratings:", "(new)", "Fingerprint")


async def test_a_result_leads_with_the_winner_and_has_no_small_print(club, beats):
    table = await beats(club.ann, club.bob)
    for message, heading in (
        (table, "ann wins!"),
        (club.hand(club.ann), "You win!"),
        (club.hand(club.bob), "ann wins!"),
    ):
        assert text_blocks(message)[0][0] == f"### 🏆 {heading}"
        assert not any(words in text(message) for words in SMALL_PRINT)
        assert labels(message) == ["Rematch", "Review", "More"]


async def test_more_shows_anyone_the_rest_in_private_and_leaves_the_result_as_it_is(club, beats):
    table = await beats(club.ann, club.bob)
    hand = club.hand(club.bob)
    before = text(table), text(hand)
    for who, pressed, reader in ((club.cat, table, "bob"), (club.bob, hand, "You")):
        more = await club.details(who, pressed)
        assert more.ephemeral and text_blocks(more)[0][0] == "### 🏆 ann wins!"
        assert all(words in text(more) for words in SMALL_PRINT) and buttons(more, "record")
        assert f"· {reader} " in text(more).split("Ratings: ann")[1]
    assert (text(table), text(hand)) == before


async def test_more_has_the_fingerprint_of_the_deal_and_a_record_that_verifies(club):
    table = await club.game(club.ann, club.bob, rules="party")
    fingerprint = await club.fingerprint(table)
    await club.play(club.ann, club.bob)
    more = await club.details(club.ann)
    assert f"Fingerprint `{fingerprint}" in text(more)
    [file] = (await club.press(club.ann, more, "record")).response.attachments
    assert verify_record(json.loads(await file.read())).outcome


async def test_more_shows_nothing_of_a_game_in_play(club, two_at_a_table):
    table = await two_at_a_table("7H", ["7S KH", "7C KC"])
    answer = privately(await club.press_anyway(club.bob, table, "c8:details:1:0"))
    assert "when the game is over" in answer


async def test_a_table_that_has_folded_keeps_the_winner_and_more_keeps_the_places(club):
    table = await club.game(club.ann, club.bob, rules="party")
    await club.play(club.ann, club.bob)
    [winner] = [name for name, verdict in club.verdicts().items() if verdict == "win"]
    await club.wait(599)
    assert table.attachments
    await club.wait(2)
    assert text(table).strip() == f"🏆 {winner} wins!" and not table.attachments
    await club.restart()
    assert f"🥇 {winner}" in told(await club.details(club.cat, table))
    assert text(table).strip() == f"🏆 {winner} wins!"
