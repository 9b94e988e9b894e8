"""`/eights start`: a lobby that people join, and whose host sets the rules and seats."""

from cogs.lobby.actions import change_and_redraw, deal
from cogs.lobby.screens import rules_with_changes, seated_screen

__all__ = ["change_and_redraw", "deal", "rules_with_changes", "seated_screen"]
