"""For tests that draw screens with no bot."""

from discord import PartialEmoji
from simcord.components import validate_message_state, walk_components

from cogs.common.ui.faces import EMOJI_NAMES, CardFaces
from engine.table.config import TableConfig
from engine.table.state import TableState
from engine.table.table import Person, Seat, Table

EMOJI_FACES = CardFaces(
    {face: PartialEmoji(name=name, id=10**18) for face, name in EMOJI_NAMES.items()}
)


def assert_discord_takes(screen):
    validate_message_state(screen.to_components(), flags=1 << 15, content=None, embeds=[])
    assert screen.content_length() <= 4000
    assert len(list(walk_components(screen.to_components()))) <= 40


def seated(game, name="p"):
    people = (Person(n + 1, f"{name}{n}", f"{'_' * 31}{n}") for n in range(game.seats))
    seats = tuple(map(Seat, people))
    over = {"phase": "over", "ending": "played_out"} if game.outcome else {"phase": "playing"}
    return TableState(
        Table(1, 2, TableConfig("standard", game.rules), seats, 3, deadline=9, **over), game
    )
