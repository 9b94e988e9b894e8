"""Who can open a rematch, and whose press deals it."""

import pytest

from tests.club import buttons, privately, text
from tests.cogs.rematch.support import again, holds_cards, newest, party, win


@pytest.mark.parametrize("began_as", ["a challenge", "a lobby"])
async def test_an_onlooker_cannot_open_the_rematch_of_a_ranked_solo_game(club, began_as):
    if began_as == "a lobby":
        await party(club, club.ann, houses=1)
    else:
        await club.slash(club.ann, "challenge", rules="party", level="easy")
    await win(club, club.ann)
    refused = await club.press_anyway(club.bob, club.table(), "c8:rematch:1:0")
    assert "only for this game's players" in privately(refused) and club.endings() == ["played_out"]
    await again(club, club.ann)
    assert holds_cards(club, club.ann) and newest(club).user_ids == [club.ann.id]


async def test_a_newcomers_arrival_does_not_deal_a_rematch(club):
    await party(club, club.ann, club.bob)
    await club.leave(club.bob)
    await again(club, club.ann)  # and nobody else is expected
    await club.press(club.cat, club.table(), "join")
    assert newest(club).phase == "lobby" and newest(club).user_ids == [club.ann.id, club.cat.id]
    await club.press(club.ann, club.table(), "start")
    assert holds_cards(club, club.cat)


async def test_a_rematch_that_waits_for_someone_has_no_warm_up(club):
    await party(club, club.ann, club.bob)
    await win(club, club.ann)
    await again(club, club.ann)
    seat = club.hand(club.ann)
    assert "1 of 2" in text(seat) and buttons(seat, "start") and not buttons(seat, "warmup")
    refused = await club.press_anyway(club.ann, seat, "c8:warmup:2:0")
    assert "has just changed" in privately(refused) and newest(club).phase == "lobby"
