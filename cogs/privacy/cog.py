"""`/eights forget-me`, and the Privacy button."""

import logging

from discord import app_commands

from cogs.common.avatars import Avatars
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.i18n import say
from cogs.common.i18n.translator import translated
from cogs.common.ids import AGREED
from cogs.common.interactions import replies
from cogs.common.reply import Reply
from cogs.common.ui.parts import Screen
from cogs.privacy.screens import forget_me_question, privacy_screen
from storage.errors import StorageUnavailable

log = logging.getLogger(__name__)


class PrivacyCog(Feature):
    @on_button("privacy")
    async def explain(self, reply: Reply) -> None:
        application = self.bot.application
        await reply.tell(privacy_screen(application.privacy_policy_url if application else None))

    @app_commands.command(
        name="forget-me", description=translated("Delete your data on every server")
    )
    @replies()
    async def forget_me(self, reply: Reply) -> None:
        await reply.tell(forget_me_question())

    @on_button("forget")
    async def forget(self, reply: Reply, answer: str = "") -> None:
        if answer != AGREED:
            await reply.replace_or_tell(Screen(say("Cancelled. Nothing was deleted.")))
            return
        try:
            await self._unseat(reply.user_id)
            await self.bot.store.preferences.forget(reply.user_id)
            await self.bot.store.retention.forget(reply.user_id, self.bot.now())
            await self._unseat(reply.user_id)  # a seat may have been taken in between
            self.bot.dispatch("player_forgotten", reply.user_id)
            await self.bot.store.retention.erase_traces(reply.user_id)
            done = say(
                "Done. You've left your games, and your id and name are gone from every server."
            )
        except StorageUnavailable as error:
            log.warning("Someone could not be forgotten: %s", error)
            done = say("I couldn't finish just now. Use `/eights forget-me` again in a moment.")
        await reply.replace_or_tell(Screen(done))

    async def _unseat(self, user_id: int) -> None:
        self.bot.matchmaker.stop(user_id)
        await self.bot.tournaments.forget(user_id)  # first, or a new round could seat them
        await self.bot.tables.forget(user_id)
        self.bot.shared(Avatars).forget(user_id)


async def setup(bot: Bot) -> None:
    await bot.add_cog(PrivacyCog(bot))
