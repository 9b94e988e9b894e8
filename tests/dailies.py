"""Runs of the daily that are written into the database, as playing one takes seconds."""

from engine.periods import day_of
from tests.club import moves


def today(club):
    return day_of(club.env.now().timestamp())


def ran(club, who, margin, days_ago=0, deals=5):
    club.sql(
        "INSERT OR IGNORE INTO players (guild_id, user_id, name) VALUES (?, ?, ?)",
        club.guild.id,
        who.id,
        who.name,
    )
    club.sql(
        """INSERT INTO daily_runs (guild_id, day, player_key, dealt, finished, margin, streak)
           SELECT guild_id, ?, key, ?, ?, ?, 0 FROM players WHERE user_id = ? AND guild_id = ?""",
        today(club) - days_ago,
        deals,
        deals,
        margin,
        who.id,
        club.guild.id,
    )


async def play_deals(club, who, deals=5):
    """Always presses the first button. Returns the one message that the run is played in."""
    screen = (await club.slash(who, "daily")).response
    for _ in range(deals):
        while offered := moves(screen):
            await club.click(who, screen, offered[0])
        await club.press(who, screen, "daily")
    return screen
