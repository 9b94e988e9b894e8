"""The public message of a table or a tournament: posted, edited, posted again and moved down."""

import math
import time
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

import discord

from cogs.delivery.channels import Channels
from cogs.delivery.drawing import Drawing, Drawn
from cogs.delivery.failures import Failure, classify
from cogs.delivery.live_message import L, LiveMessage
from cogs.delivery.reply import Content, Reply, Sent, as_sent
from cogs.languages import Languages
from services.background import Background, Job
from storage.errors import WriteFailed
from storage.messages import StoredMessage

BURIED_UNDER = 10
MOVE_DOWN_SECONDS = 60
# Past an hour, Discord takes only a few edits in a row, and discord.py waits out the rest unseen.
OLD_SECONDS = 55 * 60
BUSY_SECONDS = 5 * 60  # a message that changes less often than this never meets that limit
NO_PICTURE_SECONDS = 5 * 60  # after one is refused, as Discord bans a bot for too many refusals


class Tools(NamedTuple):
    channels: Channels
    drawing: Drawing
    background: Background
    now: Callable[[], float]
    pingable: Callable[[Iterable[int]], list[int]]
    languages: Languages


class PublicMessage(LiveMessage[L]):
    def __init__(self, tools: Tools, live: L, channel_id: int, stored: StoredMessage) -> None:
        super().__init__(live, tools.background, stored.shown_revision)
        self.message_id = stored.message_id
        self.blocked = False  # Discord refused: nothing is sent until a press shows the way clear
        self.may_attach = True
        self.newer_messages = 0
        self._tools = tools
        self._channel = tools.channels.get(channel_id)
        self._must_move = False
        self._refused_at = self._moved_at = self._edited_at = -math.inf

    @abstractmethod
    async def draw(self, *, with_picture: bool) -> Drawn:
        """From the state as it is when this is called."""

    @abstractmethod
    async def store(self, stored: StoredMessage) -> None: ...

    @property
    @abstractmethod
    def has_a_picture(self) -> bool: ...

    @abstractmethod
    def may_move_down(self) -> bool:
        """Whether this edit is a good moment to move it, should it be buried."""

    @property
    def behind(self) -> bool:
        return not self.blocked and super().behind

    def dispatch(self, job: Job, what: str) -> None:
        self._tools.channels.budget.table(self._channel.id, job, what)

    async def introduce(self, reply: Reply, pinging: Iterable[int] = ()) -> None:
        """Answer a command or a press with the first message."""
        await self._answer(lambda screen: reply.post(screen, self._tools.pingable(pinging)))

    async def answer(self, reply: Reply) -> None:
        """Answer a press on this message by redrawing it."""
        await self._answer(reply.replace)

    async def _answer(self, show: Callable[[Content], Awaitable[Sent]]) -> None:
        with self.held():
            revision, has_a_picture = self.live.revision, self.has_a_picture
            screen, _ = await self.draw(with_picture=False)
            self.message_id = (await self.write(revision, show(screen))).id
            if has_a_picture:
                self.shown = None  # it follows by an edit
            await self._save()

    async def send(self) -> None:
        revision = self.live.revision
        # A deleted lobby need not come back to say that it closed.
        is_needless = self.message_id is None and self.live.is_over and not self.has_a_picture
        with_picture = self.may_attach and time.monotonic() > self._refused_at + NO_PICTURE_SECONDS
        drawn = await self.draw(with_picture=with_picture)
        try:
            if is_needless:
                self.shown = revision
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
                case _:
                    raise

    def _is_due_to_move_down(self) -> bool:
        now, may_move = time.monotonic(), self.may_move_down()
        if now - self._moved_at < MOVE_DOWN_SECONDS:
            return False
        posted_at = discord.utils.snowflake_time(self.message_id or 0).timestamp()
        is_old = self._tools.now() - posted_at > OLD_SECONDS and not self.live.is_over
        is_buried = may_move and self.newer_messages > BURIED_UNDER
        return is_buried or (is_old and now - self._edited_at < BUSY_SECONDS)

    def settled(self) -> None:
        if self.blocked:
            # Or every start of the bot would be refused it again.
            self.shown = self.live.revision
            self._background.spawn(self._save(), f"Shelving {self.live}")

    async def _save(self) -> None:
        # Losing this costs one needless redraw, or a twin that its next press retires.
        with suppress(WriteFailed):
            await self.store(StoredMessage(self.message_id, self.shown))
