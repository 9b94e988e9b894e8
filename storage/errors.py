"""The errors that storage raises."""

from pathlib import Path


class CannotOpen(Exception):
    """The database can't be used. The message is a sentence for whoever hosts the bot."""


class CannotCopy(Exception):
    """A backup or a restore did not happen. The message is a sentence, too."""


class StorageUnavailable(Exception):
    """The database is locked, full or damaged. Nothing was written. A read can raise it too."""


class AlreadyDealt(Exception):
    """A daily deal that is not the next one of its run. Nothing was written."""


def cannot_use(path: Path, why: object) -> CannotOpen:
    return CannotOpen(f"Can't use the database {path.resolve()}: {why}.")
