"""The public message of a table."""

import logging
from dataclasses import replace

import discord

from cogs.common.art.table import table_png
from cogs.common.avatars import Avatars
from cogs.common.bot import Bot
from cogs.common.delivery.failures import Failure, classify
from cogs.common.public_message import Drawn, PublicMessage
from cogs.common.ui.parts import picture
from cogs.play.modes import ScreenModes
from cogs.play.screens.ending import folded_screen
from cogs.play.screens.picture import PICTURE_NAME, alt_text, scene_of
from cogs.play.screens.table import table_screen
from cogs.play.table_extras import TableExtras
from services.live import LiveTable
from storage.messages import StoredMessage

log = logging.getLogger(__name__)

FOLD_SECONDS = 10 * 60  # after its end, a game's message folds down to a line


class TableMessage(PublicMessage[LiveTable]):
    def __init__(self, bot: Bot, live: LiveTable, stored: StoredMessage | None = None) -> None:
        super().__init__(bot, live, stored)
        self._extras = bot.shared(TableExtras)
        self._turn: object = None  # when it was last sent
        self._is_waiting_to_fold = False
        # As `store` leaves a result that has been shown, and has yet to fold.
        self._was_shown = live.is_over and self.message_id is not None and self.shown is None

    @property
    def _seconds_until_folded(self) -> float:
        ended_at = self.live.table.ended_at
        if self._extras.of(self.live).is_folded or ended_at is None:
            return 0
        return ended_at + FOLD_SECONDS - self.bot.now()

    @property
    def _is_folded(self) -> bool:
        return self.live.is_over and self.has_a_picture and self._seconds_until_folded <= 0

    @property
    def _will_fold(self) -> bool:
        is_a_result = self.live.is_over and self.has_a_picture and not self._is_folded
        return is_a_result and self.message_id is not None and not self.blocked

    async def draw(self, *, with_picture: bool) -> Drawn:
        view, extras = self.live.view(), self._extras.of(self.live)
        if self._is_folded:
            return Drawn(folded_screen(view), [])
        mode = self.bot.shared(ScreenModes).of(view.table)
        if screen := await mode.public_screen(view):
            return Drawn(screen, [])
        gallery, files = None, list[discord.File]()
        if view.game and with_picture:
            scene = scene_of(view, self.bot.shared(Avatars).of(view.table))
            try:
                png = await self.bot.worker.run(table_png, scene)
                gallery, *files = picture(png, PICTURE_NAME, alt_text(scene))
            except Exception:  # or the table would freeze
                log.exception("Table %d is shown without its picture", view.table.id)
        return Drawn(table_screen(view, self.bot.card_emojis.faces, gallery, mode, extras), files)

    def settled(self) -> None:
        if not self._will_fold:
            super().settled()
        elif not self._is_waiting_to_fold:
            self._is_waiting_to_fold = True
            self._background.later(self._seconds_until_folded, self._fold, f"Folding {self.live}")

    async def _fold(self) -> None:
        self._extras.change(self.live, is_folded=True)

    async def store(self, stored: StoredMessage) -> None:
        # What time will change is stored as not yet shown, so that a restart picks it up.
        if self._will_fold or self._extras.of(self.live).reactions:
            stored = replace(stored, shown_revision=None)
        await self.bot.store.messages.save(self.live.table.id, stored)

    @property
    def has_a_picture(self) -> bool:
        return self.live.view().game is not None

    def may_move_down(self) -> bool:
        game = self.live.view().game
        turn = game and (game.hand_number, game.turn)
        is_new_turn, self._turn = turn != self._turn, turn
        return is_new_turn and not (self.live.table.kind.solo or self.live.is_over)

    def is_buried_by(self, message: discord.Message) -> bool:
        return message.author != self.bot.user

    async def send(self) -> None:
        table = self.live.table
        if table.kind.solo and table.ending in ("resigned", "expired", "closed"):
            await self._delete()
        elif self._needs_posting and (
            self._was_shown or self._is_waiting_to_fold or self._is_folded
        ):
            self.message_id, self.shown = None, self.live.revision  # it is old news by now
            await self._save()
        else:
            await super().send()

    async def _delete(self) -> None:
        token = self.token
        if token is None and not self._has_the_channel:
            self.shown = None  # it goes round again, by the limiter
            return
        try:
            if token:
                await token.delete()
            elif self.message_id:
                await self.bot.channels.delete(self._channel.id, self.message_id)
        except discord.HTTPException as error:
            failure = classify(error)
            if token and failure is Failure.TOKEN_DEAD:
                self._token = self.shown = None
                return
            if failure is not Failure.MESSAGE_GONE:
                raise
        self.message_id, self.shown = None, self.live.revision
        await self._save()

    async def give_up(self, failure: Failure) -> None:
        self.blocked = True
        if failure is Failure.CHANNEL_GONE:
            await self.bot.tables.close_all([self.live], "channel_deleted")
        elif self._is_in_a_chat:
            self.bot.tables.suspend([self.live], "unreachable")
        elif failure in (Failure.THREAD_LOCKED, Failure.CANNOT_EDIT):
            self.bot.tables.suspend([self.live], "locked")
