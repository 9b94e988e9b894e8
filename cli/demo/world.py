"""Builds the demo's simulated server and its users, and starts the bot in it."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import discord
import simcord

from bot import Settings, create_bot
from cli.demo.avatars import give_avatars
from cli.demo.guests import GUESTS, Guests
from cli.demo.simcord_internals import (
    LivePreview,
    close_bot,
    seconds_behind_real_time,
    use_demo_page,
)
from cogs.common.art.emoji import emoji_png
from cogs.common.permissions import NEEDED
from cogs.common.ui.faces import EMOJI_NAMES, TWO_COLOUR_NAMES

USERS = ("Fox", "Owl", "Bear", "Otter")
# The page can't show threads, so every table must play in the channel.
WITHHELD_PERMISSIONS = discord.Permissions(create_public_threads=True)
# simcord wants Manage Events where Discord takes Create Events. Manage Roles is for the champion.
EXTRA_PERMISSIONS = discord.Permissions(manage_events=True, manage_roles=True)
WELCOME = """\
**This is a simulated Discord, running the real bot.** Press **Play**, and three guests will \
join you. To be someone else, switch **Viewing as** at the top.
-# Type `/eights` in the box to see every command. Guests also fill a `/eights tournament`. \
To try a game with strangers, use `/eights play anywhere:True`: guests stand in for them."""


class CannotServe(Exception):
    """The page can't be served. The message is fit to print."""


@asynccontextmanager
async def simulated_discord(settings: Settings, port: int) -> AsyncIterator[LivePreview]:
    async with AsyncExitStack() as stack:
        # The world is built before the bot starts and before the clock moves, so it has the same
        # ids every time, and stored games carry on.
        placeholder = discord.Client(intents=discord.Intents(guilds=True))
        env = await stack.enter_async_context(simcord.run(placeholder, check_errors=False))
        env.backend.edit_bot_profile("Crazy Eights")
        guild = env.create_guild("Demo server")
        for role in env.backend.guilds[guild.id].roles.values():
            if role.managed:  # the bot's own
                role.permissions = (NEEDED | EXTRA_PERMISSIONS).value
            role.permissions &= ~WITHHELD_PERMISSIONS.value  # @everyone would grant it too
        channel = guild.create_text_channel("cards")
        powers = discord.Permissions(manage_guild=True, manage_messages=True, manage_roles=True)
        admin = guild.create_role("Admin", permissions=powers)
        users = [
            guild.add_member(env.create_user(name), roles=[admin] if name == USERS[0] else [])
            for name in USERS
        ]
        # Created last, so that the users keep the ids that existing demo databases hold.
        guest_ids = [guild.add_member(env.create_user(name)).id for name in GUESTS]
        guild.create_role("Champion", permissions=discord.Permissions.none(), mentionable=True)
        avatars = give_avatars(env)
        await env.advance_time(seconds_behind_real_time(env))
        env.backend.create_message(channel.id, env.backend.bot_user.id, WELCOME)

        bot = create_bot(settings)
        stack.push_async_callback(close_bot, env, bot)
        await env.restart_bot(bot)
        # A mention brings up the home panel, each time that the demo starts.
        env.backend.create_message(channel.id, guest_ids[0], f"<@{env.backend.bot_user.id}> cards?")
        await env.settle()
        guests = Guests(
            env.backend, channel.id, guest_ids, bot.tables.in_memory, bot.matchmaker.table_of
        )
        guests.reopen_hands()
        if settings.house_pause_seconds >= 1:
            # A press then shows at once, without waiting for the house's reply.
            env.settle_timeout = settings.house_pause_seconds * 0.9
        try:
            images = _emoji_images(env) | avatars
            preview = env.preview(
                channel, viewers=users, layout="channel", assets=images, port=port
            )
            use_demo_page(preview, port)
            await stack.enter_async_context(preview)
        except simcord.SetupError as error:
            raise CannotServe(f"Can't serve the demo: {error}.") from error
        yield LivePreview(env, preview, guests.act)


def _emoji_images(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """simcord keeps the name of an uploaded emoji, but not its image."""
    faces = {name: (face, False) for face, name in EMOJI_NAMES.items()}
    faces |= {name: (face, True) for face, name in TWO_COLOUR_NAMES.items()}
    images = {}
    for emoji in env.backend.application_emojis.values():
        image = f"{emoji.name}.png", emoji_png(*faces[emoji.name])
        images[f"https://cdn.simcord.invalid/emojis/{emoji.id}.png"] = image
        # A hand shows the top card by this address. The page looks it up here, and fetches nothing.
        images[discord.PartialEmoji(name=emoji.name, id=emoji.id).url] = image
    return images
