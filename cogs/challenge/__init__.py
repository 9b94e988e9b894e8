"""`/eights challenge`: a game against one person, or against the house."""

from cogs.challenge.solo import CHALLENGE_PRESET, PRACTICE_FLAG, SoloGames, solo_is_private

__all__ = ["CHALLENGE_PRESET", "PRACTICE_FLAG", "SoloGames", "solo_is_private"]
