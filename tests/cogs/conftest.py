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


@pytest.fixture
def beats(club):
    """Plays a one-move game, in which each loser is left holding one of `left`."""

    async def play(winner, *losers, left=("KC",), preset="standard", houses=0):
        table = await club.game(winner, *losers, houses=houses, rules=preset, target=10)
        await club.rig(position("7H", ["7S", *left], preset=preset, target=10))
        await club.move(winner)
        return table

    return play
