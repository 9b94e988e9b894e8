"""A weekly series of tournaments: its standings, and a moderator's panel for it."""
