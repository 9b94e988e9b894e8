"""The public messages of all the tables."""

from collections import defaultdict
from contextlib import AbstractContextManager, nullcontext

import discord

from cogs import permissions
from cogs.delivery.public_message import Tools
from cogs.delivery.reply import Reply
from cogs.delivery.table_message import TableMessage
from cogs.screens.refusals import table_is_stale
from cogs.screens.words import link_to
from services.live import LiveTable
from services.tables import Tables
from storage.messages import MessageStore, StoredMessage


class TableMessages:
    def __init__(self, tools: Tools, tables: Tables, stored_messages: MessageStore) -> None:
        self._tables = tables
        self._postings = stored_messages
        self._tools = tools
        self._by_channel: defaultdict[int, dict[int, TableMessage]] = defaultdict(dict)

    def of(self, live: LiveTable) -> TableMessage | None:
        return self._by_channel.get(live.table.channel_id, {}).get(live.table.id)

    def in_channel(self, channel_id: int) -> list[TableMessage]:
        return list(self._by_channel.get(channel_id, {}).values())

    async def restore(self, tables: list[LiveTable]) -> None:
        """Pick up the messages of the last run, and redraw those that fell behind."""
        stored_messages = await self._postings.unsettled()
        for live in tables:
            if live.table.has_message:
                self.add(live, stored_messages[live.table.id]).wake()

    def add(self, live: LiveTable, stored: StoredMessage | None = None) -> TableMessage:
        message = TableMessage(
            self._tools, self._tables, self._postings, live, stored or StoredMessage(), self._forget
        )
        self._by_channel[live.table.channel_id][live.table.id] = message
        return message

    def _forget(self, live: LiveTable) -> None:
        table = live.table
        self._by_channel[table.channel_id].pop(table.id, None)
        if not self._by_channel[table.channel_id]:
            del self._by_channel[table.channel_id]

    def changed(self, live: LiveTable) -> None:
        table = live.table
        if message := self.of(live):
            message.wake()
        elif table.tournament and table.has_message and not live.is_over:
            self.add(live).wake()  # no command opened it

    def recheck(self, live: LiveTable) -> None:
        """Send the table even if it looks current, which brings back one that was deleted."""
        if message := self.of(live):
            message.shown = None
            message.wake()

    def pressed(self, live: LiveTable, message_id: int) -> None:
        """Someone pressed a public message of this table, which should be its only live one."""
        current = self.of(live)
        if current is None and live.is_over and live.table.has_message:
            self.add(live, StoredMessage(message_id)).wake()  # it was left showing a game in play
        elif current and current.message_id not in (None, message_id):
            self._tools.channels.remove(live.table.channel_id, message_id)

    def reached(self, interaction: discord.Interaction, live: LiveTable) -> None:
        """Each interaction says what the bot may do in its channel, so no request need probe."""
        message = self.of(live)
        if message is None or interaction.channel_id != live.table.channel_id:
            return
        lacking = set(permissions.missing(interaction))
        message.may_attach = permissions.ATTACH_FILES not in lacking
        is_in_doubt = permissions.is_locked(interaction) or permissions.is_private(interaction)
        if lacking <= {permissions.ATTACH_FILES} and not is_in_doubt:
            self._unblock(message)

    async def look_into(self, reply: Reply, live: LiveTable) -> None:
        """If the table can't be shown, say why. If it can again, show it."""
        message = self.of(live)
        if message and message.blocked and reply.channel_id == live.table.channel_id:
            if obstacle := await permissions.obstacle(reply.interaction):
                await reply.tell(table_is_stale(obstacle))
            else:
                self._unblock(message)
                message.wake()

    def _unblock(self, message: TableMessage) -> None:
        message.blocked = False
        if "locked" in message.live.suspensions:
            unlock = self._tables.resume([message.live], "locked")
            self._tools.background.spawn(unlock, "Unlocking a table")

    def is_blocked(self, channel_id: int) -> bool:
        """Whether Discord is known to refuse the bot there."""
        return any(message.blocked for message in self.in_channel(channel_id))

    def about_to_answer(self, live: LiveTable) -> AbstractContextManager[None]:
        message = self.of(live)
        return message.held() if message else nullcontext()

    def link(self, live: LiveTable) -> str:
        table, message = live.table, self.of(live)
        return link_to(table.guild_id, table.channel_id, message.message_id if message else None)
