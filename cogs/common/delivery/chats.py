"""The way into chats that the bot is not in: the tokens of the latest presses there."""

import asyncio
from collections import OrderedDict
from typing import Any

from cogs.common.delivery.tokens import MOST_FOLLOW_UPS, Sent

MOST_REMEMBERED = 20_000
TOKENS_KEPT = 3  # for each chat
SPARE_SECONDS = 30  # that a token must have left, to be worth a new message


class NoToken(ConnectionError):
    """No token could post there in public. Another may, after a press."""


class Chats:
    def __init__(self) -> None:
        self._known = OrderedDict[int, None]()  # channel ids
        self._tokens: dict[int, list[Sent]] = {}  # by channel, newest first
        self._messages: dict[int | None, Sent] = {}  # by id

    def __contains__(self, channel_id: int) -> bool:
        return channel_id in self._known

    def add(self, channel_id: int) -> None:
        self._known[channel_id] = None
        self._known.move_to_end(channel_id)
        if len(self._known) > MOST_REMEMBERED:
            self._known.popitem(last=False)

    def discard(self, channel_id: int) -> None:
        """The bot has been added to its server."""
        self._known.pop(channel_id, None)

    def note_token(self, channel_id: int, token: Sent) -> None:
        """Its interaction must have been answered, and its person allowed to post in public."""
        if channel_id not in self._tokens:
            asyncio.get_running_loop().call_later(token.seconds_left, self._sweep, channel_id)
        self._tokens[channel_id] = [token, *self._tokens.get(channel_id, [])][:TOKENS_KEPT]

    def _sweep(self, channel_id: int) -> None:
        newest = self._tokens[channel_id][0]
        if newest.seconds_left < SPARE_SECONDS:
            del self._tokens[channel_id]
        else:
            asyncio.get_running_loop().call_later(newest.seconds_left, self._sweep, channel_id)

    def token(self, channel_id: int, *, leaving: int = 0) -> Sent | None:
        """The newest that can still send a message, and then `leaving` more."""
        usable = (
            one
            for one in self._tokens.get(channel_id, [])
            if one.seconds_left > SPARE_SECONDS
            and one.follow_ups + leaving < MOST_FOLLOW_UPS
            and not one.is_forced_private
        )
        return next(usable, None)

    async def send(self, channel_id: int, *, leaving: int = 0, **options: Any) -> Sent:
        if (token := self.token(channel_id, leaving=leaving)) is None:
            raise NoToken
        sent = await token.follow_up(**options, ephemeral=False)
        if sent.is_forced_private:
            await sent.delete_if_possible()
            raise NoToken
        self._messages[sent.id] = sent
        asyncio.get_running_loop().call_later(sent.seconds_left, self._messages.pop, sent.id, None)
        return sent

    async def delete(self, message_id: int) -> None:
        """One that no token reaches has to stay."""
        if (sent := self._messages.pop(message_id, None)) and not sent.expired:
            await sent.delete()
