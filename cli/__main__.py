"""`python -m cli` and `python bot.py`: the `crazy-eights` command, with `run` as the default."""

import sys

from cli.main import app

arguments = sys.argv[1:]
if not arguments or (arguments[0].startswith("-") and arguments[0] != "--version"):
    arguments.insert(0, "run")
app(arguments)
