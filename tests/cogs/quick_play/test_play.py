"""`/eights play`: the fewest presses from nothing to cards."""

import pytest

from engine.rules import PRESETS
from tests.club import buttons, cards_in, moves, privately, text
from tests.cogs.lobby.support import ban, home, kick, seated, teams
from tests.cogs.support import save


def lobbies(club, channel=None):
    return [seated(table) for table in club.tables(channel) if "who's in" in text(table)]


async def test_it_opens_a_party_game_on_the_short_clock_whatever_the_servers_defaults(club):
    panel = (await club.slash(club.mod, "settings")).response
    await club.choose(club.mod, panel, "preset", "action")
    await club.choose(club.mod, panel, "pace", "relaxed")
    table = (await club.slash(club.ann, "play")).response
    assert not table.ephemeral and "Party" in text(table) and "30 seconds a turn" in text(table)
    assert club.sql("SELECT preset, pace FROM tables") == [("party", "fast")]


async def test_four_people_hold_cards_after_one_press_each_and_the_hosts_start(club):
    people = club.ann, club.bob, club.cat, club.dan
    await club.slash(club.ann, "play")
    await club.slash(club.bob, "play")
    await club.press(club.cat, club.table(), "join")
    await club.slash(club.dan, "play")
    await club.press(club.ann, club.hand(club.ann), "start")

    assert len(club.env.backend.interactions) == 5 and len(club.public()) == 1
    assert all(cards_in(club.hand(who)) >= 5 for who in people) and club.on_turn(*people)


async def test_four_people_who_press_at_once_get_one_lobby(club):
    people = club.ann, club.bob, club.cat, club.dan
    for who, panel in [(who, await home(club, who)) for who in people]:
        club.send_press(who, panel, "c8:quick:0:0")
    await club.env.settle()
    assert lobbies(club) == [["ann", "bob", "cat", "dan"]] and len(club.public()) == 1
    assert all("You're in" in text(club.hand(who)) for who in people)


async def test_a_double_press_takes_one_seat(club):
    panel = await home(club, club.ann)
    for _ in range(2):
        club.send_press(club.ann, panel, "c8:quick:0:0")
    await club.env.settle()
    assert lobbies(club) == [["ann"]] and "You're in" in text(club.hand(club.ann))


async def test_it_joins_the_fullest_lobby_of_this_channel_whatever_its_game(club):
    den = club.guild.create_text_channel("den")
    await club.lobby(club.ann, club.bob, club.cat, channel=den)
    await club.lobby(club.ann, club.bob, rules="action")
    await club.lobby(club.cat)
    await club.slash(club.dan, "play")
    assert lobbies(club) == [["ann", "bob", "dan"], ["cat"]]


async def test_with_rules_it_joins_only_a_lobby_of_that_game(club):
    await club.slash(club.ann, "play")
    for who in (club.bob, club.cat):
        await club.slash(who, "play", rules="mau_mau")
    assert lobbies(club) == [["ann"], ["bob", "cat"]] and "Mau-Mau" in text(club.table())


async def test_a_full_lobby_is_passed_over(club):
    await club.lobby(club.ann, club.bob, rules="duel")
    for who in (club.cat, club.dan):
        await club.slash(who, "play")
    assert lobbies(club) == [["ann", "bob"], ["cat", "dan"]]


async def test_someone_who_was_removed_from_the_lobby_gets_their_own(club):
    await kick(club, club.ann, await club.lobby(club.ann, club.bob), club.bob)
    await club.slash(club.bob, "play")
    assert lobbies(club) == [["ann"], ["bob"]]


async def test_a_game_under_way_a_challenge_and_a_turn_a_day_are_passed_over(club):
    await club.game(club.ann, club.bob, houses=1)
    await club.slash(club.mod, "challenge", opponent=club.ann)
    await club.lobby(club.cat, pace="relaxed")
    await club.slash(club.dan, "play")
    assert lobbies(club) == [["cat"], ["dan"]]


async def test_someone_with_a_seat_here_is_shown_it(club):
    await club.slash(club.ann, "play")
    assert "You're in" in privately(await club.slash(club.ann, "play"))
    await club.slash(club.bob, "play")
    await club.press(club.ann, club.table(), "start")
    assert cards_in((await club.slash(club.bob, "play")).response) and club.endings() == [None]


async def test_one_of_two_friends_against_two_bots_is_shown_their_hand_too(club):
    table = await club.lobby(club.ann)
    await club.press(club.ann, club.hand(club.ann), "switch", "teams.true")
    await club.press(club.bob, table, "join", "0")
    await club.press(club.ann, table, "start")
    answer = await club.slash(club.bob, "play")
    assert club.endings() == [None] and cards_in(answer.response)


async def test_a_game_against_the_bot_is_no_bar_to_joining_people(club):
    await club.slash(club.ann, "challenge")
    await club.slash(club.bob, "play")
    await club.slash(club.ann, "play")
    assert lobbies(club) == [["bob", "ann"]]


async def test_in_teams_it_joins_the_side_with_fewer_people(club):
    table = (await club.slash(club.ann, "play")).response
    await club.press(club.ann, club.hand(club.ann), "switch", "teams.true")
    await club.slash(club.bob, "play", rules="party")
    await club.slash(club.cat, "play")
    assert teams(table) == [["ann", "cat"], ["bob", "bot"]]


async def test_after_a_restart_it_joins_the_lobby_that_was_open(club):
    await club.slash(club.ann, "play")
    await club.restart()
    await club.slash(club.bob, "play")
    assert lobbies(club) == [["ann", "bob"]]


async def test_a_banned_person_neither_joins_nor_opens(club):
    await ban(club, club.bob)
    await club.slash(club.ann, "play")
    assert "banned you" in privately(await club.slash(club.bob, "play"))
    assert lobbies(club) == [["ann"]]


@pytest.mark.parametrize(("options", "preset"), [({}, "party"), ({"rules": "casual"}, "casual")])
async def test_in_a_direct_message_it_deals_a_game_against_the_bot(club, options, preset):
    eve = club.ann.user
    assert moves((await eve.slash("eights play", **options)).response)
    assert buttons((await eve.slash("eights play")).response, "hand")
    assert club.sql("SELECT preset, kind FROM tables") == [(preset, "house")]


@pytest.mark.parametrize("verb", ["quick", "solo"])
async def test_rules_saved_as_party_by_an_earlier_release_do_not_take_over_play(club, verb):
    await save(club, club.bob, "Ours", await club.lobby(club.bob, rules="casual"))
    await club.end_as_moderator()
    assert club.sql("UPDATE saved_rules SET name = 'Party' RETURNING preset") == [("casual",)]
    await club.restart()
    await club.press(club.ann, await home(club, club.ann), verb)
    [live] = club.env.bot.tables.open_tables()
    assert live.table.rules == PRESETS["party"].rules
