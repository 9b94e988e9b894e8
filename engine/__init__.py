"""The card game, with no I/O and no clock."""

__version__ = "0.2.0"  # of the whole project; pyproject.toml reads it from here
