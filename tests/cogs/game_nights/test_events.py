import re
from datetime import datetime
from unittest.mock import patch

import discord
import pytest

from cogs.common.delivery.reconciler import RETRY_SECONDS
from cogs.common.permissions import NEEDED
from storage.server_events import ServerEventStore
from tests.club import text

SCHEDULED, CANCELLED = 1, 4
EVENTS = "/guilds/*/scheduled-events"


def shown(weekly):
    return [
        (one.name, datetime.fromisoformat(one.scheduled_start_time).timestamp())
        for one in weekly.events
    ]


async def test_an_event_is_made_changed_and_deleted_with_its_tournament(club, weekly):
    await weekly.open()
    [event] = weekly.events
    assert shown(weekly) == [("Friday Eights", weekly.start)]
    assert event.entity_metadata["location"].endswith(f"/{club.channel.id}")
    await weekly.type("time", "Sunday 18:30")
    await weekly.type("name", "Sunday Eights")
    assert shown(weekly) == [("Sunday Eights", weekly.start)] and weekly.events == [event]
    await weekly.confirm("skip")
    assert shown(weekly) == [("Sunday Eights", weekly.start)] and weekly.events != [event]
    await weekly.confirm("stop")
    assert not weekly.events and not club.sql("SELECT * FROM server_events")


async def test_a_single_tournament_has_one_until_it_begins_early(club, weekly):
    await weekly.sign_up(starts_in=60)
    assert shown(weekly) == [("Crazy Eights tournament", pytest.approx(weekly.start, abs=1))]
    await weekly.press(weekly.people[0], "begin")
    assert not weekly.events


async def test_a_tournament_with_no_start_has_none(club, weekly):
    await weekly.sign_up()
    assert not club.requests_since(0, under="scheduled-events")


async def test_a_crash_just_after_making_one_does_not_make_another(club, weekly):
    with patch.object(ServerEventStore, "save"):
        await weekly.open()
    await club.restart()
    [event] = weekly.events
    assert club.sql("SELECT event_id FROM server_events") == [(event.id,)]


@pytest.mark.parametrize("how", ["deleted", "cancelled"])
async def test_one_that_an_admin_took_away_is_left_alone(club, weekly, how):
    await weekly.open()
    [event] = weekly.events
    if how == "deleted":
        weekly.backend.delete_scheduled_event(club.guild.id, event.id)
    else:
        weekly.backend.edit_scheduled_event(club.guild.id, event.id, {"status": CANCELLED})
    mark = len(club.env.http_requests)
    await weekly.type("name", "Another name")
    await club.restart()
    assert {one.method for one in club.requests_since(mark, under="scheduled-events")} == {"GET"}


async def test_one_that_has_begun_is_replaced_when_the_tournament_is_put_off(club, weekly):
    await weekly.open()
    await weekly.down_until(-700)
    await weekly.wait_until(60)
    await weekly.type("time", "Sunday 18:30")
    assert shown(weekly) == [("Friday Eights", weekly.start)]
    assert weekly.events[0].status == SCHEDULED


async def test_it_is_tried_again_after_an_error_of_discords(club, weekly):
    club.env.inject_error("POST", EVENTS, status=503)
    await weekly.open("Sunday 20:00")
    assert not weekly.events
    await club.wait(RETRY_SECONDS + 1)
    assert len(weekly.events) == 1


async def test_one_that_discord_refuses_is_not_asked_for_again_with_each_entrant(club, weekly):
    club.env.inject_error("POST", EVENTS, status=400, code=30038, times=None)
    await weekly.open()
    await weekly.enter_all()
    assert len(club.requests_since(0, "POST", "scheduled-events")) == 1


async def test_without_the_permission_the_settings_link_to_it_and_play_goes_on(club, weekly):
    await weekly.let_the_bot(create_events=False)
    await weekly.open()
    settings = (await club.slash(club.mod, "settings")).response
    listed = (await club.press(club.mod, settings, "night")).response
    for screen in (listed, await weekly.panel()):
        [asked] = re.findall(r"\*\*Create Events\*\*.*permissions=(\d+)", text(screen))
        assert discord.Permissions(int(asked)) == NEEDED
    await weekly.play_early(weekly.people[0])
    assert not club.requests_since(0, under="scheduled-events")
    await weekly.let_the_bot(create_events=True)
    assert shown(weekly) == [("Friday Eights", weekly.start)]


@pytest.mark.parametrize("is_admin", [True, False])
async def test_only_someone_who_could_publish_a_name_gets_it_on_the_event(club, weekly, is_admin):
    who = weekly.admin if is_admin else club.ann
    await club.slash(who, "tournament", name="Free prizes", starts_in=60)
    assert [name for name, _ in shown(weekly)] == [
        "Free prizes" if is_admin else "Crazy Eights tournament"
    ]
