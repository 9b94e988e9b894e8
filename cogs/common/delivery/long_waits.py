"""Turns a 429 with a long wait into `RateLimited`, which discord.py would otherwise sleep out.

Its own `max_ratelimit_timeout` does that too, but also refuses every request on a route whose
limit resets later than that, however many requests remain. Threads have such a limit.
"""

from contextlib import suppress
from http import HTTPStatus

import aiohttp
import discord

LONGEST_WAIT_SECONDS = 30


def refusing_long_waits(trace: aiohttp.TraceConfig) -> aiohttp.TraceConfig:
    """Add the check to a client's `http_trace`."""
    trace.on_request_end.append(_refuse_a_long_wait)
    return trace


async def _refuse_a_long_wait(
    _session: object, _context: object, end: aiohttp.TraceRequestEndParams
) -> None:
    if end.response.status == HTTPStatus.TOO_MANY_REQUESTS:
        with suppress(aiohttp.ContentTypeError, KeyError, ValueError):  # Cloudflare's own page
            wait = (await end.response.json())["retry_after"]
            if wait > LONGEST_WAIT_SECONDS:
                raise discord.RateLimited(wait)
