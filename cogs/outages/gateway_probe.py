"""Whether the gateway is really there. A connection can die with no sign for over a minute."""

import asyncio
import logging
import time

import discord

from cogs.common.delivery.failures import REQUEST_ERRORS
from engine.places import is_server
from engine.table.timing import LONGEST_SILENCE_SECONDS

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 5
SHARED_SECONDS = 2  # a shard may send 120 requests a minute, so tables share a recent one


class GatewayProbe:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._asked: dict[int, tuple[float, asyncio.Task[bool]]] = {}  # by shard
        self._silent_since: dict[int, float] = {}

    async def is_connected(self, guild_id: int) -> bool:
        """Whether the connection that would bring this server's presses answers now."""
        guild = self._client.get_guild(guild_id)
        if not is_server(guild_id):  # its presses come by the first shard
            guild = next((one for one in self._client.guilds if one.shard_id == 0), None)
        if guild is None or not self._client.is_ready():
            return True  # there is nothing to ask about, and other events see to its tables
        asked_at, asking = self._asked.get(guild.shard_id, (0, None))
        if asking is None or (asking.done() and time.monotonic() > asked_at + SHARED_SECONDS):
            asking = asyncio.create_task(_answers(guild, guild.me.id if guild.me else guild.id))
            self._asked[guild.shard_id] = time.monotonic(), asking
        if await asking:
            self._silent_since.pop(guild.shard_id, None)
            return True
        if guild.shard_id not in self._silent_since:
            log.warning("The gateway does not answer, so no turn will run out for now")
        since = self._silent_since.setdefault(guild.shard_id, time.monotonic())
        # By then discord.py would have dropped a dead connection, so only the request is at fault.
        return time.monotonic() - since > LONGEST_SILENCE_SECONDS

    def reset(self, shard_id: int) -> None:
        """The shard has disconnected, so its silence is explained."""
        self._silent_since.pop(shard_id, None)


async def _answers(guild: discord.Guild, user_id: int) -> bool:
    # Asking for one member by id needs no privileged intent, and is answered over the gateway.
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await guild.query_members(user_ids=[user_id], cache=False)
    except (*REQUEST_ERRORS, discord.ConnectionClosed):
        return False
    return True
