"""How a command refuses its arguments, or gives up."""

from typing import NoReturn

import typer

USAGE_ERROR = 2


def refuse(sentence: str) -> NoReturn:
    # Typer's own BadParameter would wrap the sentence in a box, under the usage text.
    typer.echo(sentence, err=True)
    raise typer.Exit(USAGE_ERROR)


def fail(sentence: str) -> NoReturn:
    typer.echo(sentence, err=True)
    raise typer.Exit(1)
