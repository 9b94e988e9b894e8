"""`/eights leave` and `/eights end`, which ask first."""

from cogs.leaving.screens import leave_or_end_question as leave_or_end_question
from cogs.leaving.screens import left_screen as left_screen
