"""The home panel: the bot's welcome to a new server, its answer to a mention, and its status."""

from cogs.home.panels import private_panel as private_panel
