"""The card room: the tables and their messages, and the steps that commands and presses share."""

import discord

from cogs import permissions
from cogs.answering import about_table, person, place, tell
from cogs.delivery.emojis import CardEmojis
from cogs.delivery.hands import Hands
from cogs.delivery.pings import Pings
from cogs.delivery.table_messages import TableMessages
from cogs.screens.notices import resume_or_resign
from model.table import Posting, Table
from storage.store import Store
from tables import lobby, play
from tables.background import Background
from tables.live import LiveTable
from tables.seating import AlreadySeated
from tables.service import TableOver, Tables
from tables.state import Refusal
from tables.terms import changed
from tables.worker import Worker

CLOSING_SECONDS = 5


class Room:
    def __init__(
        self, client: discord.Client, store: Store, tables: Tables, worker: Worker
    ) -> None:
        self.store = store
        self.tables = tables
        self.background = Background()
        self.emojis = CardEmojis(client, self.background)
        self.hands = Hands(self.emojis, self.background)
        self.messages = TableMessages(
            client, tables, store.postings, self.emojis, self.background, worker
        )
        self.pings = Pings(self.messages)

    async def open(self) -> None:
        """Load the tables, and redraw the messages that fell behind before the last stop."""
        self.emojis.install()
        loaded = await self.tables.load()
        postings, pings = await self.store.postings.unsettled(), await self.store.postings.pings()
        self.tables.on_change = self._changed
        for live in loaded:
            if live.table.kind != "daily":
                self.messages.add(live, postings[live.table.id])
            if live.table.id in pings:
                self.pings.restore(live, pings[live.table.id])
            self._changed(live)

    async def close(self) -> None:
        await self.tables.close()
        await self.background.close(CLOSING_SECONDS)

    def _changed(self, live: LiveTable) -> None:
        self.hands.changed(live)
        self.messages.changed(live)
        self.pings.changed(live)

    async def blank_table(
        self,
        interaction: discord.Interaction,
        preset: str | None,
        target: int | None,
        pace: str | None = None,
    ) -> Table:
        """An empty table for this channel. What is not given comes from the server's defaults."""
        guild_id, channel_id = place(interaction)
        permissions.require_for_a_table(interaction)
        terms = await self.store.defaults.get(guild_id)
        for name, value in (("preset", preset), ("target", target), ("pace", pace)):
            if value is not None:
                terms = changed(terms, name, str(value))
        if target is not None and not terms.rules.has_target:
            raise Refusal(f"A {terms.preset} game isn't played to a score; leave `target` empty.")
        return Table(guild_id, channel_id, terms.preset, terms.rules, terms.pace)

    async def introduce(self, interaction: discord.Interaction, live: LiveTable) -> None:
        """Answer with a new table. Outside a lobby, the opener's hand follows beneath it."""
        about_table(interaction, live.table.id)
        wants_hand = live.table.phase != "lobby"
        await self.messages.add(live, Posting()).introduce(interaction)
        if wants_hand:
            await self.hands.send_new(interaction, live)

    async def play_house(
        self, interaction: discord.Interaction, level: str, preset: str, target: int | None
    ) -> None:
        blank = await self.blank_table(interaction, preset, target)
        try:
            live = await self.tables.open(
                blank, lobby.challenge_house, person(interaction.user), (level,)
            )
        except AlreadySeated as seated:
            await self.offer_resume(interaction, seated, f"{level}.{preset}.{target or ''}")
        else:
            await self.introduce(interaction, live)

    async def offer_resume(
        self, interaction: discord.Interaction, seated: AlreadySeated, next_game: str = ""
    ) -> None:
        live = self.tables.seated("house", place(interaction)[0], interaction.user.id)
        if seated.kind != "house" or live is None:
            raise seated
        await tell(interaction, resume_or_resign(live.view(), next_game))

    async def open_hand(self, interaction: discord.Interaction, live: LiveTable) -> None:
        """Send a fresh hand, giving the seat back first if the house was holding it."""
        about_table(interaction, live.table.id)
        self.require_seat(interaction, live)
        with self.hands.about_to_answer(live, interaction.user.id):
            await self.tables.change(live, play.come_back, interaction.user.id)
            await self.hands.send_new(interaction, live)

    def require_seat(self, interaction: discord.Interaction, live: LiveTable) -> None:
        table = live.table
        if table.phase == "over":
            raise TableOver
        if table.seat_of(interaction.user.id) is None:
            raise Refusal(
                "You have no seat at this table; open your own with `/eights start`, "
                "or play the house with `/eights challenge`."
            )

    def reached(self, interaction: discord.Interaction, live: LiveTable) -> None:
        """Each interaction says what the bot may do in its channel, so no request need probe."""
        message = self.messages.of(live)
        if message is None or interaction.channel_id != live.table.channel_id:
            return
        lacking = set(permissions.missing(interaction))
        message.may_attach = permissions.ATTACH_FILES not in lacking
        channel = interaction.channel
        locked = isinstance(channel, discord.Thread) and channel.locked
        if lacking <= {permissions.ATTACH_FILES} and not locked:
            message.blocked = False
            if "locked" in live.suspensions:
                self.background.spawn(self.tables.resume([live], "locked"), "Unlocking a table")
