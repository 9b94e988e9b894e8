"""The time as Discord has it. The host's clock may be wrong, or be set while the bot runs."""

import logging
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import aiohttp
import discord

log = logging.getLogger(__name__)

TOLERANCE_SECONDS = 30  # a reply is dated to the second, and may be slow to arrive


class DiscordTime:
    """Give `trace` to the client. Logging in then sets this, before any table is loaded."""

    def __init__(self) -> None:
        self._offset: float | None = None
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._read_the_date)

    def now(self) -> float:
        if self._offset is None:
            self._offset = discord.utils.utcnow().timestamp() - time.monotonic()
        return time.monotonic() + self._offset

    async def _read_the_date(
        self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        if str(end.url).startswith(f"{discord.Asset.BASE}/"):
            return  # a cached avatar may bear the date of its first download
        with suppress(KeyError, ValueError):
            theirs = parsedate_to_datetime(end.response.headers["Date"]).timestamp()
            if abs(error := self.now() - theirs) > TOLERANCE_SECONDS:
                log.warning("This machine's clock is off by %+.0f s; going by Discord's", error)
                self._offset = theirs - time.monotonic()
