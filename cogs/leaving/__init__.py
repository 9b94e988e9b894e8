"""`/eights leave`, and the questions before a game is left or ended."""

from cogs.leaving.screens import end_question as end_question
from cogs.leaving.screens import left_screen as left_screen
