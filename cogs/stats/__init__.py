"""`/eights stats`: one player's record and achievements."""

from cogs.stats.achievements import achievement_announcement, earned_line

__all__ = ["achievement_announcement", "earned_line"]
