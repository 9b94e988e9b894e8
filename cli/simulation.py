"""The demo's world: one simulated server with a few users, served to a browser by simcord."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime

import discord
import simcord
from simcord.preview import Preview

from bot import Settings, create_bot

USERS = ("Fox", "Owl", "Bear", "Otter")
POLL_SECONDS = 0.1

WELCOME = """\
**This is a simulated Discord, running the real bot.** Type a command in the box below:
- `/eights challenge` deals you a game against the house.
- `/eights start` opens a table. Switch **Viewing as** at the top to join as someone else.
- `/eights hand` brings back a game from the last time that you ran the demo.
- `/eights leaderboard` shows who is winning."""


class CannotServe(Exception):
    """The message is a sentence for whoever started the demo."""


class Simulation:
    def __init__(self, env: simcord.Env, preview: Preview) -> None:
        self.env = env
        self.url = preview.url
        self._preview = preview

    async def keep_current(self) -> None:
        """Until the session is ended, show the browser what the bot does by itself."""
        closed = asyncio.ensure_future(self._preview.wait_closed())
        published = 0
        while not (await asyncio.wait([closed], timeout=POLL_SECONDS))[0]:
            if (requests := len(self.env.backend.http_requests)) != published:
                # It is refused while a press is being handled, and tried again.
                with suppress(simcord.SetupError, TimeoutError):
                    await self._preview.refresh()
                    published = requests


@asynccontextmanager
async def simulated_discord(settings: Settings, port: int) -> AsyncIterator[Simulation]:
    async with AsyncExitStack() as stack:
        # The world is built before the bot starts and before the clock moves, so it has the same
        # ids every time, and stored games carry on.
        stand_in = discord.Client(intents=discord.Intents(guilds=True))
        env = await stack.enter_async_context(simcord.run(stand_in, check_errors=False))
        env.backend.edit_bot_profile("Crazy Eights")
        guild = env.create_guild("Demo server")
        channel = guild.create_text_channel("cards")
        admin = guild.create_role(
            "Admin", permissions=discord.Permissions(manage_guild=True, manage_messages=True)
        )
        users = [
            guild.add_member(env.create_user(name), roles=[admin] if name == USERS[0] else [])
            for name in USERS
        ]
        await env.advance_time(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
        env.backend.create_message(channel.id, env.backend.bot_user.id, WELCOME)

        bot = create_bot(settings)
        stack.push_async_callback(bot.close)
        await env.restart_bot(bot)
        if settings.house_pause_seconds >= 1:
            # A press then shows at once, without waiting for the house's reply.
            env.settle_timeout = settings.house_pause_seconds * 0.9
        try:
            preview = await stack.enter_async_context(
                env.preview(channel, viewers=users, layout="channel", port=port)
            )
        except simcord.SetupError as error:
            raise CannotServe(f"Can't serve the demo: {error}.") from error
        yield Simulation(env, preview)
