"""The `crazy-eights` command and its subcommands."""

import sys
from collections import UserDict
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from engine import __version__

# Each subcommand is the function of the same name in its module.
COMMAND_MODULES = {
    "run": "cli.run",
    "check": "cli.check",
    "demo": "cli.demo.command",
    "arena": "cli.arena",
    "verify": "cli.verify",
    "backup": "cli.database",
    "restore": "cli.database",
    "recount": "cli.database",
}


class _LazyCommands(UserDict[str, Any]):
    """Imports a subcommand only when it is used, so a running bot holds no other's libraries."""

    def __getitem__(self, name: str) -> Any:
        command = typer.Typer(add_completion=False)
        command.command()(getattr(import_module(self.data[name]), name))
        return typer.main.get_command(command)


class _LazyGroup(TyperGroup):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.commands = _LazyCommands(COMMAND_MODULES)


app = typer.Typer(
    cls=_LazyGroup,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print local variables, and so the token
)


def _print_version(requested: bool) -> None:
    if requested:
        typer.echo(f"crazy-eights {__version__}")
        raise typer.Exit


@app.callback()
def main(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Crazy Eights for Discord."""
    # Redirected output on Windows uses a legacy code page, which can't encode every name or path.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
