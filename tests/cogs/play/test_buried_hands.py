"""A hand that chat has pushed off the screen comes down again for its player's turn."""

import asyncio
from types import SimpleNamespace

import pytest
from simcord.http import FakeWebhookAdapter

from cogs.play.hand_message import HAND_BURIED_UNDER
from tests.club import buttons, cards_in, moves, text
from tests.engine.support import position

HEARTS = ["2H 3H 4H 5H 2S 3S", "9H 10H JH QH 2C 3C"]


async def chat(club, lines=HAND_BURIED_UNDER, channel=None):
    for _ in range(lines):
        await club.cat.send(channel or club.channel, "hello")


def hands_of(club, who):
    private = (one for one in club.messages() if one.is_ephemeral and one.visible_to(who.id))
    return [one.id for one in private if buttons(one, "refresh")]


def is_below_the_chat(club, who):
    [hand] = hands_of(club, who)
    return hand > max(one.id for one in club.messages() if one.content == "hello")


@pytest.fixture
def slow_follow_ups(club, monkeypatch):
    """From when it is called, a new private message takes 2 s to arrive."""
    quick = FakeWebhookAdapter.request

    async def request(self, route, *args, **options):
        if route.method == "POST" and route.path.startswith("/webhooks/"):
            await club.env.external_wait(asyncio.sleep(2), reason="a delay")
        return await quick(self, route, *args, **options)

    return lambda: monkeypatch.setattr(FakeWebhookAdapter, "request", request)


async def test_it_comes_down_as_its_turn_begins_and_goes_on_following_the_game(
    club, two_at_a_table
):
    await two_at_a_table("7H", HEARTS)
    await chat(club)
    assert not is_below_the_chat(club, club.bob)
    await club.move(club.ann)
    hand = club.hand(club.bob)
    assert is_below_the_chat(club, club.bob) and hand.ephemeral and moves(hand)
    assert not is_below_the_chat(club, club.ann)

    await club.move(club.bob)
    assert is_below_the_chat(club, club.ann)
    await club.move(club.ann)
    assert hands_of(club, club.bob) == [hand.id] and cards_in(hand) == 5 and moves(hand)


async def test_a_little_chat_and_chat_elsewhere_leave_it_where_it_is(club, two_at_a_table):
    await two_at_a_table("7H", HEARTS)
    await chat(club, HAND_BURIED_UNDER - 1)
    await chat(club, channel=club.guild.create_text_channel("den"))
    await club.move(club.ann)
    assert not is_below_the_chat(club, club.bob) and moves(club.hand(club.bob))


async def test_it_stays_put_for_other_peoples_turns(club):
    await club.game(club.ann, club.bob, club.dan)
    await club.rig(position("7H", [*HEARTS, "KH AH 4C"]))
    await chat(club)
    await club.move(club.ann)
    assert not is_below_the_chat(club, club.dan)
    await club.move(club.bob)
    assert is_below_the_chat(club, club.dan)


async def test_it_never_moves_in_the_middle_of_its_turn(club, two_at_a_table):
    table = await two_at_a_table("7H", HEARTS, free_draw=True)
    await chat(club)
    await club.press(club.cat, table, "react", "laugh")
    await club.press(club.ann, club.hand(club.ann), "draw")
    await club.wait(31)
    assert not is_below_the_chat(club, club.ann) and moves(club.hand(club.ann))


async def test_it_comes_down_for_a_choice_that_follows_a_draw_made_for_its_player(
    club, two_at_a_table
):
    await club.restart(house_pause_seconds=1)
    await two_at_a_table("7H", ["2H 3H 4S", "4C 5C"], stock="9H 2S")
    await chat(club)
    await club.move(club.ann)
    assert "Moving for you" in text(club.hand(club.bob))
    await club.wait(2)
    assert moves(club.hand(club.bob)) and is_below_the_chat(club, club.bob)


async def test_a_press_on_the_old_hand_just_after_it_went_still_plays(club, two_at_a_table):
    await two_at_a_table("7H", HEARTS)
    await chat(club)
    old = club.hand(club.bob)._message
    await club.move(club.ann)
    gone = SimpleNamespace(id=old.id, channel_id=old.channel_id, _message=old)
    await club.press_anyway(club.bob, gone, "c8:play:1:1:9H")
    assert club.steps() == 2 and is_below_the_chat(club, club.bob)
    assert cards_in(club.hand(club.bob)) == 5


@pytest.mark.parametrize("custom_id", ["c8:play:1:1:9H", "c8:refresh:1:0", "c8:hand:1:0"])
async def test_a_press_while_it_is_on_its_way_down_leaves_one_hand_that_is_up_to_date(
    club, two_at_a_table, slow_follow_ups, custom_id
):
    table = await two_at_a_table("7H", HEARTS)
    await chat(club)
    slow_follow_ups()
    await club.move(club.ann)
    assert not is_below_the_chat(club, club.bob)
    pressed = table if ":hand:" in custom_id else club.hand(club.bob)
    await club.press_anyway(club.bob, pressed, custom_id)
    await club.wait(3)
    assert is_below_the_chat(club, club.bob)
    has_played = ":play:" in custom_id
    assert cards_in(club.hand(club.bob)) == 6 - has_played
    assert bool(moves(club.hand(club.bob))) != has_played

    await club.wait(90 if not has_played else 0)
    await club.slash(club.ann, "hand")
    await club.move(club.ann)
    await club.wait(3)
    assert is_below_the_chat(club, club.bob) and cards_in(club.hand(club.bob)) == 5
    assert moves(club.hand(club.bob))


async def test_with_a_dead_token_it_stays_and_the_pings_button_brings_a_new_one(
    club, two_at_a_table
):
    await two_at_a_table("7H", HEARTS, pace="relaxed")
    await chat(club)
    await club.wait(15 * 60 + 1)
    mark = len(club.env.http_requests)
    await club.move(club.ann)
    assert not club.requests_since(mark, under="/webhooks/")
    assert not is_below_the_chat(club, club.bob)
    await club.press(club.bob, club.public()[-1], "hand")
    assert moves(club.hand(club.bob))


@pytest.mark.parametrize(("status", "code"), [(500, 0), (401, 50027)])
async def test_if_discord_refuses_the_new_one_the_old_hand_is_kept_and_works(
    club, two_at_a_table, status, code
):
    await two_at_a_table("7H", HEARTS)
    await chat(club)
    old = club.hand(club.bob)
    club.env.inject_error("POST", "/webhooks/*", status=status, code=code, times=None)
    await club.move(club.ann)
    await club.wait(11)
    assert hands_of(club, club.bob) == [old.id] and bool(moves(old)) == (status == 500)
    await club.press(club.bob, old, "refresh")
    await club.move(club.bob)
    assert club.steps() == 2
