"""Who may end what: a host from `/eights leave`, and a moderator from `/eights-moderate`."""

import discord
from simcord.components import walk_components

from tests.club import buttons, labels, privately, text
from tests.cogs.lobby.support import seated


async def test_a_host_is_offered_both_leaving_and_closing_and_a_guest_only_leaving(club):
    table = await club.lobby(club.ann, club.bob, club.cat)
    assert labels((await club.slash(club.bob, "leave")).response) == ["Leave", "Cancel"]
    await club.leave(club.ann)
    assert seated(table) == ["bob", "cat"]
    question = (await club.slash(club.bob, "leave")).response
    assert labels(question) == ["Leave", "Close bob's lobby (Standard)", "Cancel"]
    await club.press(club.bob, question, "end")
    assert club.endings() == ["closed"]


async def test_a_host_cannot_close_a_game_that_has_been_dealt_meanwhile(club):
    table = await club.lobby(club.ann, club.bob)
    question = (await club.slash(club.ann, "leave")).response
    await club.press(club.ann, table, "start")
    await club.press(club.ann, question, "end")
    assert club.endings() == [None]
    assert not buttons((await club.slash(club.ann, "leave")).response, "end")


async def test_leave_calls_off_ones_own_sign_up_and_nobody_elses(club):
    await club.slash(club.ann, "tournament")
    for who in (club.bob, club.mod):
        assert "not in a game here" in privately(await club.slash(who, "leave"))
    await club.lobby(club.ann)
    question = (await club.slash(club.ann, "leave")).response
    await club.press(club.ann, question, "calloff")
    assert club.sql("SELECT ending FROM tournaments") == [("called_off",)]
    assert club.endings() == [None]


async def test_a_channels_moderator_sees_and_ends_only_its_games_and_bans_nobody(club):
    powers = {club.dan: discord.PermissionOverwrite(manage_messages=True)}
    den = club.guild.create_text_channel("den", overwrites=powers)
    await club.lobby(club.ann)
    await club.lobby(club.bob, channel=den)
    panel = (await club.slash(club.dan, "moderate", den)).response
    [menu] = [part for part in walk_components(panel.components) if part["type"] == 3]
    assert [one["value"] for one in menu["options"]] == ["table.2"] and r"ann\'s" not in text(panel)

    await club.press_anyway(club.dan, panel, menu["custom_id"], ["table.1"])
    await club.press_anyway(club.dan, panel, "c8:end:1:0:lobby")
    assert "whole server" in privately(await club.slash(club.dan, "moderate", den, player=club.bob))
    await club.press(club.dan, await club.ask_to_end(club.dan, den), "end")
    assert club.endings() == [None, "moderator"]


async def test_picking_a_game_that_has_just_ended_ends_no_other(club):
    await club.lobby(club.ann)
    panel = (await club.slash(club.mod, "moderate")).response
    await club.leave(club.ann)
    await club.lobby(club.bob)
    answer = await club.mod.select(panel, ["table.1"], custom_id="c8:moderate:0:0:.")
    assert not buttons(panel, "end") and not buttons(answer.response, "end")
    assert club.endings() == ["closed", None]
