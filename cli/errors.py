"""Ends a command with a one-line message on standard error, and no traceback."""

from typing import NoReturn

import typer


def fail(message: str, status: int = 1) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)


def usage_error(message: str) -> NoReturn:
    """For a bad argument or setting. Typer's BadParameter would add a box and the usage text."""
    fail(message, 2)
