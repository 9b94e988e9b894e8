"""Posts the home panel: once on a new server, on a mention, and when an admin asks."""

import logging
from contextlib import suppress
from functools import lru_cache, partial

import discord
from discord.app_commands import Cooldown
from discord.ext import commands

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.cooldowns import MOST_REMEMBERED, Rate
from cogs.common.delivery.failures import REQUEST_ERRORS, describe
from cogs.common.i18n import language_for, say
from cogs.common.reply import Reply
from cogs.home.panels import public_panel
from storage.errors import StorageUnavailable

log = logging.getLogger(__name__)

STATUS = "🃏 /eights play"
JUST_ADDED_SECONDS = 10 * 60
SECONDS_BETWEEN_PANELS = 60  # for mentions in one channel


class HomeCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        bot.activity = discord.CustomActivity(STATUS)
        self._cooldown = lru_cache(MOST_REMEMBERED)(lambda _: Cooldown(1, SECONDS_BETWEEN_PANELS))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """discord.py also reports a server that was only late to load, so the date is checked."""
        joined_at, channel = guild.me and guild.me.joined_at, _welcome_channel(guild)
        if not (
            channel and joined_at and self.bot.now() - joined_at.timestamp() < JUST_ADDED_SECONDS
        ):
            return
        try:
            if await self.bot.store.servers.claim_the_welcome(guild.id):
                self._post(guild, channel.id)
        except StorageUnavailable as error:
            log.warning("Server %d got no welcome: %s", guild.id, error)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        guild, channel_id = message.guild, message.channel.id
        if not (
            guild and _calls_the_bot(message, guild) and permissions.can_post(guild, channel_id)
        ):
            return
        is_banned = self.bot.store.moderation.is_banned(guild.id, message.author.id)
        if is_banned or self._cooldown(channel_id).update_rate_limit(self.bot.now()):
            return
        with suppress(StorageUnavailable):  # none of its buttons would work
            settings = await self.bot.store.servers.settings(guild.id)
            if permissions.is_a_game_channel(guild, message.channel, settings):
                self._post(guild, channel_id)

    def _post(self, guild: discord.Guild, channel_id: int) -> None:
        bot = self.bot
        language = language_for(
            bot.store.servers.language(guild.id) or guild.preferred_locale.value
        )

        async def send() -> None:
            try:
                await bot.channels.send(
                    channel_id, language, partial(public_panel, bot, channel_id)
                )
            except REQUEST_ERRORS as error:
                log.warning("The home panel was not posted: %s", describe(error))

        bot.channels.limiter.queue(channel_id, send, "Posting the home panel")

    @on_button("pin", rate=Rate.POST)
    async def post_one_to_pin(self, reply: Reply) -> None:
        permissions.require_manage_server(reply.interaction)
        await reply.post(partial(public_panel, self.bot))
        await reply.tell(
            say("📌 Pin that message so everyone can find it. Its buttons never expire.")
        )


def _welcome_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """The server's own channel for welcomes, or else the first that everyone can read."""
    usable = [one for one in guild.text_channels if permissions.can_post(guild, one.id)]
    return max(
        usable,
        key=lambda one: (
            one.permissions_for(guild.default_role).view_channel,
            one == guild.system_channel,
            not one.is_news(),
        ),
        default=None,
    )


def _calls_the_bot(message: discord.Message, guild: discord.Guild) -> bool:
    """By its name, or by its role of the same name. A reply to one of its messages does not."""
    if message.author.bot or not guild.me:
        return False
    return guild.me.id in message.raw_mentions or guild.self_role in message.role_mentions


async def setup(bot: Bot) -> None:
    await bot.add_cog(HomeCog(bot))
