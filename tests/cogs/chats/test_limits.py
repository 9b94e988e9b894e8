"""The simulated chats are as strict as Discord's, or the other tests here would prove nothing."""

import pytest
from simcord.backend.errors import BackendError
from simcord.http.router import dispatch


def refusal(club, *request, **body):
    with pytest.raises(BackendError) as refused:
        dispatch(club.env.backend, *request, json=body or None)
    return refused.value.code


async def test_a_chat_is_reached_only_by_a_token_five_times_and_for_15_minutes(club, chats, chat):
    backend = club.env.backend
    assert refusal(club, "POST", f"/channels/{chat.channel.id}/messages", content="Hi") == 50001
    token = (await club.slash(club.ann, "help"))._interaction.token
    path = f"/webhooks/{backend.application_id}/{token}"
    for _ in range(5):
        dispatch(backend, "POST", path, json={"content": "Hi"})
    assert refusal(club, "POST", path, content="Hi") == 40094
    await club.wait(15 * 60)
    assert refusal(club, "DELETE", f"{path}/messages/@original") == 10015
    chats.refused.clear()


async def test_the_bot_hears_nothing_from_a_chat_even_after_a_restart(club, chat):
    heard = []
    await club.restart()
    club.env.backend.subscribers.append(lambda event, payload: heard.append(event))
    club.env.backend.create_message(chat.channel.id, club.bob.id, "Hi")
    assert not heard and [one.id for one in club.env.bot.guilds] == [club.guild.id]


async def test_a_hand_that_the_whole_chat_could_see_counts_as_a_leak(club, chat):
    await club.game(club.ann, club.bob)
    hand = club.hand(club.on_turn(club.ann, club.bob))._message
    hand.flags = 0
    club.leaks.check(hand)
    assert any("leaked" in fault for fault in club.leaks.faults)
    club.leaks.faults.clear()
