"""The public messages of all the tables."""

from contextlib import AbstractContextManager, nullcontext

import discord

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.i18n import say
from cogs.common.public_message import PublicMessage, PublicMessages
from cogs.common.reply import Reply
from cogs.common.ui.words import sentences
from cogs.play.table_message import TableMessage
from services.live import LiveTable
from storage.messages import StoredMessage


class TableMessages:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._messages = bot.shared(PublicMessages)
        self.of = self._messages.of

    async def restore(self) -> None:
        """Pick up the messages of the last run, and redraw those that fell behind."""
        for table_id, stored in (await self._bot.store.messages.unsettled()).items():
            if (live := await self._bot.tables.find(table_id)) and live.table.has_message:
                TableMessage(self._bot, live, stored).wake()

    def changed(self, live: LiveTable) -> None:
        table = live.table
        if message := self.of(live):
            message.wake()
        elif table.tournament and table.has_message and not live.is_over:
            TableMessage(self._bot, live).wake()  # no command opened it

    def resend(self, live: LiveTable) -> None:
        """Send the table even if it looks current, which brings back one that was deleted."""
        if message := self.of(live):
            message.redraw()

    def pressed(self, live: LiveTable, message_id: int) -> None:
        """Someone pressed a public message of this table, which should be its only live one."""
        current = self.of(live)
        if current is None and live.is_over and live.table.has_message:
            # It was left showing a game in play.
            TableMessage(self._bot, live, StoredMessage(message_id)).wake()
        elif current and current.message_id not in (None, message_id):
            self._bot.channels.remove(live.table.channel_id, message_id)

    def apply_permissions(self, interaction: discord.Interaction, live: LiveTable) -> None:
        """Each interaction says what the bot may do in its channel, so no request need probe."""
        message = self.of(live)
        if message is None or interaction.channel_id != live.table.channel_id:
            return
        lacking = set(permissions.missing(interaction))
        message.may_attach = permissions.ATTACH_FILES not in lacking
        is_in_doubt = permissions.is_locked_thread(interaction) or permissions.is_private_thread(
            interaction
        )
        if lacking <= {permissions.ATTACH_FILES} and not is_in_doubt:
            self._unblock(message)

    async def explain_if_blocked(self, reply: Reply, live: LiveTable) -> None:
        """If the table can't be shown, say why. If it can again, show it."""
        message = self.of(live)
        if message and message.blocked and reply.channel_id == live.table.channel_id:
            if obstacle := await permissions.find_obstacle(reply.interaction):
                await reply.tell(sentences(say("⚠️ The table above is out of date."), str(obstacle)))
            else:
                self._unblock(message)
                message.wake()

    def _unblock(self, message: PublicMessage[LiveTable]) -> None:
        message.blocked = False
        if "locked" in message.live.suspensions:
            unlock = self._bot.tables.resume([message.live], "locked")
            self._bot.background.spawn(unlock, "Unlocking a table")

    def is_blocked(self, channel_id: int) -> bool:
        """Whether Discord is known to refuse the bot there."""
        return any(
            message.blocked and isinstance(message, TableMessage)
            for message in self._messages.in_channel(channel_id)
        )

    def pause_edits(self, live: LiveTable) -> AbstractContextManager[None]:
        message = self.of(live)
        return message.edits_paused() if message else nullcontext()
