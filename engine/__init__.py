"""Pure logic, with no I/O and no clock: the card game, and what is built on it."""

__version__ = "0.2.0"  # of the whole project; pyproject.toml reads it from here
