"""How fast one person may ask for things, so that nobody's burst holds up the other tables."""

import math
from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache

from discord.app_commands import Cooldown

from cogs.common.i18n import say, say_n_as
from cogs.common.refusals import UserError

MOST_REMEMBERED = 20_000


class Rate(Enum):
    OPENING = auto()  # of a table
    POST = auto()  # of any other public message
    LOOKUP = auto()  # which thinks, draws or reads a lot
    PRESS = auto()  # and all the rest


# So many times, in so many seconds.
LIMITS = {Rate.OPENING: (12, 60), Rate.POST: (12, 60), Rate.LOOKUP: (15, 10), Rate.PRESS: (50, 10)}


class Cooldowns:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._cooldown = lru_cache(MOST_REMEMBERED)(lambda user_id, limit, rate: Cooldown(*limit))

    def spend(self, user_id: int, rate: Rate) -> None:
        if wait := self._cooldown(user_id, LIMITS[rate], rate).update_rate_limit(self._now()):
            seconds = say_n_as(
                "in so many seconds", "{count} second", "{count} seconds", math.ceil(wait)
            )
            raise UserError(
                say("Whoa, that's a lot at once! Try again in {seconds}.", seconds=seconds)
            )

    def reset_presses(self, user_id: int) -> None:
        """After a move, since a game may go as fast as its players can."""
        self._cooldown(user_id, LIMITS[Rate.PRESS], Rate.PRESS).reset()
