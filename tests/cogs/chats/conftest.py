import pytest

from cogs.common.reply import Reply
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


@pytest.fixture
def be_slow(monkeypatch):
    """From then on, every interaction is deferred before its handler has an answer."""
    begin = Reply.__init__

    def begin_late(reply, interaction):
        begin(reply, interaction)
        reply._timer.cancel()
        reply._defer()

    return lambda: monkeypatch.setattr(Reply, "__init__", begin_late)
