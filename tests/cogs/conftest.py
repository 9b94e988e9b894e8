import pytest

from tests.engine.support import position


@pytest.fixture
def two_at_a_table(club):
    """Seats ann and bob at a set position, with ann to move."""

    async def deal(*args, pace="normal", **options):
        table = await club.game(club.ann, club.bob, pace=pace)
        await club.rig(position(*args, **options))
        return table

    return deal
