"""`/eights start`: a lobby that people join, and whose host sets the rules and seats."""

from cogs.lobby.actions import change_and_redraw as change_and_redraw
from cogs.lobby.actions import deal as deal
from cogs.lobby.actions import show_arrival as show_arrival
from cogs.lobby.screens import rules_with_changes as rules_with_changes
from cogs.lobby.seat import seated_screen as seated_screen
