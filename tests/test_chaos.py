from collections import Counter

import pytest

from tests.chaos import run_world


@pytest.mark.parametrize("seed", [1, 2])
async def test_every_table_ends_well_whatever_people_and_discord_do(seed):
    tally = Counter()
    await run_world(seed, 15, tally)
    assert tally["games played_out"] and tally["inject_an_error"] and tally["jump_the_clock"]
