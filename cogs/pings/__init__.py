"""Pings for a deal, and for a turn that is running out."""

from cogs.pings.pings import Pings as Pings
from cogs.pings.screens import ByLanguage as ByLanguage
from cogs.pings.screens import rematch_ping as rematch_ping
from cogs.pings.screens import to_each as to_each
