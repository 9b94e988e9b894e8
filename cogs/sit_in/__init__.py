"""An onlooker takes over a seat, or waits for the rematch."""

from cogs.sit_in.screens import close_button as close_button
