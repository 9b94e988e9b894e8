"""`/eights leave` and `/eights end`, which ask first."""

from cogs.leaving.screens import leave_or_end_question, left_screen

__all__ = ["leave_or_end_question", "left_screen"]
