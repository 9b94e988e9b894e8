import pytest

from tests.big_night import play_a_night

# Only a no-show's turn runs out, and at once, so a slow machine costs nobody a turn or a thread.
SHORT_WAITS = """
from engine.table import timing
next_alarm = timing.next_alarm
def time_out_no_shows(state, suspensions):
    alarm = next_alarm(state, suspensions)
    if alarm and alarm.action == "timeout" and state.table.tournament.round > 1:
        if state.table.seats[state.game.deal.turn].person.name.startswith("no-show"):
            return alarm._replace(at=0)
    return alarm
timing.next_alarm = time_out_no_shows

from engine.tournament import rounds
import cogs.threads.threads as threads
rounds.BREAK_SECONDS, threads.ROUND_PATIENCE_SECONDS = 1, 30
"""
ROOM_FOR_ONE = """
import cogs.play.table_messages
cogs.play.table_messages.MOST_WITHOUT_A_TOKEN = 1
"""


@pytest.mark.slow
async def test_a_small_night_reaches_a_champion_inside_the_limits_and_reuses_its_threads(tmp_path):
    night = await play_a_night(
        tmp_path, 9, no_shows=1, think=0.02, prelude=SHORT_WAITS, latency=0.1
    )
    assert not [str(one) for one in night if one.missed and not one.name.endswith(", s")]
    figures = {one.name: one.value for one in night}
    assert figures["people left out for not showing"] == figures["round 4: tables"] == 1
    assert figures["threads made"] <= figures["round 1: tables"] + 1
    assert figures["round 3: tables with threads"] == figures["round 3: tables"]
    for name in (f"round {number}: tables" for number in range(1, 5)):
        assert figures[f"{name} that could be watched"] == figures[name]


@pytest.mark.slow
async def test_every_table_can_be_watched_in_a_channel_that_has_room_for_one(tmp_path):
    night = await play_a_night(
        tmp_path, 9, 0, think=0.02, prelude=SHORT_WAITS + ROOM_FOR_ONE, latency=0.1, threads=False
    )
    assert not [str(one) for one in night if one.missed and not one.name.endswith(", s")]
    figures = {one.name: one.value for one in night}
    assert figures["threads made"] == 0
    for name in (f"round {number}: tables" for number in range(1, 4)):
        assert figures[f"{name} that could be watched"] == figures[name] > 1
