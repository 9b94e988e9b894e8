"""`crazy-eights check`: tries each kind of message on Discord itself, for a host."""

import asyncio
from collections.abc import Awaitable
from typing import Annotated, TypeVar

import aiohttp
import discord
import typer

from cli.logs import start_logging
from cli.run import failures_as_sentences, get_token
from cli.samples import Sample, samples
from cli.settings import load_settings
from cli.usage import fail, refuse
from cogs.common.delivery import emojis
from cogs.common.delivery.failures import Failure, classify
from cogs.common.delivery.rate_limits import LONGEST_WAIT_SECONDS, refusing_long_waits
from cogs.common.permissions import invite_link
from cogs.common.reply import as_sent
from cogs.common.ui.faces import EMOJI_NAMES, CardFaces

T = TypeVar("T")


def check(
    channel: Annotated[str, typer.Option(metavar="ID", help="A channel that the bot can post in.")],
) -> None:
    """Post, edit and delete one of each kind of message, and say what Discord accepted."""
    channel_id = channel.strip().rstrip("/>").rpartition("/")[2].removeprefix("<#")
    if not (channel_id.isascii() and channel_id.isdecimal() and len(channel_id) <= 20):
        refuse(f"--channel takes a channel's id or its link, not {channel!r}.")
    token = get_token(load_settings())
    start_logging(token)
    with failures_as_sentences():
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
        faces, accepted = await _emojis(bot)
        channel = bot.get_partial_messageable(channel_id)
        own_id = bot.user.id if bot.user else 0  # the one person whom the samples ping
        for sample in samples(faces, own_id):
            accepted &= await _try(channel, sample, own_id)
        return accepted


async def _emojis(bot: discord.Client) -> tuple[CardFaces, bool]:
    """Uploads as many as Discord allows for now. The bot needs them, so they stay."""
    there, note, accepted = await emojis.uploaded(bot), "", True
    try:
        for face in EMOJI_NAMES.keys() - there.keys():
            async with asyncio.timeout(
                LONGEST_WAIT_SECONDS
            ):  # discord.py waits out a used-up limit
                there[face] = await emojis.upload(bot, face)
    except (discord.RateLimited, TimeoutError):
        there = await emojis.uploaded(bot)
        note = "; Discord limits uploads, and the bot goes on with the rest when it runs"
    except discord.HTTPException as error:
        note, accepted = f"; REFUSED to upload more ({_why(error)})", False
    typer.echo(f"Emojis: {len(there)} of {len(EMOJI_NAMES)} uploaded{note}")
    return CardFaces(there), accepted


async def _try(channel: discord.PartialMessageable, sample: Sample, own_id: int) -> bool:
    steps: list[str] = []

    async def attempt(verb: str, done: str, request: Awaitable[T]) -> T | None:
        try:
            result = await request
        except discord.HTTPException as error:
            steps.append(f"REFUSED to {verb} ({_why(error)})")
            return None
        steps.append(done)
        return result

    content, files = sample.first()
    sending = channel.send(**as_sent(content, [own_id]), files=files)
    if message := await attempt("post", "posted", sending):
        content, files = (sample.then or sample.first)()
        await attempt("edit", "edited", message.edit(**as_sent(content), attachments=files))
        await attempt("delete", "deleted", message.delete())
    typer.echo(f"{sample.name}: {', '.join(steps)}")
    return steps == ["posted", "edited", "deleted"]


def _why(error: discord.HTTPException) -> str:
    hint = "; check the bot's permissions there" if classify(error) is Failure.FORBIDDEN else ""
    return f"{' '.join(error.text.split())}, code {error.code}{hint}"
