"""The public message of a table or a tournament: posted, edited, posted again and moved down."""

import math
import time
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import discord

from cogs.common.bot import Bot
from cogs.common.delivery.chats import NoToken
from cogs.common.delivery.failures import AUTOMOD, Failure, classify
from cogs.common.delivery.live_message import L, LiveMessage
from cogs.common.delivery.tokens import TOKEN_SECONDS, Sent
from cogs.common.i18n import use_locale
from cogs.common.reply import Reply
from cogs.common.ui.parts import Content, Ping, Screen, send_options
from cogs.common.ui.words import link_to
from services.background import Job
from services.live import Live
from storage.errors import StorageUnavailable
from storage.messages import StoredMessage

BURIED_UNDER = 10
MOVE_DOWN_SECONDS = 60
# Past an hour, Discord takes only a few edits in a row, and discord.py waits out the rest unseen.
OLD_SECONDS = 55 * 60
BUSY_SECONDS = 5 * 60  # a message that changes less often than this never meets that limit
NO_PICTURE_SECONDS = 5 * 60  # after one is refused, as Discord bans a bot for too many refusals
RENEW_TOKEN_SECONDS = 5 * 60  # after which a press on the message is answered so as to yield one
MOVE_IN_A_CHAT_SECONDS = 3 * 60  # before its token runs out, while that can still delete it


class Drawn(NamedTuple):
    screen: Screen | Ping
    files: list[discord.File]


