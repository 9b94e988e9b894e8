"""Hints during a practice game, and the expert's review after any game."""
