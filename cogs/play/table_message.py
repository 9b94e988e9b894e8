"""The public message of a table."""

import logging

import discord

from cogs.common.art.table import table_png
from cogs.common.avatars import Avatars
from cogs.common.delivery.failures import Failure, classify
from cogs.common.public_message import Drawn, PublicMessage
from cogs.common.ui.parts import picture
from cogs.play.modes import ScreenModes
from cogs.play.screens.picture import PICTURE_NAME, alt_text, scene_of
from cogs.play.screens.table import table_screen
from services.live import LiveTable
from storage.messages import StoredMessage

log = logging.getLogger(__name__)


class TableMessage(PublicMessage[LiveTable]):
    _turn: object = None  # when it was last sent

    async def draw(self, *, with_picture: bool) -> Drawn:
        view = self.live.view()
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
        return Drawn(table_screen(view, self.bot.card_emojis.faces, gallery, mode), files)

    async def store(self, stored: StoredMessage) -> None:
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
        else:
            await super().send()

    async def _delete(self) -> None:
        try:
            if self.message_id:
                await self._channel.get_partial_message(self.message_id).delete()
        except discord.HTTPException as error:
            if classify(error) is not Failure.MESSAGE_GONE:
                raise
        self.message_id, self.shown = None, self.live.revision
        await self._save()

    async def give_up(self, failure: Failure) -> None:
        self.blocked = True
        if failure is Failure.CHANNEL_GONE:
            await self.bot.tables.close_all([self.live], "channel_deleted")
        elif failure in (Failure.THREAD_LOCKED, Failure.CANNOT_EDIT):
            self.bot.tables.suspend([self.live], "locked")
