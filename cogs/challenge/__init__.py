"""`/eights challenge`: a game against one person, or against the house."""

from cogs.challenge.solo import CHALLENGE_PRESET as CHALLENGE_PRESET
from cogs.challenge.solo import PRACTICE_FLAG as PRACTICE_FLAG
from cogs.challenge.solo import SoloGames as SoloGames
from cogs.challenge.solo import solo_is_private as solo_is_private
