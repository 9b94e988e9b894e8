"""The host's one-press switches, and a lobby in teams."""

import pytest
from simcord.components import walk_components

from tests.club import cards_in, labels, privately, text
from tests.cogs.lobby.support import ban, kick, seated, teams
from tests.cogs.support import forget

BLUE, ORANGE = "0", "1"


def lit(seat):
    """The switches that show as chosen."""
    parts = [x for x in walk_components(seat.components) if ":switch:" in x.get("custom_id", "")]
    return [part["label"] for part in parts if part["style"] != 2]


async def switch(club, argument, host=None):
    host = host or club.ann
    return await club.press(host, club.hand(host), "switch", argument)


@pytest.fixture
async def table(club):
    """Ann's lobby, in teams."""
    table = (await club.slash(club.ann, "play")).response
    await switch(club, "teams.true")
    return table


async def join(club, table, side, *people):
    for who in people:
        await club.press(who, table, "join", side)


async def test_one_press_switches_the_game_and_keeps_the_seats_and_the_clock(club):
    table = (await club.slash(club.ann, "play")).response
    await club.slash(club.bob, "play")
    for preset, shown in (("standard", "first to 100"), ("casual", "one hand"), ("party", "")):
        await switch(club, f"preset.{preset}")
        assert f"{preset.title()}: {shown}" in text(table) and "\n- " not in text(table)
        assert lit(club.hand(club.ann)) == [preset.title()]
    assert seated(table) == ["ann", "bob"] and "30 seconds" in text(table)
    await club.press(club.ann, table, "start")
    assert club.sql("SELECT preset, pace, phase FROM tables") == [("party", "fast", "playing")]


async def test_changed_rules_light_no_game_and_one_press_brings_the_plain_one_back(club):
    table = await club.lobby(club.ann, rules="party")
    panel = (await club.press(club.ann, table, "options")).response
    await club.press(club.ann, panel, "options", "wilds")
    await club.choose(club.ann, panel, "wild", "J")
    assert not lit(club.hand(club.ann))
    await switch(club, "preset.party")
    assert "with changes" not in text(table) and lit(club.hand(club.ann)) == ["Party"]


async def test_only_the_host_has_the_switches_and_they_pass_to_the_next_host(club, table):
    await join(club, table, ORANGE, club.bob)
    assert labels(club.hand(club.bob)) == ["Switch team", "↻", "Help", "Leave"]
    for press in ("c8:switch:1:0:preset.casual", "c8:switch:1:0:teams.false", "c8:shuffle:1:0"):
        assert "Only the host" in privately(await club.press_anyway(club.bob, table, press))
    await club.leave(club.ann)
    await switch(club, "preset.casual", club.bob)
    assert "Casual" in text(table) and lit(club.hand(club.bob)) == ["Casual", "Teams"]


async def test_a_switch_that_comes_after_the_deal_changes_nothing(club):
    table = await club.game(club.ann, club.bob)
    late = await club.press_anyway(club.ann, table, "c8:switch:1:0:preset.party")
    assert "already started" in privately(late)
    assert club.sql("SELECT preset FROM tables") == [("standard",)]


@pytest.mark.parametrize("preset", ["duel", "countdown"])
async def test_a_game_that_has_no_teams_says_why(club, preset):
    table = await club.lobby(club.ann, rules=preset)
    answer = await switch(club, "teams.true")
    said = [text(one) for one in (answer.response, *answer.followups) if one.ephemeral]
    assert any(preset.title() in one for one in said) and "Join" in labels(table)


async def test_bots_fill_the_gaps_and_give_way_to_people(club, table):
    assert teams(table) == [["ann", "bot"], ["bot", "bot"]]
    assert labels(table)[:2] == ["Join Blue", "Join Orange"]
    await join(club, table, ORANGE, club.bob, club.cat)
    assert teams(table) == [["ann", "bot"], ["bob", "cat"]] and "Orange" in text(
        club.hand(club.bob)
    )
    await join(club, table, ORANGE, club.dan)
    assert teams(table) == [["ann", "bot", "bot"], ["bob", "cat", "dan"]]


async def test_teams_switched_on_and_off_again_keep_the_people_in_order(club):
    table = await club.lobby(club.ann, club.bob, club.cat)
    await switch(club, "teams.true")
    assert teams(table) == [["ann", "cat"], ["bob", "bot"]]
    await switch(club, "teams.false")
    assert seated(table) == ["ann", "bob", "cat"] and labels(table)[0] == "Join"


async def test_someone_changes_sides_in_one_press_and_their_own_side_changes_nothing(club, table):
    await join(club, table, ORANGE, club.bob)
    await join(club, table, BLUE, club.bob, club.bob)
    assert teams(table) == [["ann", "bob"], ["bot", "bot"]] and "Blue" in text(club.hand(club.bob))


