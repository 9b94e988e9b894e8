"""`crazy-eights run`: connects the bot to Discord."""

import asyncio
import logging
import signal
import sys
from contextlib import suppress
from typing import NoReturn

import aiohttp
import discord
import dotenv
import typer
from pydantic import ValidationError

from bot import ENV_FILE, Settings, create_bot
from cli.usage import refuse
from cogs.permissions import invite_link
from storage.errors import CannotOpen

TOKEN_HELP = """\
The bot needs a token from Discord.

  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Paste it when `make run` asks on a terminal, or put DISCORD_TOKEN=... in .env.

To try the game with no account, use `make demo` (or `crazy-eights demo`).
"""


def run() -> None:
    """Connect to Discord and host games."""
    settings = load_settings()
    token = settings.discord_token.get_secret_value() if settings.discord_token else ""
    token = token.strip() or _ask_for_token()
    start_logging()
    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_serve(settings, token))
    except discord.LoginFailure:
        fail(f"Discord rejected the token; correct DISCORD_TOKEN in {ENV_FILE} or the environment.")
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound, discord.DiscordServerError):
        fail("Can't reach Discord; check this machine's network connection and try again.")
    except discord.HTTPException as error:
        fail(f"Discord refused to start the bot: {error.text or error.status}.")
    except discord.ConnectionClosed as error:
        fail(f"Discord closed the connection with code {error.code}; check DISCORD_TOKEN.")
    except CannotOpen as error:
        fail(str(error))


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as invalid:
        problem = invalid.errors()[0]
        refuse(f"{str(problem['loc'][0]).upper()} is not valid: {problem['msg'].lower()}.")
    except UnicodeDecodeError:
        refuse(f"{ENV_FILE} is not UTF-8 text; save it again as UTF-8.")
    except OSError as error:
        refuse(f"Can't read {ENV_FILE}: {error.strerror}.")


def start_logging() -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s %(message)s")
    # The bot never speaks, so discord.py need not warn that it can't.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("discord").setLevel(logging.WARNING)


def fail(sentence: str) -> NoReturn:
    typer.echo(sentence, err=True)
    raise typer.Exit(1)


def stop_on_sigterm() -> None:
    """Make SIGTERM end the present task as Ctrl-C does, so that it closes in good order."""
    task, loop = asyncio.current_task(), asyncio.get_running_loop()
    assert task is not None
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))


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


async def _serve(settings: Settings, token: str) -> None:
    if not (token.isascii() and token.isprintable()):
        raise discord.LoginFailure  # it could not even be sent as a header
    stop_on_sigterm()
    async with create_bot(settings, shard_count=None) as bot:
        await bot.login(token)
        assert bot.application_id is not None
        typer.echo(f"Logged in as {bot.user}, and /eights is registered. Add it to a server with:")
        typer.echo(invite_link(bot.application_id))
        await bot.connect()
