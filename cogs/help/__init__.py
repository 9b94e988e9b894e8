"""`/eights rules` and the Help button: how to play."""
