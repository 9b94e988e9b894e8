"""An onlooker takes over a seat, or takes a place in the next game."""

from cogs.sit_in.screens import close_button as close_button
from cogs.sit_in.waiting import WaitingOnlookers as WaitingOnlookers
