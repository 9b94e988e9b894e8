"""Threads for tables and tournaments."""

from cogs.threads.threads import Threads

__all__ = ["Threads"]
