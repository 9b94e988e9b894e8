"""`/eights stats`: one player's record and achievements."""

from cogs.stats.achievements import achievement_announcement as achievement_announcement
from cogs.stats.achievements import earned_line as earned_line
