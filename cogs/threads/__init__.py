"""Threads for tables and tournaments."""

from cogs.threads.threads import Threads as Threads
