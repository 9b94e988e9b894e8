from collections import Counter

import pytest

from tests.chaos import run_world


@pytest.mark.slow
async def test_every_table_ends_well_whatever_people_and_discord_do():
    tally = Counter()
    await run_world(1, 15, tally)
    assert tally["games played_out"] and tally["inject_an_error"] and tally["jump_the_clock"]
    assert tally["games with strangers"] and tally["messages of strangers checked for names"]
    assert tally["tournament games"] and tally["threads asked for"] and tally["presses of sit"]
    assert tally["warm-ups dropped in on"] and tally["games in teams"] and tally["rematches dealt"]
    assert tally["presses of react"] and tally["places taken in a next game"] and tally["chat"]
