"""Gathers the commands of `crazy-eights`."""

import typer

from cli.arena import arena
from cli.backup import backup, restore
from cli.check import check
from cli.demo import demo
from cli.recount import recount
from cli.run import run
from cli.verify import verify

app = typer.Typer(
    help="Crazy Eights for Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print local variables, and so the token
)
for command in (run, check, demo, arena, verify, backup, restore, recount):
    app.command()(command)
