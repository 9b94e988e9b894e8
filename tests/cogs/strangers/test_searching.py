import pytest

from cogs.strangers.searches import OFFER_A_BOT_SECONDS, SEARCH_SECONDS
from tests.club import buttons, labels, moves, text
from tests.cogs.strangers.support import (
    gather,
    groups,
    matched,
    on_turn,
    slow_to_deal,
    verbs,
)
from tests.cogs.support import server_panel

STOPPED = "The search has stopped."


async def turn_off(club):
    await club.mod.select(await server_panel(club), ["off"], custom_id="c8:server:0:0:strangers")


async def ban(club, who):
    panel = (await club.slash(club.mod, "moderate", player=who.actor)).response
    await club.press(club.mod, panel, "moderate", f"bar.{who.id}")


def offers_a_bot(search):
    [row] = [one for one in search.components[0]["components"] if one["type"] == 1]
    return not row["components"][1].get("disabled")


@pytest.mark.parametrize("count", [2, 3])
async def test_fewer_than_four_are_dealt_in_after_a_moment_for_others_to_come(club, people, count):
    for one in people[:count]:
        assert (await one.search()).ephemeral
    assert not groups(club)
    await gather(club)
    assert groups(club) == [[one.id for one in people[:count]]]
    assert all(one.hand and not one.sees("unsearch") for one in people[:count])


async def test_four_are_dealt_in_at_once(club, people):
    for one in people:
        await one.search()
    assert groups(club) == [[one.id for one in people]] and on_turn(people)


async def test_someone_who_cancels_is_not_dealt_in(club, quentin, rosalind):
    search = await quentin.search()
    assert "Looking for players" in text(search)
    await rosalind.search()
    await quentin.press(search, "unsearch", argument="")
    await club.wait(OFFER_A_BOT_SECONDS + 1)
    assert STOPPED in text(search) and not groups(club)
    await quentin.press(search, "searchagain")
    assert "Looking for players" in text(search)
    await gather(club)
    assert groups(club) == [[rosalind.id, quentin.id]]


async def test_cancelling_during_the_deal_is_too_late_and_says_so(club, quentin, rosalind):
    async with slow_to_deal(club):
        search = await quentin.search()
        await rosalind.search()
        await gather(club)
        assert "on their way" in text(await quentin.press(search, "unsearch", argument=""))
    assert len(quentin.sees("refresh")) == 1 and not quentin.sees("unsearch", "searchagain")


async def test_searching_again_during_the_deal_upsets_nobody(club, people, quentin, rosalind):
    async with slow_to_deal(club):
        await quentin.search()
        await rosalind.search()
        await gather(club)
        again = await quentin.search()
        await people[2].search()
        await gather(club)
        assert "on their way" in text(await quentin.press(again, "unsearch", argument=""))
    assert groups(club) == [[quentin.id, rosalind.id]]
    assert quentin.hand and people[2].sees("unsearch")


async def test_cancelling_just_after_the_deal_shows_the_cards(club, quentin, rosalind):
    search = await quentin.search()
    club.env.inject_error("DELETE", "/webhooks/*", status=500, code=0, times=2)
    await matched(rosalind)
    await quentin.press(search, "unsearch", argument="")
    assert len(quentin.sees("refresh")) == 1 and club.endings() == [None]


@pytest.mark.parametrize("which", [0, 1], ids=["on a server", "in the DM"])
async def test_a_bot_is_offered_after_30_seconds_and_labelled_as_one(club, people, which):
    alone = people[which]
    search = await alone.search()
    await club.wait(OFFER_A_BOT_SECONDS - 1)
    assert not offers_a_bot(search)
    await club.wait(2)
    assert offers_a_bot(search) and "Play a bot" in labels(search)
    await alone.press(search, "unsearch", argument="bot")
    assert "🤖 Chip" in text(alone.hand)
    await people[2].search()
    await gather(club)
    assert club.sql("SELECT kind, preset FROM tables") == [("house", "party")]


async def test_a_search_lapses_before_its_token(club, quentin, rosalind):
    search = await quentin.search()
    await club.wait(SEARCH_SECONDS + 1)
    assert STOPPED in text(search)
    await rosalind.search()
    await gather(club)
    assert not groups(club)


async def test_a_match_at_the_last_moment_still_shows_the_first_turn(club, people, quentin):
    await quentin.search()
    await club.wait(SEARCH_SECONDS - 1)
    for one in people[1:]:
        await one.search()
    for _ in range(20):
        if not moves(quentin.hand):
            await club.wait(10)
    assert moves(quentin.hand)


async def test_a_second_search_takes_the_place_of_the_first(club, quentin, rosalind):
    await quentin.search()
    await club.wait(SEARCH_SECONDS - 10)
    await quentin.search()
    await club.wait(60)
    assert len(quentin.sees("unsearch")) == 1 and not groups(club)
    await matched(rosalind)
    assert groups(club) == [[quentin.id, rosalind.id]]


