import re

import discord
import pytest

from cogs.common.delivery.reconciler import RETRY_SECONDS
from cogs.common.permissions import NEEDED


def chosen(club):
    return [role_id for (role_id,) in club.sql("SELECT champion_role_id FROM series ORDER BY id")]


@pytest.fixture
async def champion(club, weekly):
    """Someone who has won, and holds the role."""
    await weekly.let_the_bot(manage_roles=True)
    await weekly.open()
    await weekly.pick("champion", weekly.prize)
    await weekly.play_early(weekly.people[0])
    assert weekly.holders() == weekly.people[:1]
    return weekly.people[0]


async def test_only_someone_who_could_give_the_role_may_choose_it(club, weekly):
    higher = club.guild.create_role("higher", position=50)
    await weekly.open()
    for who, role in ((club.mod, weekly.prize), (None, higher)):
        assert "could give that role" in await weekly.pick("champion", role, who=who)
    assert chosen(club) == [None]


async def test_a_role_that_moderates_or_that_belongs_to_an_app_is_refused(club, weekly):
    await weekly.open()
    for name in ("administrator", "manage_messages", "moderate_members", "mute_members"):
        role = club.guild.create_role(name, permissions=discord.Permissions(**{name: True}))
        assert "moderator permissions" in await weekly.pick("champion", role)
    club.guild.create_text_channel(
        "staff", overwrites={weekly.prize: discord.PermissionOverwrite(manage_messages=True)}
    )
    assert "moderator permissions" in await weekly.pick("champion", weekly.prize)
    boosters = club.guild.create_role("boosters", managed=True)
    assert "can't be given" in await weekly.pick("champion", boosters)
    assert chosen(club) == [None]


async def test_without_manage_roles_the_panel_links_to_it_and_play_goes_on(club, weekly):
    assert not NEEDED.manage_roles
    await weekly.open()
    panel = await weekly.pick("champion", weekly.prize)
    [asked] = re.findall(r"\*\*Manage Roles\*\*.*permissions=(\d+)", panel)
    assert discord.Permissions(int(asked)) == NEEDED | discord.Permissions(manage_roles=True)
    await weekly.play_early(weekly.people[2])
    assert weekly.endings == ["played_out", None] and not club.requests_since(0, under="/roles/")
    await weekly.let_the_bot(manage_roles=True)
    assert weekly.holders() == [weekly.people[2]]


async def test_a_role_above_the_bots_stays_where_it_is_until_that_is_mended(club, weekly, champion):
    await weekly.edit_role(weekly.prize, position=99)
    await weekly.play_early(weekly.people[1])
    assert weekly.holders() == [champion]
    assert "Move my role above" in await weekly.type("name", "Eights")
    await weekly.edit_role(weekly.prize, position=1)
    assert weekly.holders() == [weekly.people[1]]


async def test_changing_or_clearing_the_choice_takes_the_old_role_back(club, weekly, champion):
    other = club.guild.create_role("other")
    await weekly.pick("champion", other)
    assert (weekly.holders(), weekly.holders(other)) == ([], [champion])
    await weekly.pick("champion")
    assert not weekly.holders(other) and not club.sql("SELECT * FROM given_roles")


async def test_it_is_taken_back_if_it_gains_power_even_after_the_series_stops(
    club, weekly, champion
):
    await weekly.confirm("stop")
    await weekly.edit_role(weekly.prize, permissions=discord.Permissions(ban_members=True).value)
    assert not weekly.holders()


async def test_it_is_taken_back_if_it_gains_power_in_one_channel(club, weekly, champion):
    club.guild.create_text_channel(
        "staff", overwrites={weekly.prize: discord.PermissionOverwrite(manage_messages=True)}
    )
    await club.env.settle()
    assert not weekly.holders()


async def test_two_series_never_give_the_same_role(club, weekly, champion):
    await weekly.confirm("stop")
    await weekly.open("Saturday 20:00")
    await weekly.pick("champion", weekly.prize)
    await weekly.play_early(weekly.people[1])
    assert weekly.holders() == [weekly.people[1]]
    await weekly.open("Sunday 20:00")
    assert "already gives that role" in await weekly.pick("champion", weekly.prize)
    assert chosen(club) == [None, weekly.prize.id, None]


async def test_it_passes_on_when_the_last_champion_has_left(club, weekly, champion):
    weekly.backend.remove_member(club.guild.id, champion.id)
    weekly.people[0] = club.ann
    await weekly.play_early(club.ann)
    assert weekly.holders() == [club.ann]


async def test_an_error_of_discords_never_leaves_two_holders(club, weekly, champion):
    club.env.inject_error("DELETE", "/guilds/*/members/*/roles/*", status=503)
    await weekly.play_early(weekly.people[1])
    assert weekly.holders() == [champion]
    await club.wait(RETRY_SECONDS + 1)
    assert weekly.holders() == [weekly.people[1]]
