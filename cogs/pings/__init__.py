"""Pings for a deal, and for a turn that is running out."""

from cogs.pings.pings import Pings
from cogs.pings.screens import rematch_ping

__all__ = ["Pings", "rematch_ping"]
