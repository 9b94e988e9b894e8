from types import SimpleNamespace

from cogs.common.places import place_of
from engine.places import is_chat


def test_a_channel_of_an_unknown_kind_is_not_taken_to_be_private():
    context = SimpleNamespace(dm_channel=False)
    interaction = SimpleNamespace(id=1234, guild_id=None, channel_id=None, context=context)
    assert is_chat(place_of(interaction))
