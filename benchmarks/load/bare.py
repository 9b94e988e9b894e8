"""The yardstick: a discord.py bot with no engine or database, which sends fixed messages."""

from collections import Counter
from collections.abc import Mapping
from io import BytesIO

import discord

from cogs.delivery.quick_edit import edit_original
from cogs.screens.art.table import table_png
from cogs.screens.faces import Faces
from cogs.screens.hand import hand_screen
from cogs.screens.parts import picture
from cogs.screens.picture import PICTURE_NAME, alt_text, scene_of
from cogs.screens.table import table_screen
from tables.live import LiveTable
from tables.state import TableView


class BareBot(discord.Client):
    """For each press it makes the requests that the real bot made, on average, for one.

    It takes the real bot's short cuts through discord.py, so that they count for neither.
    """

    def __init__(self, sample: LiveTable, faces: Faces, tables: dict[int, int]) -> None:
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        view = sample.view()
        scene = scene_of(view)
        self._png = table_png(scene)
        gallery, _ = picture(self._png, PICTURE_NAME, alt_text(scene))
        self._table = table_screen(view, faces, gallery)
        self._hand = hand_screen(self.view_to_move(sample), faces)
        self.per_press: Mapping[str, float] = {}  # requests of each kind, beyond the answer
        self._table_ids = tables  # each channel's public message
        self._owed: Counter[str] = Counter()

    @staticmethod
    def view_to_move(live: LiveTable) -> TableView:
        """The fixed hand must offer a move, or the players would stop pressing."""
        game = live.view().game
        assert game and game.turn is not None
        return live.view(live.table.seats[game.turn].owner_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await interaction.response.edit_message(view=self._hand)
        interaction.message = None
        assert interaction.channel_id is not None
        for kind, share in self.per_press.items():
            self._owed[kind] += round(share * 1000)
            while self._owed[kind] >= 1000:
                self._owed[kind] -= 1000
                if kind == "PATCH channels":
                    channel = self.get_partial_messageable(interaction.channel_id)
                    table = channel.get_partial_message(self._table_ids[channel.id])
                    file = discord.File(BytesIO(self._png), PICTURE_NAME)
                    await table.edit(view=self._table, attachments=[file])
                else:
                    await edit_original(interaction, view=self._hand)
