"""Ties a database to one Discord application.

With another application's token, every server would seem to have removed the bot, and be erased.
"""

from storage.database import BaseStore, Database
from storage.errors import cannot_use
from storage.transaction import Transaction


async def claim(database: Database, application_id: int, *, adopt: bool) -> None:
    """Raises `CannotOpen` if the database is another's, unless it is to be adopted."""
    owner = await database.read_value("SELECT id FROM application")
    if owner == application_id:
        return
    if owner is not None and not adopt:
        raise cannot_use(
            database.path,
            f"it belongs to Discord application {owner} and this token to {application_id}, "
            "so change the token or DATABASE_PATH, or move it over with `crazy-eights run --adopt`",
        )

    def take(transaction: Transaction) -> None:
        transaction.run("DELETE FROM application")
        transaction.run("INSERT INTO application (id) VALUES (?)", (application_id,))

    await database.write(take)


class CommandStore(BaseStore):
    """A digest of the slash commands that were last registered."""

    async def digest(self) -> str | None:
        rows = await self._database.read("SELECT commands FROM application")
        return next((digest for (digest,) in rows), None)

    async def note(self, digest: str) -> None:
        await self._database.execute("UPDATE application SET commands = ?", (digest,))
