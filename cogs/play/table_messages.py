"""The public messages of all the tables."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager, nullcontext

import discord

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.delivery.failures import REQUEST_ERRORS
from cogs.common.delivery.tokens import Sent
from cogs.common.i18n import say
from cogs.common.public_message import PublicMessage, PublicMessages
from cogs.common.reply import Reply
from cogs.common.ui.words import sentences
from cogs.play.table_message import TableMessage
from engine.places import is_chat
from services.live import LiveTable
from storage.messages import StoredMessage

# A channel takes about one edit a second. Any more of its tournaments' tables are posted by a
# player's press instead, whose token then edits them.
MOST_WITHOUT_A_TOKEN = 8


class TableMessages:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._messages = bot.shared(PublicMessages)
        self.of = self._messages.of

    async def restore(self) -> None:
        """Pick up the messages of the last run, and redraw those that fell behind."""
        unsettled = await self._bot.store.messages.unsettled()
        # Those on show come first: they have lost their tokens, and take up their channel's room.
        for table_id, stored in sorted(unsettled.items(), key=lambda one: not one[1].message_id):
            if (live := await self._bot.tables.find(table_id)) and live.table.has_message:
                if is_chat(live.guild_id):
                    self._bot.channels.chats.add(live.channel_id)
                if live.table.tournament and stored.message_id is None:
                    self.changed(live)
                else:
                    TableMessage(self._bot, live, stored).wake()

    def changed(self, live: LiveTable) -> None:
        table = live.table
        if message := self.of(live):
            message.wake()
        elif self._is_unshown(live) and self._has_room(table.channel_id):
            TableMessage(self._bot, live).wake()

    def _is_unshown(self, live: LiveTable) -> bool:
        """No command opens a tournament's table."""
        is_due = live.table.tournament and live.table.has_message and not live.is_over
        return bool(is_due) and self.of(live) is None

    def _has_room(self, channel_id: int) -> bool:
        by_the_channel = sum(
            bool(one.live.table.tournament) and not (one.live.is_over or one.token)
            for one in self._messages.in_channel(channel_id)
            if isinstance(one, TableMessage)
        )
        return by_the_channel < MOST_WITHOUT_A_TOKEN

    @asynccontextmanager
    async def shown_first(self, reply: Reply, live: LiveTable) -> AsyncIterator[None]:
        """A table that found no room in its channel is the first answer to a player's press."""
        is_due = self._is_unshown(live) and reply.channel_id == live.channel_id
        message = TableMessage(self._bot, live) if is_due else None
        with message.edits_paused() if message else nullcontext():
            if message:
                try:
                    await message.introduce(reply)
                except REQUEST_ERRORS:  # they still need their cards
                    message.blocked = True
                    self._messages.remove(message)
            yield

    def resend(self, live: LiveTable) -> None:
        """Send the table even if it looks current, which brings back one that was deleted."""
        if message := self.of(live):
            message.redraw()

    def wants_a_token(self, live: LiveTable, message_id: int | None) -> bool:
        """For this public message of a table. In a chat, nothing else can mend or remove one."""
        current = self.of(live)
        if current and current.message_id == message_id:
            return current.wants_a_token
        return is_chat(live.guild_id)

    @contextmanager
    def waiting_for_a_token(self, live: LiveTable) -> Iterator[None]:
        """In a chat, or a press that ends the game would be given up on before it was answered."""
        message = self.of(live)
        if message is None or message.token:
            yield
            return
        with message.edits_paused():
            yield
            message.blocked = False

    def pressed(self, live: LiveTable, message_id: int, token: Sent | None) -> None:
        """Someone pressed a public message of this table, which should be its only live one."""
        current = self.of(live)
        if current is None and live.is_over and live.table.has_message:
            # It was left showing a game in play.
            current = TableMessage(self._bot, live, StoredMessage(message_id))
        elif current and current.message_id not in (None, message_id):
            if token:
                self._bot.background.spawn(token.delete_if_possible(), "Removing an old table")
            else:
                self._bot.channels.remove(live.table.channel_id, message_id)
            return
        if current:
            if token:
                current.take_token(token)
            current.wake()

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
        # A chat's table is unblocked once this press has been answered, and its token is free.
        if lacking <= {permissions.ATTACH_FILES} and not (is_in_doubt or is_chat(live.guild_id)):
            self._unblock(message)

    async def explain_if_blocked(self, reply: Reply, live: LiveTable) -> None:
        """If the table can't be shown, say why. If it can again, show it."""
        message = self.of(live)
        is_here = reply.channel_id == live.channel_id and not is_chat(live.guild_id)
        if message and message.blocked and is_here:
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
        """Whether Discord is known to refuse the bot there. In a chat, it is up to the tokens."""
        return channel_id not in self._bot.channels.chats and any(
            message.blocked and isinstance(message, TableMessage)
            for message in self._messages.in_channel(channel_id)
        )

    def pause_edits(self, live: LiveTable) -> AbstractContextManager[None]:
        message = self.of(live)
        return message.edits_paused() if message else nullcontext()
