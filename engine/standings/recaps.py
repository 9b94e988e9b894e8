"""When a server's daily and weekly leaderboard recaps are due, and who is in them."""

from typing import Literal, NamedTuple

from engine.periods import DAY_SECONDS, day_of, first_day_of, local_midnight_after, midnight_after
from engine.standings.boards import DAILY_DEALS, BoardPage, Standing

RecapKind = Literal["daily", "weekly"]
DAYS_COVERED: dict[RecapKind, int] = {"daily": 1, "weekly": 7}
FRESH_SECONDS = DAY_SECONDS  # a later recap is skipped, as "yesterday" would be untrue
PLACES_NAMED = 3


class Recap(NamedTuple):
    guild_id: int
    channel_id: int
    kind: RecapKind
    last_day: int  # the last day that it covers
    time_zone: str

    @property
    def due_at(self) -> float:
        return _due_at(self.kind, self.last_day, self.time_zone)

    def first_fresh(self, now: float) -> "Recap":
        """This one, or if it was missed, the first after it that is still worth posting."""
        latest = self._replace(last_day=last_day_due(self.kind, now, self.time_zone))
        if latest.last_day < self.last_day:
            return self
        return latest if now < latest.due_at + FRESH_SECONDS else latest.following()

    def following(self) -> "Recap":
        return self._replace(last_day=self.last_day + DAYS_COVERED[self.kind])


def _due_at(kind: RecapKind, last_day: int, time_zone: str) -> float:
    if kind == "daily":
        return midnight_after(last_day)
    # The daily's week ends by UTC, and the other boards' by the server's zone.
    return max(midnight_after(last_day), local_midnight_after(last_day, time_zone))


def last_day_due(kind: RecapKind, now: float, time_zone: str) -> int:
    """The last day of the latest recap whose time has come."""
    if kind == "daily":
        return day_of(now) - 1
    sunday = first_day_of("week", day_of(now)) - 1
    return sunday if _due_at(kind, sunday, time_zone) <= now else sunday - 7


def leaders(page: BoardPage) -> list[Standing]:
    """The top places, leaving out unfinished daily runs and players with no win."""
    last_place = 1 if page.board == "house" else PLACES_NAMED  # that board has one for each level
    return [
        one
        for one in page.standings
        if one.place <= last_place
        and one.figures.get("wins") != 0
        and one.figures.get("finished", DAILY_DEALS) == DAILY_DEALS
    ]
