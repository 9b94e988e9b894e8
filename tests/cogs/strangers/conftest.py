import pytest

from tests.cogs.strangers.support import Stranger, from_elsewhere, watch_for_identities


@pytest.fixture
async def people(club):
    """Fails its test if anything that identifies one of them is shown to another."""
    four = [
        Stranger(club, club.member("quentin"), club.channel),
        from_elsewhere(club, "rosalind", in_a_dm=True),
        from_elsewhere(club, "siegfried", "de"),
        from_elsewhere(club, "tomoko", "ja"),
    ]
    await club.env.settle()
    found = watch_for_identities(club, four)
    yield four
    assert not found


@pytest.fixture
def quentin(people):
    """On the club's own server."""
    return people[0]


@pytest.fixture
def rosalind(people):
    """In the bot's DM."""
    return people[1]


@pytest.fixture
def siegfried(people):
    return people[2]
