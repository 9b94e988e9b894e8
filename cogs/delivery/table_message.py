"""The one public message of a table: posted, edited, posted again and moved down."""

import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

import discord

from cogs.delivery.channels import Channels
from cogs.delivery.drawing import Drawing, Drawn
from cogs.delivery.failures import Failure, classify
from cogs.delivery.live_message import LiveMessage
from cogs.delivery.reply import Content, Reply, Sent, as_sent
from cogs.screens.parts import Ping
from storage.errors import WriteFailed
from storage.postings import Posting, PostingStore
from tables.background import Background, Job
from tables.live import LiveTable
from tables.service import Tables

BURIED_UNDER = 10
MOVE_DOWN_SECONDS = 60
# Past an hour, Discord takes only a few edits in a row, and discord.py waits out the rest unseen.
OLD_SECONDS = 55 * 60
BUSY_SECONDS = 5 * 60  # a table that changes less often than this never meets that limit
NO_PICTURE_SECONDS = 5 * 60  # after one is refused, as Discord bans a bot for too many refusals


class Tools(NamedTuple):
    tables: Tables
    postings: PostingStore
    channels: Channels
    drawing: Drawing
    background: Background


class TableMessage(LiveMessage):
    def __init__(
        self, tools: Tools, live: LiveTable, posting: Posting, forget: Callable[[LiveTable], None]
    ) -> None:
        super().__init__(live, tools.background, posting.shown_revision)
        self.message_id = posting.message_id
        self.blocked = False  # Discord refused: nothing is sent until a press shows the way clear
        self.may_attach = True
        self.newer_messages = 0
        self._tools = tools
        self._forget = forget
        self._channel = tools.channels.get(live.table.channel_id)
        self._must_move = False
        self._refused_at = self._moved_at = self._edited_at = -math.inf
        self._turn: object = None

    @property
    def behind(self) -> bool:
        return not self.blocked and super().behind

    def dispatch(self, job: Job, what: str) -> None:
        self._tools.channels.budget.table(self._channel.id, job, what)

    async def introduce(self, reply: Reply) -> None:
        """Answer a command or a press with this table's first message."""
        table = self.live.table
        invited = table.user_ids[1:] if table.phase == "challenge" else []
        await self._answer(lambda screen: reply.post(screen, invited))

    async def answer(self, reply: Reply) -> None:
        """Answer a press on this message by redrawing it."""
        await self._answer(reply.replace)

    async def _answer(self, show: Callable[[Content], Awaitable[Sent]]) -> None:
        with self.held():
            view = self.live.view()
            screen, _ = await self._tools.drawing.table(view, with_picture=False)
            self.message_id = (await self.write(view.table.revision, show(screen))).id
            if view.game:
                self.shown = None  # its picture follows by an edit
            await self._save()

    async def send(self) -> None:
        view, revision = self.live.view(), self.live.table.revision
        with_picture = self.may_attach and time.monotonic() > self._refused_at + NO_PICTURE_SECONDS
        drawn = await self._tools.drawing.table(view, with_picture=with_picture)
        try:
            if self.message_id is None and view.table.phase == "over" and view.game is None:
                self.shown = revision  # a deleted lobby need not come back to say that it closed
            elif self.message_id is None or self._must_move or self._is_due_to_move_down():
                await self._post(revision, drawn)
            else:
                await self._edit(self.message_id, revision, drawn)
        except discord.HTTPException as error:
            if classify(error) is not Failure.FILE_REFUSED or not drawn.files:
                raise
            self._refused_at = time.monotonic()
        await self._save()

    async def _post(self, revision: int, drawn: Drawn) -> None:
        old_id = self.message_id
        sending = self._channel.send(**as_sent(drawn.screen), files=drawn.files, silent=True)
        self.message_id = (await self.write(revision, sending)).id
        self._must_move, self.newer_messages, self._moved_at = False, 0, time.monotonic()
        if old_id:
            self._tools.channels.remove(self._channel.id, old_id)

    async def _edit(self, message_id: int, revision: int, drawn: Drawn) -> None:
        message = self._channel.get_partial_message(message_id)
        try:
            await self.write(
                revision, message.edit(**as_sent(drawn.screen), attachments=drawn.files)
            )
            self._edited_at = time.monotonic()
        except discord.RateLimited:
            self._must_move = True  # edits to an old message have a long limit of their own
        except discord.HTTPException as error:
            match classify(error):
                case Failure.MESSAGE_GONE:
                    self.message_id = None
                case Failure.CANNOT_EDIT:
                    self._must_move = True
                case Failure.OUR_FAULT if isinstance(drawn.screen, Ping):
                    self._must_move = True  # the first release sent it in a form with no content
                case _:
                    raise

    def _is_due_to_move_down(self) -> bool:
        view, now = self.live.view(), time.monotonic()
        table, turn = view.table, view.game and (view.game.hand_number, view.game.turn)
        new_turn, self._turn = turn != self._turn, turn
        if table.phase == "over" or now - self._moved_at < MOVE_DOWN_SECONDS:
            return False
        posted_at = discord.utils.snowflake_time(self.message_id or 0).timestamp()
        is_old = self._tools.tables.now() - posted_at > OLD_SECONDS
        is_buried = new_turn and not table.kind.solo and self.newer_messages > BURIED_UNDER
        return is_buried or (is_old and now - self._edited_at < BUSY_SECONDS)

    async def give_up(self, failure: Failure) -> None:
        self.blocked = True
        if failure is Failure.CHANNEL_GONE:
            await self._tools.tables.close_all([self.live], "channel_deleted")
        elif failure in (Failure.THREAD_LOCKED, Failure.CANNOT_EDIT):
            self._tools.tables.suspend([self.live], "locked")

    def settled(self) -> None:
        self._forget(self.live)
        if self.blocked:
            # Or every start of the bot would be refused it again.
            self.shown = self.live.table.revision
            self._background.spawn(self._save(), f"Shelving table {self.live.table.id}")

    async def _save(self) -> None:
        # Losing this costs one needless redraw, or a twin that its next press retires.
        with suppress(WriteFailed):
            posting = Posting(self.message_id, self.shown)
            await self._tools.postings.save(self.live.table.id, posting)
