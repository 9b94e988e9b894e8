"""How storage fails."""


class CannotOpen(Exception):
    """The database can't be used. The message is a sentence for whoever hosts the bot."""


class WriteFailed(Exception):
    """The database is locked, full or read-only. Nothing was written."""


class AlreadyDealt(Exception):
    """A daily deal that is not the next one of its run. Nothing was written."""