class PublicMessage(LiveMessage[L]):
    """Making one adds it to the bot's `PublicMessages`, until it has shown the end."""

    def __init__(self, bot: Bot, live: L, stored: StoredMessage | None = None) -> None:
        stored = stored or StoredMessage()
        super().__init__(live, bot.background, stored.shown_revision)
        bot.shared(PublicMessages).add(self)
        self.message_id = stored.message_id
        self.blocked = False  # Discord refused: nothing is sent until a press shows that it may be
        self.may_attach = True
        self.newer_messages = 0
        self.bot = bot
        self._channel = bot.channels.get(live.channel_id)
        self._token: Sent | None = None
        self._has_the_channel = False  # whether this turn came from the limiter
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

    @abstractmethod
    def is_buried_by(self, message: discord.Message) -> bool:
        """Whether a newer message in its channel counts towards moving it down."""

    @property
    def behind(self) -> bool:
        return not self.blocked and super().behind

    @property
    def token(self) -> Sent | None:
        """A live one that reaches the message."""
        token = self._token
        return token if token and token.id == self.message_id and token.seconds_left > 1 else None

    @property
    def wants_a_token(self) -> bool:
        return self.token is None or self.token.seconds_since_the_press > RENEW_TOKEN_SECONDS

    def move_down(self) -> None:
        self._must_move = True
        self.redraw()

    def deleted(self) -> None:
        """It comes back with the next change."""
        self.message_id = None

    def take_token(self, token: Sent) -> None:
        if token.id == self.message_id:
            self._token = token

    @property
    def _is_in_a_chat(self) -> bool:
        return self._channel.id in self.bot.channels.chats

    @property
    def _is_out_of_reach(self) -> bool:
        return self.message_id is None or (self._is_in_a_chat and self.token is None)

    @property
    def _needs_posting(self) -> bool:
        return self._is_out_of_reach or self._must_move

    def dispatch(self, job: Job, what: str) -> None:
        self._has_the_channel = self.token is None or self._must_move
        if self._has_the_channel:
            self.bot.channels.limiter.queue(self._channel.id, job, what)
        else:
            self.bot.token_edits.queue(job, what)

    async def introduce(self, reply: Reply, pinging: Iterable[int] = ()) -> None:
        """Answer a command or a press with the first message."""
        pinging = self.bot.store.preferences.pingable(pinging)
        await self._answer(partial(reply.post, pinging=pinging))

    async def answer(self, reply: Reply) -> None:
        """Answer a press on this message by redrawing it."""
        await self._answer(reply.replace_public)

    async def _answer(self, show: Callable[[Callable[[], Content]], Awaitable[Sent]]) -> None:
        with self.edits_paused():
            revision, has_a_picture = self.live.revision, self.has_a_picture
            screen, _ = await self._draw(with_picture=False)
            self._token = await self.write(revision, show(lambda: screen))
            self.message_id = self._token.id
            if has_a_picture:
                self.shown = None  # it follows by an edit
            await self._save()

    async def send(self) -> None:
        revision = self.live.revision
        # A deleted lobby need not come back to say that it closed.
        is_needless = self._is_out_of_reach and self.live.is_over and not self.has_a_picture
        self._must_move |= not self._needs_posting and self._is_due_to_move_down()
        if (self._needs_posting or self.token is None) and not self._has_the_channel:
            self.shown = None  # it goes round again, by the limiter
            return
        with_picture = self.may_attach and time.monotonic() > self._refused_at + NO_PICTURE_SECONDS
        drawn = await self._draw(with_picture=with_picture)
        try:
            if is_needless:
                self.shown = revision
            elif self.message_id is None or self._needs_posting:
                await self._post(revision, drawn)
            else:
                await self._edit(self.message_id, revision, drawn)
        except discord.HTTPException as error:
            if classify(error) is not Failure.FILE_REFUSED or not drawn.files:
                raise
            self._refused_at = time.monotonic()
        await self._save()

    async def _draw(self, *, with_picture: bool) -> Drawn:
        with use_locale(self.bot.languages.of_server(self.live.guild_id)):
            return await self.draw(with_picture=with_picture)

    async def _post(self, revision: int, drawn: Drawn) -> None:
        old_id, old_token, chats = self.message_id, self.token, self.bot.channels.chats
        options = send_options(drawn.screen, self.bot.command_links)
        options |= {"files": drawn.files, "silent": True}
        if not self._is_in_a_chat:
            self.message_id = (await self.write(revision, self._channel.send(**options))).id
        elif chats.token(self._channel.id):
            try:
                self._token = await self.write(revision, chats.send(self._channel.id, **options))
            except NoToken:
                return  # it goes round again, with the next token
            self.message_id = self._token.id
        else:
            await self.give_up(Failure.TOKEN_DEAD)
            return
        self._must_move, self.newer_messages, self._moved_at = False, 0, time.monotonic()
        if old_token:
            self._background.spawn(old_token.delete_if_possible(), "Removing an old message")
        elif old_id:
            self.bot.channels.remove(self._channel.id, old_id)

    async def _edit(self, message_id: int, revision: int, drawn: Drawn) -> None:
        message = self._channel.get_partial_message(message_id)
        options = send_options(drawn.screen, self.bot.command_links)
        token = self.token
        edit = token.edit_with if token else message.edit
        try:
            await self.write(revision, edit(**options, attachments=drawn.files))
            self._edited_at = time.monotonic()
        except discord.RateLimited:
            self._must_move = True  # edits to an old message have a long limit of their own
        except discord.HTTPException as error:
            match classify(error):
                case Failure.MESSAGE_GONE:
                    self.message_id = None
                case Failure.CANNOT_EDIT:
                    self._must_move = True
                case Failure.PASSING | Failure.FILE_REFUSED | Failure.OUR_FAULT:
                    raise
                case _ if token is None or (self._is_in_a_chat and error.code == AUTOMOD):
                    raise
                case _ if self._token is token:  # the channel will say what is wrong, if anything
                    self._token = None

    def _is_due_to_move_down(self) -> bool:
        if self._is_in_a_chat:  # no chat is seen there, and a message lasts as long as its token
            fresh, token = self.bot.channels.chats.token(self._channel.id), self.token
            is_ending = token is not None and token.seconds_left < MOVE_IN_A_CHAT_SECONDS
            is_worth_it = fresh is not None and fresh.seconds_left > TOKEN_SECONDS / 2
            return is_ending and is_worth_it and not self.live.is_over
        now, may_move = time.monotonic(), self.may_move_down()
        if now - self._moved_at < MOVE_DOWN_SECONDS:
            return False
        posted_at = discord.utils.snowflake_time(self.message_id or 0).timestamp()
        is_old = self.bot.now() - posted_at > OLD_SECONDS and not self.live.is_over
        is_buried = may_move and self.newer_messages > BURIED_UNDER
        return is_buried or (is_old and now - self._edited_at < BUSY_SECONDS)

    def settled(self) -> None:
        self.bot.shared(PublicMessages).remove(self)
        if self.blocked:
            # Note it as shown, or every start of the bot would try it again and be refused.
            self.shown = self.live.revision
            self._background.spawn(self._save(), f"Giving up on {self.live}")

    async def _save(self) -> None:
        # Best effort: if this write fails, we may redraw once more or leave a duplicate message.
        with suppress(StorageUnavailable):
            await self.store(StoredMessage(self.message_id, self.shown))


class PublicMessages:
    """Those of all open tables and tournaments."""

    def __init__(self, bot: Bot) -> None:
        self._by_channel: defaultdict[int, dict[Live, PublicMessage[Any]]] = defaultdict(dict)

    def add(self, message: PublicMessage[Any]) -> None:
        self._by_channel[message.live.channel_id][message.live] = message

    def remove(self, message: PublicMessage[Any]) -> None:
        channel_id = message.live.channel_id
        self._by_channel[channel_id].pop(message.live, None)
        if not self._by_channel[channel_id]:
            del self._by_channel[channel_id]

    def of(self, live: L) -> PublicMessage[L] | None:
        return self._by_channel.get(live.channel_id, {}).get(live)

    def in_channel(self, channel_id: int) -> list[PublicMessage[Any]]:
        return list(self._by_channel.get(channel_id, {}).values())

    def link(self, live: Live) -> str:
        message = self.of(live)
        return link_to(live.guild_id, live.channel_id, message.message_id if message else None)
