from tests.big_night import play_a_night

SHORT_WAITS = (
    "from model import terms; terms.TURN_SECONDS['normal'] = 8;"
    "from tables import rounds; rounds.BREAK_SECONDS = 1"
)


async def test_a_small_night_reaches_a_champion_inside_the_limits_and_reuses_its_threads(tmp_path):
    night = await play_a_night(
        tmp_path, 9, no_shows=1, think=0.02, prelude=SHORT_WAITS, latency=0.1
    )
    assert not [str(one) for one in night if one.missed and not one.name.endswith(", s")]
    figures = {one.name: one.value for one in night}
    assert figures["people left out for not showing"] == figures["round 4: tables"] == 1
    assert figures["threads made"] <= figures["round 1: tables"] + 1
    assert figures["round 3: tables with threads"] == figures["round 3: tables"]
