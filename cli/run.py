"""`crazy-eights run`: connects the bot to Discord."""

import asyncio
import gc
import logging
import math
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from typing import Annotated

import aiohttp
import discord
import dotenv
import typer
from discord.gateway import ReconnectWebSocket

from bot import ENV_FILE, QUOTES, CrazyEights, Settings, create_bot
from cli.connection import Connection, GatewayDown
from cli.health import Health
from cli.logs import start_logging
from cli.settings import load_settings
from cli.usage import fail, refuse
from cogs.common.delivery.failures import REQUEST_ERRORS, describe
from cogs.common.permissions import invite_link
from storage.errors import CannotOpen

log = logging.getLogger(__name__)

# Between starts, doubling. Discord resets the token of a bot that starts 1,000 sessions in a day.
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 1.0, 120.0
# These need no traceback in the log.
OUTAGES = (
    *REQUEST_ERRORS,
    GatewayDown,
    ReconnectWebSocket,
    discord.ConnectionClosed,
    discord.GatewayNotFound,
)

BAD_TOKEN = "Discord rejected the token; correct DISCORD_TOKEN in .env or the environment."
# From "Gateway Close Event Codes". 4011 asks for more shards, which a new start sees to.
FINAL_CLOSE_CODES = {
    4004: BAD_TOKEN,
    4010: "Discord refused the bot's shard (code 4010); upgrade the bot, or report this.",
    4012: "Discord no longer takes this version of its gateway (code 4012); upgrade the bot.",
    4013: "Discord does not know the bot's intents (code 4013); upgrade the bot.",
    4014: "Discord does not allow the bot's intents (code 4014); see the application's Bot page.",
}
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
        _Host(settings, token, adopt=adopt).run()


def get_token(settings: Settings) -> str:
    """The token in the settings, or else one that is asked for and saved. It may exit."""
    token = settings.discord_token.get_secret_value() if settings.discord_token else ""
    token = token.strip() or _ask_for_token()
    if stray := next((one for one in token if one in QUOTES or not "!" <= one <= "~"), None):
        what = "a quote" if stray in QUOTES else "a space" if stray == " " else ascii(stray)
        refuse(f"DISCORD_TOKEN has {what} in it; give the token alone, in .env or the environment.")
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
        if wait := _asked_wait(error):
            fail(_rate_limited(wait))
        fail(f"Discord refused to start the bot: {error.text or error.status}.")
    except discord.ConnectionClosed as error:
        fail(FINAL_CLOSE_CODES[error.code])  # after any other, the bot starts again
    except discord.PrivilegedIntentsRequired:
        fail(FINAL_CLOSE_CODES[4014])
    except CannotOpen as error:
        fail(str(error))


def _asked_wait(error: Exception) -> float:
    """How many seconds a rate limit lasts, or 0 for any other error."""
    if isinstance(error, discord.RateLimited):
        return error.retry_after
    # discord.py raises this in place of RateLimited when Cloudflare is the one that refuses.
    if isinstance(error, discord.HTTPException) and error.status == HTTPStatus.TOO_MANY_REQUESTS:
        wait = error.response.headers.get("Retry-After", "")
        return int(wait) if wait.isdecimal() else 3600
    return 0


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


class _Host:
    """Runs the bot until it is stopped. When its connection is lost for good, it starts another."""

    def __init__(self, settings: Settings, token: str, *, adopt: bool) -> None:
        self._settings = settings
        self._token = token
        self._adopt = adopt
        self._has_logged_in = False  # until then someone is watching, and is told what is wrong

    def run(self) -> None:
        pause = FIRST_PAUSE_SECONDS
        while True:
            began = time.monotonic()
            try:
                asyncio.run(self._serve())  # a new loop, so that no timer of the last bot is left
            except Exception as error:
                if not self._has_logged_in or _is_final(error):
                    raise
                # From here SIGTERM acts as Ctrl-C. If it was being ignored, one has come already.
                if signal.signal(signal.SIGTERM, signal.default_int_handler) is signal.SIG_IGN:
                    return
                if time.monotonic() - began > LONGEST_PAUSE_SECONDS:
                    pause = FIRST_PAUSE_SECONDS
                wait = max(pause, _asked_wait(error))
                log.warning(
                    "The connection to Discord is lost (%s); starting again in %.0f s",
                    describe(error),
                    wait,
                    exc_info=None if isinstance(error, OUTAGES) else error,
                )
            time.sleep(wait)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    async def _serve(self) -> None:
        stop_on_sigterm()
        async with create_bot(self._settings, shard_count=None) as bot:
            bot.adopts_database = self._adopt
            await bot.login(self._token)
            bot.start_worker()
            if not self._has_logged_in:
                self._has_logged_in = True
                _greet(bot)
            health = Health(bot)
            logging.getLogger().addHandler(health)
            reporting = asyncio.create_task(health.keep_reporting())
            try:
                await Connection(bot).hold()
            finally:
                reporting.cancel()
                health.report()
                logging.getLogger().removeHandler(health)


def _is_final(error: Exception) -> bool:
    if isinstance(error, discord.ConnectionClosed):
        return error.code in FINAL_CLOSE_CODES
    return isinstance(error, discord.LoginFailure | discord.PrivilegedIntentsRequired | CannotOpen)


def _greet(bot: CrazyEights) -> None:
    assert bot.application_id is not None
    typer.echo(f"Logged in as {bot.user}, and /eights is registered. Add it to a server with:")
    typer.echo(invite_link(bot.application_id))