async def test_cancel_on_an_older_search_stops_the_newer_one_too(club, quentin):
    older = await quentin.search()
    club.env.inject_error("DELETE", "/webhooks/*", status=500, code=0, times=1)
    newer = await quentin.search()
    await quentin.press(older, "unsearch", argument="")
    assert STOPPED in text(older) and STOPPED in text(newer)


async def test_searching_in_the_middle_of_a_game_shows_ones_cards(club, quentin, rosalind):
    await matched(quentin, rosalind)
    assert buttons(await quentin.search(), "refresh") and len(quentin.sees("refresh")) == 1


async def test_a_restart_stops_a_search_and_says_so(club, quentin, rosalind):
    search = await quentin.search()
    await club.restart()
    assert STOPPED in text(search)
    await rosalind.search()
    await gather(club)
    assert not groups(club)
    await quentin.press(search, "searchagain")
    await gather(club)
    assert len(groups(club)) == 1


async def test_a_hand_that_could_not_be_sent_takes_the_searchs_place(club, quentin, rosalind):
    searches = [await one.search() for one in (quentin, rosalind)]
    club.env.inject_error("POST", "/webhooks/*", status=500, code=0, times=2)
    await gather(club)
    await club.wait(11)
    assert [one.hand.id for one in (quentin, rosalind)] == [one.id for one in searches]
    await quentin.press(quentin.hand, "refresh")
    assert quentin.hand


async def test_the_lobbys_button_closes_it_and_searches(club, quentin, rosalind):
    await quentin.slash("play")
    await quentin.press(quentin.hand, "search")
    assert club.endings() == ["closed"] and not quentin.sees("warmup")
    await matched(rosalind)
    assert groups(club) == [[quentin.id, rosalind.id]]


async def test_the_lobbys_button_goes_when_someone_joins(club, quentin):
    lobby = await quentin.slash("play")
    [press] = buttons(quentin.hand, "search")
    await club.press(club.bob, lobby, "join")
    assert "search" not in verbs(quentin.hand)
    await club.press_anyway(quentin, quentin.hand, press)
    assert club.endings() == [None] and not quentin.sees("unsearch")


async def test_the_lobby_stays_for_someone_who_is_with_strangers_already(club, quentin, rosalind):
    await matched(quentin, rosalind)
    await quentin.slash("play")
    assert buttons(await quentin.press(quentin.hand, "search"), "more")
    assert club.endings() == [None, None]


async def test_strangers_play_only_party(club, quentin):
    assert "always play Party" in text(await quentin.slash("play", anywhere=True, rules="duel"))
    assert buttons(await quentin.slash("play", anywhere=True, rules="party"), "unsearch")


async def test_an_admin_turns_it_off_for_their_server_alone(club, quentin, rosalind, siegfried):
    await turn_off(club)
    await club.restart()
    assert "This server has turned off" in text(await quentin.search())
    await quentin.slash("play")
    assert "This server has turned off" in text(await quentin.press(quentin.hand, "search"))
    await matched(rosalind, siegfried)
    assert club.endings() == [None, None]


async def test_a_search_is_kept_to_the_servers_game_channels(club, quentin):
    den = club.guild.create_text_channel("den")
    await club.mod.select(await server_panel(club), [den], custom_id="c8:server:0:0:channels")
    assert f"<#{den.id}>" in text(await quentin.search())
    quentin.channel = den
    assert buttons(await quentin.search(), "unsearch")


async def test_someone_who_is_banned_cannot_search_from_that_server(club, quentin):
    await ban(club, quentin)
    assert "banned" in text(await quentin.search()) and not quentin.sees("unsearch")


@pytest.mark.parametrize("why", ["banned", "turned off", "too many games"])
async def test_a_search_that_is_no_longer_allowed_stops_and_the_others_play(
    club, quentin, rosalind, siegfried, why, monkeypatch
):
    search = await quentin.search()
    if why == "too many games":
        for module in ("seat_claims", "matchmaker"):
            monkeypatch.setattr(f"services.{module}.MOST_SEATS_A_PERSON", 1)
        await quentin.slash("challenge")
    else:
        await (ban(club, quentin) if why == "banned" else turn_off(club))
    await rosalind.search()
    await siegfried.search()
    await gather(club)
    assert STOPPED in text(search) and groups(club) == [[rosalind.id, siegfried.id]]


async def test_the_host_turns_it_off_and_a_running_game_is_finished(club, people, quentin):
    await matched(*people[1:3])
    await club.restart(strangers=False)
    assert "turned off for this bot" in text(await quentin.search())
    await quentin.slash("play")
    assert "search" not in verbs(quentin.hand)
    assert buttons(await people[1].slash("hand"), "refresh")


async def test_forget_me_takes_someone_out_of_the_queue(club, quentin, rosalind):
    search = await quentin.search()
    await quentin.forget()
    await rosalind.search()
    await gather(club)
    assert STOPPED in text(search) and not club.sql("SELECT * FROM players")
