"""One player's private hand. Only an interaction's token can edit it, and for 15 minutes."""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

import discord

from cogs.common.bot import Bot
from cogs.common.delivery.failures import Failure
from cogs.common.delivery.live_message import LiveMessage
from cogs.common.delivery.tokens import TOKEN_SECONDS, Sent
from cogs.common.i18n import Language, current_language, use_locale
from cogs.common.reply import Reply
from cogs.common.ui.faces import CardFaces
from cogs.common.ui.parts import Screen
from cogs.play.modes import ScreenModes
from cogs.play.screens.extras import Extras
from cogs.play.screens.hand import Overlay, hand_screen, is_to_choose
from cogs.play.table_extras import TableExtras
from services.live import LiveTable

T = TypeVar("T")

# Discord throttles the edits of a message that is over an hour old.
RENEW_AFTER = timedelta(hours=1) - timedelta(seconds=TOKEN_SECONDS)
HAND_BURIED_UNDER = 4  # lines of chat, which push a hand's cards off a phone's screen
WATCHING_SECONDS = 60  # after a press, its player is taken to be looking at the hand


class HandMessage(LiveMessage[LiveTable]):
    def __init__(
        self, bot: Bot, live: LiveTable, user_id: int, on_settled: Callable[["HandMessage"], None]
    ) -> None:
        super().__init__(live, bot.background)
        self.user_id = user_id
        self.message_id: int | None = None
        self.replaced_id: int | None = None  # of the hand before it, if that is being removed
        self.newer_messages = 0
        self._bot = bot
        self._on_settled = on_settled
        self._sent: Sent | None = None  # while a token reaches the message
        self._last_tried: Sent | None = None
        self._language: Callable[[], Language] = current_language
        self._overlay: tuple[int, Overlay] | None = None  # with the step that it belongs to
        self._is_picking = False  # a reaction; it lasts until their next press
        self._shows_their_turn = False
        self._must_come_down = False

    @property
    def behind(self) -> bool:
        return self._sent is not None and super().behind

    @property
    def overlay(self) -> Overlay:
        step, overlay = self._overlay or (None, None)
        game = None if overlay is None else self.live.view().game
        return overlay if game and game.step == step else None

    @property
    def is_watched(self) -> bool:
        return self._sent is not None and self._sent.seconds_since_the_press < WATCHING_SECONDS

    @property
    def wants_reactions(self) -> bool:
        return self._bot.store.preferences.of(self.user_id).reactions == "on"

    def is_getting_old(self, now: datetime) -> bool:
        """Whether it is in use, and would be an hour old before a new token ran out."""
        if self.message_id is None or self._sent is None or self._sent.expired:
            return False
        return now - discord.utils.snowflake_time(self.message_id) > RENEW_AFTER

    def _extras(self) -> Extras:
        extras = self._bot.shared(TableExtras).of(self.live)
        if not self.wants_reactions:
            return extras._replace(reactions=(), picker="none")
        return extras._replace(picker="open") if self._is_picking else extras

    def _screen(self, faces: CardFaces) -> Screen:
        view = self.live.view(self.user_id)
        mode = self._bot.shared(ScreenModes).of(view.table)
        self._shows_their_turn = is_to_choose(view)
        self._is_outdated = False
        with use_locale(self._language()):
            return hand_screen(view, faces, self.overlay, mode, self._extras())

    async def _request(self, request: Callable[[Screen], Awaitable[T]]) -> T:
        emojis = self._bot.card_emojis
        return await emojis.send(self.user_id, lambda faces: request(self._screen(faces)))

    async def answer(self, reply: Reply, overlay: Overlay, *, is_picking: bool = False) -> None:
        """Redraw the pressed message if it is this hand, and otherwise send this hand anew."""
        game = None if overlay is None else self.live.view().game
        self._overlay = (game.step, overlay) if game else None
        self._is_picking = is_picking
        self._language = partial(reply.languages.private, reply.interaction)
        with self.edits_paused():
            request = self._request(
                reply.tell_and_keep if self.message_id is None else reply.replace
            )
            sent = await self.write(self.live.table.revision, request)
            if sent.id is None or sent.id != self.replaced_id:  # it may have come down meanwhile
                self._sent, self.message_id = sent, sent.id

    def take_the_place_of(self, sent: Sent) -> None:
        """With no press to answer, it is sent by the token of an earlier message, which goes."""
        self._sent, self.message_id, self._must_come_down = sent, sent.id, True
        self._language = lambda: sent.language
        self.wake()

    async def send(self) -> None:
        sent = self._last_tried = self._sent
        if sent is None or sent.expired:
            self._sent = self._last_tried = None
        elif self._must_come_down or self._is_buried_as_their_turn_begins():
            await self._come_down(sent)
        else:
            await self.write(self.live.table.revision, self._request(sent.edit))

    def _is_buried_as_their_turn_begins(self) -> bool:
        """Never later in the turn, when they may be about to press it."""
        if self.newer_messages < HAND_BURIED_UNDER or self._shows_their_turn:
            return False
        return is_to_choose(self.live.view(self.user_id))

    async def _come_down(self, old: Sent) -> None:
        self._must_come_down, self.newer_messages = False, 0  # if it fails, an edit will do
        new = await self.write(self.live.table.revision, self._request(old.send_another))
        if self._sent is None:  # a press has brought another hand meanwhile
            old = new
        else:
            self._sent, self.message_id, self.replaced_id = new, new.id, old.id
        self._background.spawn(old.delete_if_possible(), "Removing a buried hand")

    async def give_up(self, failure: Failure) -> None:
        # A press may have brought a new token since.
        if self._sent is self._last_tried:
            self._sent = None

    def settled(self) -> None:
        self._on_settled(self)

    def let_go(self) -> None:
        """Its message now shows something else."""
        self._sent = None

    async def delete(self, successor: "HandMessage | None" = None) -> None:
        """Remove the message if its token still can. If not, its buttons go on working."""
        sent, self._sent = self._sent, None
        if sent and not sent.expired:
            if successor:
                successor.replaced_id = sent.id
            await sent.delete_if_possible()
