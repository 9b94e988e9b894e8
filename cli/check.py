"""`crazy-eights check`: lets a host try each kind of message on the real Discord."""

import asyncio
from collections.abc import Awaitable
from typing import Annotated, TypeVar

import aiohttp
import discord
import typer

from cli.errors import fail, usage_error
from cli.logs import start_logging
from cli.run import exit_on_known_errors
from cli.samples import Sample, samples
from cli.settings import get_token, load_settings
from cogs.common.command_links import CommandLinks
from cogs.common.delivery import emojis
from cogs.common.delivery.failures import Failure, classify
from cogs.common.delivery.long_waits import LONGEST_WAIT_SECONDS, refusing_long_waits
from cogs.common.permissions import invite_link
from cogs.common.ui.faces import EMOJI_NAMES, CardFaces
from cogs.common.ui.parts import send_options

T = TypeVar("T")


def check(
    channel: Annotated[str, typer.Option(metavar="ID", help="A channel that the bot can post in.")],
) -> None:
    """Post, edit and delete one of each kind of message, and say what Discord accepted."""
    channel_id = channel.strip().rstrip("/>").rpartition("/")[2].removeprefix("<#")
    if not (channel_id.isascii() and channel_id.isdecimal() and len(channel_id) <= 20):
        usage_error(f"--channel takes a channel's id or its link, not {channel!r}.")
    token = get_token(load_settings())
    start_logging(token)
    with exit_on_known_errors():
        if not asyncio.run(_check(token, int(channel_id))):
            fail("Discord did not accept everything.")
    typer.echo("Discord accepted everything.")


async def _check(token: str, channel_id: int) -> bool:
    trace = refusing_long_waits(aiohttp.TraceConfig())
    async with discord.Client(intents=discord.Intents(guilds=True), http_trace=trace) as bot:
        await bot.login(token)
        try:
            await bot.fetch_channel(channel_id)
        except (discord.NotFound, discord.Forbidden):
            fail(
                f"The bot can't see channel {channel_id}; check the id, and that the bot was "
                f"added to that server with {invite_link(bot.application_id or 0)}"
            )
        faces, accepted = await _upload_emojis(bot)
        channel = bot.get_partial_messageable(channel_id)
        own_id = bot.user.id if bot.user else 0  # the samples ping only the bot itself
        for sample in samples(faces, own_id):
            accepted &= await _try_sample(channel, sample, own_id)
        return accepted


async def _upload_emojis(bot: discord.Client) -> tuple[CardFaces, bool]:
    """Upload as many as the rate limit allows. Returns them, and whether none was refused."""
    uploaded, note, accepted = await emojis.uploaded(bot), "", True
    try:
        for face in EMOJI_NAMES.keys() - uploaded.keys():
            # discord.py would otherwise sleep until an exhausted rate limit resets.
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                uploaded[face] = await emojis.upload(bot, face)
    except (discord.RateLimited, TimeoutError):
        uploaded = await emojis.uploaded(bot)
        note = "; Discord limits uploads, and the bot goes on with the rest when it runs"
    except discord.HTTPException as error:
        note, accepted = f"; REFUSED to upload more ({_explain(error)})", False
    typer.echo(f"Emojis: {len(uploaded)} of {len(EMOJI_NAMES)} uploaded{note}")
    return CardFaces(uploaded), accepted


async def _try_sample(channel: discord.PartialMessageable, sample: Sample, own_id: int) -> bool:
    steps: list[str] = []

    async def attempt(verb: str, done: str, request: Awaitable[T]) -> T | None:
        try:
            result = await request
        except discord.HTTPException as error:
            steps.append(f"REFUSED to {verb} ({_explain(error)})")
            return None
        steps.append(done)
        return result

    content, files = sample.build()
    links = CommandLinks()
    sending = channel.send(**send_options(content, links, [own_id]), files=files)
    if message := await attempt("post", "posted", sending):
        content, files = (sample.build_edit or sample.build)()
        editing = message.edit(**send_options(content, links), attachments=files)
        await attempt("edit", "edited", editing)
        await attempt("delete", "deleted", message.delete())
    typer.echo(f"{sample.name}: {', '.join(steps)}")
    return steps == ["posted", "edited", "deleted"]


def _explain(error: discord.HTTPException) -> str:
    hint = "; check the bot's permissions there" if classify(error) is Failure.FORBIDDEN else ""
    return f"{' '.join(error.text.split())}, code {error.code}{hint}"
