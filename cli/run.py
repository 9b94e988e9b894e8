"""`crazy-eights run`: connects the bot to Discord."""

import asyncio
import gc
import logging
import math
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from typing import Annotated

import aiohttp
import discord
import dotenv
import typer

from bot import ENV_FILE, CrazyEights, Settings, create_bot
from cli.health import Health
from cli.logs import start_logging
from cli.settings import load_settings
from cli.usage import fail, refuse
from cogs.permissions import invite_link
from storage.errors import CannotOpen

HANG_UP_SECONDS = 2

BAD_TOKEN = "Discord rejected the token; correct DISCORD_TOKEN in .env or the environment."
TOKEN_HELP = """\
The bot needs a token from Discord.

  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Paste it when `make run` asks on a terminal, or put DISCORD_TOKEN=... in .env.

To try the game with no account, use `make demo` (or `crazy-eights demo`).
"""


def run(
    *,
    adopt: Annotated[
        bool, typer.Option("--adopt", help="Take over a database that another application made.")
    ] = False,
) -> None:
    """Connect to Discord and host games."""
    settings = load_settings()
    token = get_token(settings)
    start_logging(token)
    tune_interpreter()
    with failures_as_sentences(), suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_serve(settings, token, adopt=adopt))


def get_token(settings: Settings) -> str:
    """The token in the settings, or else one that is asked for and saved. It may exit."""
    token = settings.discord_token.get_secret_value() if settings.discord_token else ""
    token = token.strip() or _ask_for_token()
    if not (token.isascii() and token.isprintable()):
        fail(BAD_TOKEN)  # it could not even be sent as a header
    return token


@contextmanager
def failures_as_sentences() -> Iterator[None]:
    """Exit 1 with one sentence if Discord or the database can't be used."""
    try:
        yield
    except discord.LoginFailure:
        fail(BAD_TOKEN)
    except aiohttp.ClientConnectorCertificateError as error:
        why = getattr(error.certificate_error, "verify_message", "no reason given")
        fail(
            f"Can't verify Discord's certificate ({why}); check that this system's certificates "
            "are installed and up to date, and that its clock is right."
        )
    except discord.RateLimited as error:
        fail(_rate_limited(error.retry_after))
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound, discord.DiscordServerError):
        fail("Can't reach Discord; check this machine's network connection and try again.")
    except discord.HTTPException as error:
        # discord.py raises this in place of RateLimited when Cloudflare is the one that refuses.
        wait = error.response.headers.get("Retry-After", "")
        if error.status == HTTPStatus.TOO_MANY_REQUESTS:
            fail(_rate_limited(int(wait) if wait.isdecimal() else 3600))
        fail(f"Discord refused to start the bot: {error.text or error.status}.")
    except discord.ConnectionClosed as error:
        fail(f"Discord closed the connection with code {error.code}; check DISCORD_TOKEN.")
    except CannotOpen as error:
        fail(str(error))


def _rate_limited(seconds: float) -> str:
    minutes = math.ceil(seconds / 60)
    wait = f"{minutes} minutes" if minutes > 1 else "a minute"
    return f"Discord has put a rate limit on the bot; wait {wait}, then try again."


def tune_interpreter() -> None:
    # The database's thread must win the interpreter back after each call to SQLite, and by
    # default it would wait 5 ms each time for a busy thread to give way.
    sys.setswitchinterval(0.001)
    # By default the collector runs so often that presses in flight outlive it. They then count as
    # old, and set off full collections, which stop the loop for as long as a walk of every table.
    gc.set_threshold(50_000)


def stop_on_sigterm() -> None:
    """Make SIGTERM end the present task as Ctrl-C does, so that it closes in good order."""
    task, loop = asyncio.current_task(), asyncio.get_running_loop()
    assert task is not None

    def stop(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a second one would cut the closing short
        loop.call_soon_threadsafe(task.cancel)

    signal.signal(signal.SIGTERM, stop)


def _ask_for_token() -> str:
    if not sys.stdin.isatty():
        refuse(TOKEN_HELP.rstrip())
    typer.echo(TOKEN_HELP)
    token = ""
    while not token:
        token = str(typer.prompt("Token (it stays hidden)", hide_input=True)).strip("\"' \t")
    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        dotenv.set_key(ENV_FILE, "DISCORD_TOKEN", token)
    except OSError as error:
        fail(f"Can't save the token in {ENV_FILE.resolve()}: {error.strerror}.")
    typer.echo(f"Saved in {ENV_FILE.resolve()}.")
    return token


async def _serve(settings: Settings, token: str, *, adopt: bool) -> None:
    stop_on_sigterm()
    async with create_bot(settings, shard_count=None) as bot:
        bot.adopts_database = adopt
        await bot.login(token)
        bot.start_worker()
        assert bot.application_id is not None
        typer.echo(f"Logged in as {bot.user}, and /eights is registered. Add it to a server with:")
        typer.echo(invite_link(bot.application_id))
        health = Health(bot)
        logging.getLogger().addHandler(health)
        reporting = asyncio.create_task(health.keep_reporting())
        try:
            await bot.connect()
        except asyncio.CancelledError:
            await _hang_up(bot)
            await bot.close()
            health.report()
        finally:
            reporting.cancel()


async def _hang_up(bot: CrazyEights) -> None:
    """Take no more presses, so that those in flight can be finished."""
    with suppress(TimeoutError):
        async with asyncio.timeout(HANG_UP_SECONDS):
            await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()))
