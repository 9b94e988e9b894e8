"""Starts the demo. It imports simcord late, as that is an optional dependency."""

import asyncio
import logging
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from cli.errors import fail, usage_error
from cli.logs import start_logging
from cli.run import stop_on_sigterm
from cli.settings import load_settings
from storage.errors import CannotOpen

# Never DATABASE_PATH: the bot would find none of its real servers, and close their tables.
DEMO_DATABASE = Path("crazy-eights-demo.db")


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 0,
) -> None:
    """Play in the browser against a simulated Discord. Needs no token or account."""
    if find_spec("simcord") is None:
        usage_error('The demo needs simcord: pip install -c constraints.txt "simcord[preview]"')
    from cli.demo.world import CannotServe, simulated_discord

    settings = load_settings().model_copy(update={"database_path": DEMO_DATABASE})
    start_logging()
    logging.getLogger().setLevel(logging.WARNING)

    async def serve() -> None:
        stop_on_sigterm()
        async with simulated_discord(settings, port) as preview:
            typer.echo(f"Open {preview.url} (the address is new each time)")
            typer.echo("Press Play, and simulated guests will join you.")
            typer.echo(f"Ctrl-C stops the demo. Games and scores stay in {DEMO_DATABASE}.")
            await preview.run()

    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(serve())
    except (CannotOpen, CannotServe) as error:
        fail(str(error))
