"""The More button of a table: leaving, pausing, and removing a player."""

from cogs.table_menu.screens import removal_outcome as removal_outcome
