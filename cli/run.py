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
import typer
from discord.gateway import ReconnectWebSocket

from bot import CrazyEights, Settings, create_bot
from cli.connection import ConnectionMonitor, GatewayDown, RestartBackoff
from cli.errors import fail
from cli.health import HealthReporter
from cli.logs import start_logging
from cli.settings import get_token, load_settings
from cogs.common.delivery.failures import REQUEST_ERRORS, describe
from cogs.common.permissions import invite_link
from storage.errors import CannotOpen

log = logging.getLogger(__name__)

# These need no traceback in the log.
NETWORK_ERRORS = (
    *REQUEST_ERRORS,
    GatewayDown,
    ReconnectWebSocket,
    discord.ConnectionClosed,
    discord.GatewayNotFound,
)

BAD_TOKEN = "Discord rejected the token; correct DISCORD_TOKEN in .env or the environment."
# From "Gateway Close Event Codes". 4011 asks for more shards, which a restart provides.
FATAL_CLOSE_CODES = {
    4004: BAD_TOKEN,
    4010: "Discord refused the bot's shard (code 4010); upgrade the bot, or report this.",
    4012: "Discord no longer takes this version of its gateway (code 4012); upgrade the bot.",
    4013: "Discord does not know the bot's intents (code 4013); upgrade the bot.",
    4014: "Discord does not allow the bot's intents (code 4014); see the application's Bot page.",
}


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
    with exit_on_known_errors(), suppress(KeyboardInterrupt, asyncio.CancelledError):
        _Supervisor(settings, token, adopt=adopt).run()


@contextmanager
def exit_on_known_errors() -> Iterator[None]:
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
        fail(_rate_limit_message(error.retry_after))
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound, discord.DiscordServerError):
        fail("Can't reach Discord; check this machine's network connection and try again.")
    except discord.HTTPException as error:
        if wait := _retry_after(error):
            fail(_rate_limit_message(wait))
        fail(f"Discord refused to start the bot: {error.text or error.status}.")
    except discord.ConnectionClosed as error:
        fail(FATAL_CLOSE_CODES[error.code])  # after any other, the bot starts again
    except discord.PrivilegedIntentsRequired:
        fail(FATAL_CLOSE_CODES[4014])
    except CannotOpen as error:
        fail(str(error))


def _retry_after(error: Exception) -> float:
    """How many seconds a rate limit lasts, or 0 for any other error."""
    if isinstance(error, discord.RateLimited):
        return error.retry_after
    # discord.py raises this in place of RateLimited when Cloudflare is the one that refuses.
    if isinstance(error, discord.HTTPException) and error.status == HTTPStatus.TOO_MANY_REQUESTS:
        wait = error.response.headers.get("Retry-After", "")
        return int(wait) if wait.isdecimal() else 3600
    return 0


def _rate_limit_message(seconds: float) -> str:
    minutes = math.ceil(seconds / 60)
    wait = f"{minutes} minutes" if minutes > 1 else "a minute"
    return f"Discord has put a rate limit on the bot; wait {wait}, then try again."


def tune_interpreter() -> None:
    # The database thread must reacquire the GIL after each SQLite call. By default it would wait
    # up to 5 ms each time for a busy thread to release it.
    sys.setswitchinterval(0.001)
    # A collection blocks the event loop. With these, the young ones take about 10 ms, and a full
    # one, which walks every table, comes minutes apart. It skips all that is imported by now.
    gc.set_threshold(5000, 1, 500)
    gc.freeze()


def stop_on_sigterm() -> None:
    """Make SIGTERM cancel the current task, as Ctrl-C does, so that it shuts down cleanly."""
    task, loop = asyncio.current_task(), asyncio.get_running_loop()
    assert task is not None

    def stop(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a second one would abort the shutdown
        loop.call_soon_threadsafe(task.cancel)

    signal.signal(signal.SIGTERM, stop)


class _Supervisor:
    """Runs the bot until it is stopped. If the connection is lost for good, it restarts it."""

    def __init__(self, settings: Settings, token: str, *, adopt: bool) -> None:
        self._settings = settings
        self._token = token
        self._adopt = adopt
        self._has_logged_in = False  # before the first login, any error is fatal
        self._shards = 0  # of the latest run, or 0 if it failed before reaching the gateway

    def run(self) -> None:
        backoff = RestartBackoff()
        while True:
            began, self._shards = time.monotonic(), 0
            try:
                asyncio.run(self._serve())  # a new loop, so that no old timer survives
            except Exception as error:
                if not self._has_logged_in or _is_fatal(error):
                    raise
                # Let SIGTERM interrupt the pause. If it is ignored, `stop_on_sigterm` got one.
                if signal.signal(signal.SIGTERM, signal.default_int_handler) is signal.SIG_IGN:
                    return
                pause = backoff.next_pause(time.monotonic() - began, self._shards)
                wait = max(pause, _retry_after(error))
                log.warning(
                    "The connection to Discord is lost (%s); starting again in %.0f s",
                    describe(error),
                    wait,
                    exc_info=None if isinstance(error, NETWORK_ERRORS) else error,
                )
            time.sleep(wait)

    async def _serve(self) -> None:
        stop_on_sigterm()
        async with create_bot(self._settings, shard_count=None) as bot:
            bot.adopts_database = self._adopt
            await bot.login(self._token)
            bot.start_worker()
            if not self._has_logged_in:
                self._has_logged_in = True
                _print_invite(bot)
            health = HealthReporter(bot)
            logging.getLogger().addHandler(health)
            reporting = asyncio.create_task(health.report_periodically())
            try:
                await ConnectionMonitor(bot).run()
            finally:
                self._shards = bot.shard_count or 0
                reporting.cancel()
                health.report()
                logging.getLogger().removeHandler(health)


def _is_fatal(error: Exception) -> bool:
    if isinstance(error, discord.ConnectionClosed):
        return error.code in FATAL_CLOSE_CODES
    return isinstance(error, discord.LoginFailure | discord.PrivilegedIntentsRequired | CannotOpen)


def _print_invite(bot: CrazyEights) -> None:
    assert bot.application_id is not None
    typer.echo(f"Logged in as {bot.user}, and /eights is registered. Add it to a server with:")
    typer.echo(invite_link(bot.application_id))
