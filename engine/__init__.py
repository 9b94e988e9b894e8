"""The card game, with no I/O and no clock."""
