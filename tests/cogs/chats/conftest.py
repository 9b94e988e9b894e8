import pytest

from tests.chats import KINDS, Chats
from tests.cogs.chats.support import go_to


@pytest.fixture
def chats(club):
    """Fails its test on any request that Discord refuses in a chat."""
    chats = Chats(club.env)
    yield chats
    assert not chats.refused


@pytest.fixture(params=KINDS)
def chat(request, club, chats):
    return go_to(club, chats, request.param)


@pytest.fixture
def group(club, chats):
    return go_to(club, chats, "group")


@pytest.fixture
def server(club, chats):
    return go_to(club, chats, "server")
