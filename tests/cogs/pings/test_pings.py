"""A phone shows a message's plain content, and nothing of a Components V2 layout."""

import pytest

from tests.club import labels, moves, text

V2 = 1 << 15


def notification(club, who):
    ping = club.pings(who)[-1]
    assert not ping.flags & V2
    return ping.content.splitlines()[0].replace(who.mention, f"@{who.name}")


async def deal_after_a_while(club, **options):
    """By then bob, who joined, may have looked away."""
    table = await club.lobby(club.ann, club.bob, **options)
    await club.wait(61)
    await club.press(club.ann, table, "start")


async def test_a_turn_ping_says_whose_turn_it_is_and_in_which_game(club, two_at_a_table):
    await two_at_a_table("7H", ["2H 3H", "9H 2C"])
    await club.wait(31)
    said = notification(club, club.ann)
    assert said == "@ann, it's your turn in Crazy Eights (Standard) with bob!"


async def test_the_deal_ping_says_which_game_has_begun(club):
    await deal_after_a_while(club, rules="casual")
    assert notification(club, club.bob) == (
        "@bob The cards are dealt! Your game of Crazy Eights (Casual) has started."
    )


@pytest.mark.slow
@pytest.mark.parametrize("down_for", [0, 600])
async def test_the_deal_ping_goes_in_its_time_across_a_restart(club, down_for):
    await deal_after_a_while(club)
    [ping] = club.pings(club.bob)
    await club.restart(down_for=down_for)
    await club.wait(1)
    assert (ping in club.messages()) == (not down_for)
    await club.wait(91)
    assert ping not in club.messages() and not club.sql("SELECT * FROM deal_pings")


async def test_a_challenge_says_who_challenges_and_then_becomes_the_table(club):
    challenge = (await club.slash(club.ann, "challenge", opponent=club.bob)).response
    assert notification(club, club.bob) == "@bob, ann challenges you to Crazy Eights!"
    await club.press(club.bob, challenge, "accept")
    assert not challenge.content and challenge.attachments and "'s turn" in text(challenge)


async def test_a_challenge_whose_message_cannot_be_redrawn_can_still_be_accepted(club, allowed):
    """The first release posted it in a form that Discord lets no edit turn into a ping."""
    allowed.errors = 1
    old = (await club.slash(club.ann, "challenge", opponent=club.bob)).response
    stored = old._message
    stored.content, stored.flags = "", stored.flags | V2
    await club.restart(down_for=60)
    await club.press(club.bob, old, "accept")
    assert "My hand" in labels(old)
    await club.slash(club.ann, "hand")
    assert moves(club.hand(club.ann)) or moves(club.hand(club.bob))


async def test_the_deal_ping_goes_when_the_game_ends(club):
    await deal_after_a_while(club, pace="relaxed")
    assert any("has started" in ping.content for ping in club.pings(club.bob))
    await club.restart()
    await club.leave(club.ann)
    assert not club.pings(club.bob)


async def test_a_ping_names_nobody_who_has_left(club):
    await club.game(club.ann, club.bob, club.cat)
    await club.leave(club.bob)
    who = club.on_turn(club.ann, club.cat)
    await club.wait(31)
    assert "your turn" in notification(club, who) and "bob" not in notification(club, who)
