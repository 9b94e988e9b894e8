"""Runs of the daily that are written into the database, as playing one takes seconds."""

from engine.periods import day_of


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