async def test_a_full_side_is_refused_and_nobody_loses_their_seat_by_asking(club, table):
    await join(club, table, BLUE, club.bob, club.cat, club.dan, club.mod)
    eve = club.member("eve")
    await join(club, table, ORANGE, eve)
    before = teams(table)
    for who in (eve, club.member("fay")):
        assert "full" in privately(await club.press(who, table, "join", BLUE))
    assert teams(table) == before and before[1] == ["eve", *["bot"] * 4]


async def test_add_bot_adds_one_to_each_side(club, table):
    await club.press(club.ann, club.hand(club.ann), "house")
    assert teams(table) == [["ann", "bot", "bot"], ["bot", "bot", "bot"]]


async def test_each_shuffle_makes_new_even_teams_and_the_host_stays_host(club, table):
    await join(club, table, BLUE, club.bob, club.cat, club.dan)
    for _ in range(10):
        before = {frozenset(side) for side in teams(table)}
        await club.press(club.ann, club.hand(club.ann), "shuffle")
        blue, orange = teams(table)
        assert sorted(blue + orange) == ["ann", "bob", "cat", "dan"] and len(blue) == 2
        assert {frozenset(blue), frozenset(orange)} != before and "ann · host" in text(table)
        assert ("Blue" if "bob" in blue else "Orange") in text(club.hand(club.bob))


async def test_a_shuffle_keeps_the_bots_that_the_host_added(club, table):
    await join(club, table, ORANGE, club.bob)
    await club.press(club.ann, club.hand(club.ann), "house")
    await club.press(club.ann, club.hand(club.ann), "shuffle")
    assert sorted(teams(table)) == [["ann", "bot", "bot"], ["bob", "bot", "bot"]]


async def test_the_host_of_a_lobby_in_a_thread_gets_the_switches_from_join(club):
    await club.slash(club.ann, "start", thread=True)
    [thread] = club.threads()
    assert lit((await club.press(club.ann, club.table(thread), "join")).response) == ["Standard"]


async def test_the_host_stays_host_on_the_other_side_and_over_a_restart(club, table):
    await join(club, table, BLUE, club.bob)
    await join(club, table, ORANGE, club.ann)
    await club.restart()
    await join(club, table, BLUE, club.cat)
    assert teams(table) == [["bob", "cat"], ["ann", "bot"]] and "ann · host" in text(table)
    assert "Only the host" in privately(await club.press(club.bob, table, "start"))


@pytest.mark.parametrize("how", ["leaves", "is banned", "is forgotten"])
async def test_whoever_becomes_host_stays_host_too(club, table, how):
    await join(club, table, ORANGE, club.ann, club.bob)
    await {"leaves": type(club).leave, "is banned": ban, "is forgotten": forget}[how](
        club, club.ann
    )
    await join(club, table, BLUE, club.cat)
    assert teams(table) == [["cat", "bot"], ["bob", "bot"]] and "bob · host" in text(table)


async def test_a_leaver_or_someone_removed_moves_nobody_else_to_another_side(club, table):
    await join(club, table, ORANGE, club.bob, club.cat, club.mod)
    await join(club, table, BLUE, club.dan)
    await club.press(club.bob, club.hand(club.bob), "leave")
    assert teams(table) == [["ann", "dan"], ["cat", "mod"]]
    await kick(club, club.ann, table, club.dan)
    assert teams(table) == [["ann", "bot"], ["cat", "mod"]]
    assert "were removed" in privately(await club.press(club.dan, table, "join", ORANGE))


async def test_the_last_person_to_leave_closes_it_although_bots_remain(club, table):
    await club.press(club.ann, club.hand(club.ann), "leave")
    assert club.endings() == ["closed"]


@pytest.mark.slow
async def test_two_friends_take_on_two_bots_unrated_and_are_partners_in_the_rematch(club, table):
    await join(club, table, BLUE, club.bob)
    await club.press(club.ann, club.hand(club.ann), "start")
    assert cards_in(club.hand(club.ann)) and cards_in(club.hand(club.bob))
    await club.play(club.ann, club.bob)
    assert club.endings() == ["played_out"] and not club.sql("SELECT * FROM ratings")

    await club.press(club.bob, club.hand(club.bob), "rematch")
    assert teams(club.table()) == [["bob", "bot"], ["bot", "bot"]]
    await club.press(club.ann, club.hand(club.ann), "rematch")
    [live] = club.env.bot.tables.open_tables()
    assert live.table.phase == "playing" and live.table.host_id == club.ann.id
    assert [seat.person is not None for seat in live.table.seats] == [True, False] * 2
