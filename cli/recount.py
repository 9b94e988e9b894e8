"""`crazy-eights recount`: rebuilds the boards and ratings from the stored results."""

import asyncio

import typer

from cli.errors import fail
from cli.settings import existing_database
from storage import standings
from storage.errors import CannotOpen, StorageUnavailable
from storage.store import Store


def recount() -> None:
    """Rebuild every board and rating from the stored results. Stop the bot first."""
    path = existing_database()

    async def rebuild() -> int:
        store = Store(path)
        await store.open()
        try:
            await standings.ask_for_recounts(store.database)
            return await standings.recount(store.database)
        finally:
            await store.close()

    try:
        typer.echo(f"Servers recounted: {asyncio.run(rebuild())}")
    except CannotOpen as error:
        fail(str(error))
    except StorageUnavailable as error:
        fail(f"Can't write to {path}: {error}.")
