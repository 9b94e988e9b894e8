import pytest

from tests.cogs.game_nights.support import Weekly


@pytest.fixture
def weekly(club):
    return Weekly(club)
