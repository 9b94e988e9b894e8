"""The teaching game, behind the Learn button."""

from cogs.tutorial.tutorial import open_tutorial as open_tutorial
