"""`crazy-eights recount`: rebuilds the boards and ratings from the stored results."""

import asyncio
import time

import typer

from cli.run import fail, load_settings
from storage import counting
from storage.database import Database
from storage.errors import CannotOpen, WriteFailed


def recount() -> None:
    """Rebuild every board and rating from the stored results. Stop the bot first."""
    path = load_settings().database_path.expanduser()
    if not path.exists():
        fail(f"There is no database at {path.resolve()}; set DATABASE_PATH.")

    async def rebuild() -> int:
        database = Database(path)
        await database.open()
        try:
            await counting.ask_for_recounts(database)
            return await counting.recount(database, time.time())
        finally:
            await database.close()

    try:
        typer.echo(f"Servers recounted: {asyncio.run(rebuild())}")
    except CannotOpen as error:
        fail(str(error))
    except WriteFailed as error:
        fail(f"Can't write to {path.resolve()}: {error}.")
