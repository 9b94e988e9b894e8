"""Stops the tables' clocks while Discord can't reach the bot, and gives that time back."""

from cogs.outages.gateway_probe import GatewayProbe as GatewayProbe
from cogs.outages.shards import tables_on_shard as tables_on_shard
