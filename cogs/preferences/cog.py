"""`/eights preferences`, and its menus."""

from discord import app_commands

from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.i18n import use_locale
from cogs.common.i18n.translator import translated
from cogs.common.interactions import replies
from cogs.common.panels import Panel
from cogs.common.reply import Reply
from cogs.play import Hands
from cogs.preferences.screens import offered, preferences_screen
from engine.refusals import Refusal


class PreferencesCog(Feature):
    @app_commands.command(
        description=translated("Choose your language, pings, card colours and more")
    )
    @replies()
    async def preferences(self, reply: Reply) -> None:
        await self._show(reply)

    @on_button("prefer")
    async def choose(self, reply: Reply, name: str = "") -> None:
        if reply.chosen not in offered().get(name, ()):
            raise Refusal("no_such_choice")
        await self.bot.store.preferences.change(reply.user_id, **{name: reply.chosen})
        await self.bot.tables.apply_preferences(reply.user_id)
        self.bot.shared(Hands).preferences_changed(reply.user_id)
        await self._show(reply)

    async def _show(self, reply: Reply) -> None:
        bot, panel = self.bot, Panel("", reply.interaction.id)
        chosen, faces = (
            bot.store.preferences.of(reply.user_id),
            bot.card_emojis.faces_for(reply.user_id),
        )
        with use_locale(bot.languages.private(reply.interaction)):  # it may just have changed
            screen = preferences_screen(chosen, faces, panel)
        await reply.replace_or_tell(screen)


async def setup(bot: Bot) -> None:
    await bot.add_cog(PreferencesCog(bot))
