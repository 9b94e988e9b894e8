"""When each shard of the gateway was last heard from."""

import math

import discord


class Heartbeats:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._latencies: dict[int, float] = {}
        self.heard_at: dict[int, float] = {}  # by shard

    def note_frame(self, now: float) -> None:
        """A frame does not name its shard, but each answer to a heartbeat changes its latency."""
        client = self._client
        if not isinstance(client, discord.AutoShardedClient) or client.shard_count == 1:
            self.heard_at[0] = now
            return
        for shard_id, latency in client.latencies:
            if math.isfinite(latency) and latency != self._latencies.get(shard_id):
                self._latencies[shard_id], self.heard_at[shard_id] = latency, now
