"""How a command refuses its arguments."""

from typing import NoReturn

import typer

USAGE_ERROR = 2


def refuse(sentence: str) -> NoReturn:
    # Typer's own BadParameter would wrap the sentence in a box, under the usage text.
    typer.echo(sentence, err=True)
    raise typer.Exit(USAGE_ERROR)
